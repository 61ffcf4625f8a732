"""What a seat's panel says of its battle plans, and the buttons that lead to them."""

from dataclasses import dataclass, field

from bot.chat.battles.one_plan import BY_STAKE, plan_route, ticket_for
from bot.chat.battles.whole_turn import ATTACK, DEFEND
from bot.chat.messages.controls import PRIMARY, Control, Route, Row
from bot.chat.words import battle_plans as words
from bot.games.types import Attack, Defence, Plan, PlayerView, Seat, SeatPlans, Tactics, attack_code, plans_of
from rules.core.phrases import series

_OFFERED_UNTIL = 2  # the round: by then everybody has ended a turn, and has seen the offer
_BID_ONCE = "-# This table bids once: your plan fights the whole battle."


@dataclass
class Part:
    """Lines for the panel, and its buttons: for the open battle's plan, the turn's battles, and a standing defence."""

    blocks: list[str] = field(default_factory=list)
    this_battle: list[Control] = field(default_factory=list)
    whole_turn: list[Control] = field(default_factory=list)  # two at most
    standing: list[Control] = field(default_factory=list)  # none while the seat fights

    def around(self, by_hand: list[Control]) -> list[Row]:
        """Lay the buttons out in two rows, with those for playing by hand. A plan comes first, as the quicker way."""
        if self.this_battle:
            return [self.this_battle, [*by_hand, *self.whole_turn]]
        return [[*self.whole_turn, *self.standing], by_hand] if self.whole_turn else [by_hand, self.standing]


def battle_part(tactics: Tactics, player: PlayerView, seat: Seat) -> Part:
    """Build what a seat's panel holds about its battles. A private copy has no plans of the real turn."""
    part, faction = Part(), player.playing
    plans = SeatPlans() if player.sketch else plans_of(seat, player.engine)
    if faction in (player.status.battle or ()):
        _add_open_battle(part, tactics, player, seat, plans)
    if faction is player.status.turn:
        _add_attack(part, tactics, player, seat, plans)
    elif player.status.battle:
        _add_defence(part, tactics, player, plans)
    if not (player.sketch or player.solo or faction in (player.status.battle or ())):
        _offer_standing(part, player, plans.standing)
    if plans.standing.has_plans and not (plans.plan and faction in (player.status.battle or ())):
        part.blocks.append(f"-# 🛡️ Standing defence is on: {_in_brief(tactics, plans.standing)}.")
    return part


def _in_brief(tactics: Tactics, defence: Defence) -> str:
    """Name the plan for each stake that has one of its own, and then that for the rest."""

    def name(plan: Plan | None) -> str:
        return (words.preset_of(tactics, plan) or "your own plan") if plan else "you are called"

    own = [(words.STAKES[stake], plan) for stake, plan in defence.stakes.items() if plan != defence.rest]
    parts = [f"{name(plan)} for {stake[0].lower()}{stake[1:]}" for stake, plan in own]
    parts.append(f"otherwise {name(defence.rest)}" if parts else name(defence.rest))
    return ", ".join(parts) + "; it also acts while you are away or asleep" * bool(defence.always)


def _add_open_battle(part: Part, tactics: Tactics, player: PlayerView, seat: Seat, plans: SeatPlans) -> None:
    if plans.plan:
        attacking = player.playing is player.status.turn
        part.blocks.append(f"Your plan: {words.in_full(tactics, plans.plan, attacking=attacking)}")
        if tactics.has_rounds or (player.view and player.view.bid is None):
            drop = Control("Drop plan", Route("planned", "battle", ticket_for(player, seat)))
            part.this_battle = [
                Control("Change plan", plan_route(plans.plan), PRIMARY),
                *[drop] * (not player.bid_once),
            ]
    elif tactics.has_rounds:
        part.blocks.append(
            _BID_ONCE if player.bid_once else "-# A plan fights the rest of this battle for you, in secret."
        )
        part.this_battle = [Control(f"Plan: {name}", plan_route(one), PRIMARY) for name, one in tactics.presets.items()]


