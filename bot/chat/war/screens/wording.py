"""The panels' words: short enough for a phone, and enough for somebody who has not read the rules."""

from typing import Any

from bot.chat.war.words import outcome, pieces
from bot.chat.words.seats import MARKS
from rules import Decision, Faction, Order, SeatView, pending
from rules.core.board import BASE_OWNER, POINTS, TERRAIN, Hex
from rules.core.phrases import count
from rules.core.position.limits import DECK, MAX_POWER
from rules.core.traps import armed_against
from rules.core.tree import Pick, Topic
from rules.war import orders
from rules.war.actions import BOLSTER_COST, bolster_gain
from rules.war.battle.bids import card_limit
from rules.war.movement.airships import BOMBARD_COST, bombard_kills
from rules.war.phrases import round_name
from rules.war.state import Force

_FINAL = {
    Decision.ARTILLERY: "\n-# Your answer is final: the first round begins with it.",
    Decision.PRESS: "\n-# Pressing on is final. A retreat takes your units back where they came from.",
}
"""For the decisions whose buttons commit at once."""


def own_means(view: SeatView) -> str:
    army, hand = view.army, ", ".join(map(str, view.hand))
    points = f"{view.public.points(view.faction)}/{view.public.target} points"
    cards = f"{'card' if len(view.hand) == 1 else 'cards'} {hand}" if hand else "no cards"
    means = (points, count(army.coins, "coin"), f"{army.power} power", cards)
    return " · ".join([f"{MARKS[view.faction]} **{view.faction.label}**", *means])


def task(view: SeatView, decision: Decision) -> str:
    match decision:
        case Decision.EXCHANGE:
            return "**Another faction holds one of your gates.** Trade a territory for it."
        case Decision.DEPLOY:
            return f"**Deploy {count(view.army.deployment_pool, 'division')}** on your land, in secret."
        case Decision.ACTION:
            return f"**Your turn.** {round_name(view.public)}.{outcome.within_reach(view.public, view.faction)}"
        case Decision.MOVE:
            return "**Your move.**"
    battle = view.public.battle
    assert battle is not None
    title = "Ship combat over" if battle.in_air else f"Round {battle.round} at" if battle.round else "Battle at"
    done = " is fought" if decision is Decision.PRESS else ""
    forces = odds(view, battle.territory, battle.opponent(view.faction), battle.in_air)
    return f"**{title} {battle.territory}{done}.**\n{forces}{_FINAL.get(decision, '')}"


def odds(view: SeatView, place: Hex, enemy: Faction, in_air: bool) -> str:
    theirs = view.public.armies[enemy]
    own_force, their_force = (
        f"{army.aboard} aboard" if in_air else pieces.force(army.force(place)) for army in (view.army, theirs)
    )
    return f"You: {own_force}.\n{enemy.label}: {their_force}; {theirs.power} power, {count(theirs.hand_size, 'card')}."


def _tally(force: Force) -> str:
    parts = (str(force.divisions) if force.divisions else "", count(force.mechs, "mech") if force.mechs else "")
    return " + ".join(filter(None, (*parts, "character" if force.character else "")))


def place_label(view: SeatView, place: Hex, *, flying: bool = False) -> str:
    """Label a hex with the one or two things about it that matter most. A flight alone takes and fights nothing."""
    public, faction = view.public, view.faction
    if place in BASE_OWNER:
        return f"{place} · base"
    if enemy := public.enemy_on(place, faction):
        note = f"{enemy.label if flying else '⚔️'} {_tally(public.armies[enemy].force(place))}"
    elif public.control.get(place) is faction:
        note = f"yours {view.army.divisions.get(place, '')}".strip()
    else:
        note = f"+{POINTS[place]}" if POINTS[place] and not flying else TERRAIN[place]
    gate = " gate" if any(place in public.gates(owner) for owner in public.armies) else ""
    return f"{place}{gate} · {note}{', trap' if armed_against(public, faction, place) else ''}"


def map_label(view: SeatView, place: Hex, *, flying: bool) -> str:
    """Say what entering the hex would do, if anything."""
    if flying or place in BASE_OWNER or view.public.control.get(place) is view.faction:
        return ""
    return "attack" if view.public.enemy_on(place, view.faction) else f"+{POINTS[place]}".removesuffix("+0")


def _bolster_yield(view: SeatView, gain: str) -> int:
    """Count what a Bolster would really bring, given the limit on power and the cards that are in no hand."""
    held = sum(army.hand_size for army in view.public.armies.values())
    room = MAX_POWER - view.army.power if gain == "power" else sum(DECK.values()) - held
    return min(bolster_gain(view.army, gain), room)


def wasted_bolster(view: SeatView, gain: str) -> list[str]:
    """Warn of a Bolster that would bring nothing."""
    if _bolster_yield(view, gain):
        return []
    cause = f"Your power is at its limit of {MAX_POWER}" if gain == "power" else "No card is left to draw"
    return [f"⚠️ {cause}, so bolstering for {gain} gains nothing."]


def question(view: SeatView, kind: type[Order], node: Pick[Any]) -> str:
    match node.topic:
        case Topic.DIVISIONS:
            return f"**How many divisions march to {node.place}?**"
        case Topic.LOAD:
            return f"**How many divisions does it load at {node.place}?**"
        case Topic.BOMBARD:
            return f"**Bombard {node.place}?** You have {view.army.power} power."
        case Topic.DROP:
            return f"**How many divisions does it drop on {node.place}?** Among enemies, they start a battle."
        case Topic.TERRITORY:
            questions = {orders.Fight: "Which battle first?", orders.Raze: "Where do you raze? It ends your movement."}
            return f"**{questions.get(kind, 'Which gate do you take back?')}**"
        case Topic.GIVE:
            return "**Which territory do you give for it?** The units on the two change places."
        case Topic.GAIN:
            wasted = [line for gain in node.options for line in wasted_bolster(view, gain)]
            return "\n".join(["**Bolster for what?** You bid power and cards in battles.", *wasted])
        case Topic.FACTION:
            return "**Whose airship?**" if kind is orders.Engage else "**With whom?**"
        case Topic.POWER:
            hint = "It is spent, win or lose. The wider the margin, the more divisions the loser loses."
            return f"**How much power do you bid?**\n-# {hint}"
        case Topic.CARDS:
            return f"**Which cards do you add?** You may play {card_limit(view.public, view.faction)}."
        case Topic.ROUNDS:
            return "**For how many rounds after this one?**"
    return "**Yes or no?**"


def answer(view: SeatView, node: Pick[Any], option: Any) -> str:  # noqa: ANN401 (its type follows from the topic)
    match node.topic, option:
        case Topic.TERRITORY, str(place) if pending(view.public).get(view.faction) is Decision.EXCHANGE:
            return f"{place} · held by {view.public.control[place].label}"
        case Topic.TERRITORY | Topic.GIVE, str(place):
            return place_label(view, place)
        case Topic.GIVE, None:
            return "I have nothing to give"
        case Topic.BOMBARD, True if node.place:
            return f"Bombard · {BOMBARD_COST} power, destroys {bombard_kills(view.public, view.faction, node.place)}"
        case Topic.GAIN, gain:
            gained = _bolster_yield(view, gain)
            what = f"+{gained} power" if gain == "power" else f"+{count(gained, 'card')}"
            return f"{what} · {count(BOLSTER_COST, 'coin')}" if gained else f"{gain.capitalize()} · gains nothing"
        case Topic.CARDS, cards:
            return " + ".join(map(str, cards)) or "No card"
        case _, Faction():
            return str(option.label)
        case _, bool():
            return "Yes" if option else "No"
    return str(option)
