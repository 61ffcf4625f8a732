"""Word a seat's battle plans, for that seat alone."""

from collections.abc import Mapping

from bot.chat.words.text import percent
from bot.games.types import (
    Attack,
    Battles,
    Bidding,
    Cards,
    Defence,
    Front,
    Plan,
    Planned,
    PlanOdds,
    PlayerView,
    Refuge,
    Retreat,
    Salvo,
    Stake,
    Tactics,
)
from rules.core.factions import Faction
from rules.core.phrases import count, series

ASSUMED = "-# Assumes that the enemy bids sensibly, with unseen cards at random."

CARDS: Mapping[Cards, str] = {
    "none": "no cards",
    "lowest": "your lowest card",
    "highest": "your highest card",
    "all": "as many of your best cards as allowed",
}
SALVOS: Mapping[Salvo, str] = {
    "auto": "fire artillery if the enemy loses more than you",
    "fire": "always fire artillery",
    "hold": "never fire artillery",
}
STAKES: Mapping[Stake, str] = {
    Stake.GATE: "A gate",
    Stake.STAR: "Their sixth star",
    Stake.FACTORY: "The Factory",
    Stake.LONE: "A lone division",
    Stake.GOODS: "Workers or resources",
    Stake.REST: "Anything else",
}
REFUGES: Mapping[Refuge | None, str] = {
    None: "ask me, or flee to a lake after a plan",
    "lake": "flee to a lake",
    "home": "go home",
}
_RETREATS = {
    "never": "never retreat",
    "once": "retreat after the next round",
    "outnumbered": "retreat when outnumbered",
    "spent": "retreat when you have nothing left to bid",
    "odds": "retreat when the odds are no longer worth it",
}


def retreat(when: Retreat) -> str:
    return _RETREATS.get(when) or f"retreat with {count(int(when), 'division')} left or fewer"


def reserve(power: int) -> str:
    return f"keep {power} power in reserve" if power else "keep no power in reserve"


def _bidding(bidding: Bidding) -> str:
    fixed = f"{bidding.power} power and {CARDS[bidding.cards]}"
    if bidding.weighed:
        return f"bid what the odds are worth, up to {fixed}"
    return f"bid just enough to be sure, or if no bid is, {fixed}" if bidding.sure else f"bid {fixed}"


def in_full(tactics: Tactics, plan: Plan, *, attacking: bool) -> str:
    """Say all that a plan does, as a sentence without its capital."""
    each = "after that, " if plan.first else "each round, " * tactics.has_rounds
    parts = [f"in round 1, {_bidding(plan.first)}"] if plan.first else []
    parts += [each + _bidding(plan), *[reserve(plan.reserve)] * bool(plan.reserve)]
    parts += [SALVOS[plan.artillery]] * (plan.artillery != "auto")
    if attacking:
        parts += [retreat(plan.retreat)] * tactics.has_rounds + ["then end your turn"] * plan.then_end
    return "; ".join(parts) + "."


def preset_of(tactics: Tactics, plan: Plan | None) -> str | None:
    return next((name for name, preset in tactics.presets.items() if preset == plan), None)


def in_short(tactics: Tactics, plan: Plan, *, attacking: bool) -> str:
    """Name a preset, or else say what the plan does."""
    name = preset_of(tactics, plan)
    return f"{name}." if name else in_full(tactics, plan, attacking=attacking)


def glossary(tactics: Tactics, plans: list[Plan | None], *, attacking: bool) -> list[str]:
    """Explain the presets among some plans, each once."""
    used = [(name, plan) for name, plan in tactics.presets.items() if plan in plans]
    return [f"-# {name}: {in_full(tactics, plan, attacking=attacking)}" for name, plan in used]


def by_battle(tactics: Tactics, battles: Battles, fronts: list[Front], *, attacking: bool) -> list[str]:
    """Give a line to each of a turn's battles."""
    lines = []
    for front in fronts:
        plan = battles.plan if front.in_air else battles.plan_at(front.territory)
        foe, how = front.defender if attacking else front.attacker, "by hand."
        where = f"Ship combat over {front.territory}" if front.in_air else front.territory
        lines.append(f"⚔️ **{where}**, {foe.label}: {in_short(tactics, plan, attacking=attacking) if plan else how}")
    return lines


def odds(tactics: Tactics, faction: Faction, planned: Planned, found: list[PlanOdds]) -> list[str]:
    """Give each battle a line with the odds of its plan, and one with those of the presets, the best first."""
    lines = []
    for (front, plan), one in zip(planned, found, strict=True):
        verb = "win the ship combat over" if front.in_air else "take" if faction is front.attacker else "hold"
        aim, name = f"{verb} {front.territory}", preset_of(tactics, plan)
        others = by_chance({other: chance for other, chance in one.others.items() if other != name})
        if one.chance is None:
            lines += [f"🎲 To {aim}: {others}"] * bool(others)
            continue
        losses = "; you lose about {:.0f}, they {:.0f}".format(*one.losses) if one.losses else ""
        lines.append(f"🎲 **{percent(one.chance)}** to {aim} with {name or 'this plan'}{losses}.")
        lines += [f"-# {others}"] * bool(others)
    return lines


def by_chance(chances: Mapping[str, float]) -> str:
    """Name the plans after their chances, those that come to the same together."""
    alike: dict[str, list[str]] = {}
    for name in sorted(chances, key=lambda name: -round(chances[name], 2)):
        alike.setdefault(percent(chances[name]), []).append(name)
    if len(alike) == 1 and len(chances) > 1:
        return f"**{next(iter(alike))}** with any preset"
    return " · ".join(f"**{chance}** {', '.join(names)}" for chance, names in alike.items())


def afterwards(attack: Attack, razeable: list[str]) -> list[str]:
    """List what an attack does once its battles are over."""
    razed = [place for place in razeable if attack.razes(place)]
    return [
        *([f"raze {series(razed)} where you can"] if razed else []),
        *([f"attack {attack.engage.label}'s airship"] if attack.engage else []),
        *(["end your turn"] if attack.end else []),
    ]


def standing(tactics: Tactics, defence: Defence) -> list[str]:
    """Give a line to each stake of a standing defence, and explain its presets."""
    plans = [defence.plan_for(stake) for stake in tactics.stakes]
    lines = [
        f"**{STAKES[stake]}:** {in_short(tactics, plan, attacking=False) if plan else 'you are called.'}"
        for stake, plan in zip(tactics.stakes, plans, strict=True)
    ]
    return [*lines, *glossary(tactics, plans, attacking=False)]


def typed_hint(tactics: Tactics, player: PlayerView) -> list[str]:
    """Point a player who types to the command that plans all of the turn's battles."""
    public, faction, battle = player.public, player.playing, player.status.battle
    if faction is player.status.turn and not battle and tactics.fronts(public):
        how = "This table bids once, so fight with `/battle attack`"
        return [
            f"-# {how if player.bid_once else '`/battle attack` fights by plans and ends your turn, in one visit'}."
        ]
    return []


def hours(defence: Defence) -> str:
    if defence.always:
        return "🌙 Your plans **act while you are away or asleep**. An enemy can then tell that you have one."
    exception = ", unless the attacker has a plan too" * (defence.always is None)
    return f"🌙 Your standing defence **waits while you are away or asleep**{exception}."