def _add_attack(part: Part, tactics: Tactics, player: PlayerView, seat: Seat, plans: SeatPlans) -> None:
    view, ticket, attack = player.view, ticket_for(player, seat), plans.attack
    if not player.status.battle:
        if tactics.fronts(player.public) or tactics.airships(view):
            part.blocks.append("-# **Plan my attack** fights your battles and finishes your turn, in one visit.")
            part.whole_turn.append(Control("Plan my attack", Route(ATTACK), PRIMARY))
        elif plans.ending and tactics.last_order(view):
            part.whole_turn.append(Control("Keep my turn open", Route("planned", "battle", ticket)))
        return
    planned = attack is not None and bool(attack.plan or attack.at)
    part.whole_turn.append(Control("Change my attack" if planned else "Plan my attack", Route(ATTACK)))
    if attack and planned:
        later = [one for one in tactics.fronts(player.public) if one.territory != _open_place(tactics, player)]
        part.blocks += words.by_battle(tactics, attack, later, attacking=True)
    if attack and (then := words.afterwards(attack, tactics.razeable(view))):
        part.blocks.append(f"⏳ After the battles, your plan will {series(then)}.")
    if (attack and then) or (plans.plan and plans.plan.then_end):
        part.whole_turn.append(Control("Keep my turn open", Route("keepturn", "", ticket)))
    else:
        label = "Then raze, and end my turn" if tactics.razeable(view) else "Then end my turn"
        part.whole_turn.append(Control(label, Route("attacked", attack_code(Attack(raze="all", end=True)), ticket)))


def _open_place(tactics: Tactics, player: PlayerView) -> str | None:
    battle = tactics.battle(player.public)
    return battle.territory if battle and not battle.in_air else None


def _add_defence(part: Part, tactics: Tactics, player: PlayerView, plans: SeatPlans) -> None:
    assert player.playing is not None
    fronts, battle = tactics.against(player.public, player.playing), tactics.battle(player.public)
    if not (later := [front for front in fronts if front != battle]):
        return
    if plans.answers:
        part.blocks += words.by_battle(tactics, plans.answers, later, attacking=False)
        part.whole_turn.append(Control("Change my defence", Route(DEFEND)))
        return
    also = " also" * (fronts != later)
    unplanned = [one for one in later if plans.standing.plan_for(tactics.stake(player.public, one)) is None]
    advice = "Answer now, and you are not called again." if unplanned else "Your standing defence will answer."
    part.blocks.append(f"⚔️ **You are{also} attacked at {series(one.territory for one in later)}.** {advice}")
    label = {1: "Answer it now", 2: "Answer both battles"}.get(len(fronts), f"Answer all {len(fronts)} battles")
    part.whole_turn.append(Control(label, Route(DEFEND), PRIMARY))


def _offer_standing(part: Part, player: PlayerView, defence: Defence) -> None:
    """Offer a standing defence as a half begins, and to whoever is away without one that answers meanwhile."""
    status = player.status
    in_own_turn = status.round > 0 and player.playing in status.clocks
    if player.playing in player.away and not (defence.has_plans and defence.always):
        text = "🛡️ **An attack on you would hold up the table while you are away.** A standing defence can answer it."
    elif status.round <= _OFFERED_UNTIL and not (defence.has_plans or in_own_turn):
        text = "-# 🛡️ A standing defence answers attacks for you, so that nobody waits."
    else:
        return
    part.blocks.append(text)
    part.standing.append(Control("Standing defence", BY_STAKE))


def defence_button(tactics: Tactics, seat: Seat) -> Control:
    """Build the button of the More screen. It leads to one plan for every stake until the seat has more."""
    defence = plans_of(seat, tactics.engine.name).standing
    if defence.stakes or not tactics.has_rounds:
        return Control("Standing defence plan", BY_STAKE)
    return Control("Standing defence plan", plan_route(defence.rest or tactics.presets["Steady"], standing=True))
