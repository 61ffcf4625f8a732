"""Play an imagined war on for a few turns, with a quick player, to see what comes of a turn."""

from random import Random

from bot.computer.war import easy
from bot.computer.war.battles.fighters import Fighter, plain_bid
from bot.computer.war.hard.evaluation import win_chance
from bot.computer.war.moves import Turn, order_for
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.style import EASY, HARD
from rules.core.factions import Faction
from rules.war.decisions import Decision, pending
from rules.war.imagining import imagine
from rules.war.orders import Bid, Order
from rules.war.referee import apply, decision_choices
from rules.war.state import Phase, State
from rules.war.views import SeatView, seat_view

_HASTE = 0.01  # for each turn by which a victory comes sooner, or a defeat later


def rollout(view: SeatView, turn: Turn, replies: int, seed: int) -> float:
    """Estimate the seat's chance of winning after this turn and so many more. Each seed imagines other cards."""
    random, own = Random(seed), view.faction
    state = _played(imagine(view, random), own, turn)
    while state.public.phase is Phase.MOBILIZATION:
        faction = next(iter(pending(state.public)))
        state = apply(state, easy.decide(seat_view(state, faction), seed)).state
    for left in range(replies, 0, -1):
        if state.public.result or not state.public.armies[own].in_war:
            chance = win_chance(state.public, own)
            return chance + _HASTE * left * (2 * chance - 1)
        seat = seat_view(state, state.public.turn)
        outlook = Outlook(state.public, seat.faction, HARD if seat.faction is own else EASY)
        state = _played(state, seat.faction, easy.best_turn(outlook, decision_choices(seat), random, openings=1))
    return win_chance(state.public, own)


def _played(state: State, faction: Faction, turn: Turn) -> State:
    """Play a turn to its end. A move that the rules refuse is left out."""
    if isinstance(turn, Order):
        state = apply(state, turn).state
    else:
        for move in turn:
            if order := order_for(decision_choices(seat_view(state, faction)), move):
                state = apply(state, order).state
    while state.public.move:
        state = apply(state, _next_order(state)).state
    return state


def _next_order(state: State) -> Order:
    faction, decision = next(iter(pending(state.public).items()))
    if decision is Decision.BID:
        assert state.public.battle is not None
        power, cards = plain_bid(_fighter(state, faction), _fighter(state, state.public.battle.opponent(faction)))
        return Bid(faction, power, tuple(cards))
    view = seat_view(state, faction)
    menu = decision_choices(view)
    return easy.after_moving(view, menu) if decision is Decision.MOVE else easy.in_battle(view, menu)


def _fighter(state: State, faction: Faction) -> Fighter:
    army, battle, hand = state.public.armies[faction], state.public.battle, list(state.secrets.hands[faction])
    assert battle is not None
    if battle.in_air:
        return Fighter(0, 0, True, army.power, hand)
    force = army.force(battle.territory)
    return Fighter(force.divisions, force.mechs, force.character, army.power, hand)
