"""Play an imagined war on for a few turns, and estimate who would win it."""

from math import exp
from random import Random

from bot.computer.war import easy
from bot.computer.war.battles.simulation import Fighter, plain_bid
from bot.computer.war.moves import Turn, order_for
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.worth import EASY, HARD
from rules.core.board import TERRAIN
from rules.core.factions import Action, Faction
from rules.war.actions import repeat_bar
from rules.war.decisions import Decision, pending
from rules.war.lookahead.imagining import imagine
from rules.war.lookahead.next_turn import next_target
from rules.war.orders import Bid, Order
from rules.war.referee import apply, decision_choices
from rules.war.state import Phase, PublicView, State
from rules.war.views import SeatView, seat_view

# In log-odds. They are rounded from a logistic fit to the winners of wars among easy players.
_POINT = 0.12
_CLOSING_POINT = 0.2  # more, for each of the last few before victory
_CLOSING = 6
_LAST_ROUND_POINT = 0.6  # more, as a round limit nears
_DIVISION = 0.09  # beyond the garrisons
_SPEARHEAD = 0.04  # more, for each in the largest corps or aboard
_MECH = 0.3
_CHARACTER = 0.12
_AIRSHIP = 0.4
_COIN = 0.025
_POWER = 0.055
_CARD = 0.18
_READY = 0.2  # it may take the Move action next
_MOST_COINS, _MOST_CARDS, _MOST_SPEARHEAD = 60, 6, 12  # beyond which more are of little use


def win_chance(public: PublicView, faction: Faction) -> float:
    if public.result:
        return float(public.result.winner is faction) if public.result.winner else 0.5 * public.armies[faction].in_war
    weights = {one: exp(strength(public, one)) for one in public.survivors()}
    return weights.get(faction, 0) / sum(weights.values())


def strength(public: PublicView, faction: Faction) -> float:
    army, house_rules, points = public.armies[faction], public.house_rules, public.points(faction)
    urgency = _LAST_ROUND_POINT / (1 + house_rules.round_limit - public.round) if house_rules.round_limit else 0
    return (
        (_POINT + urgency) * points
        + _CLOSING_POINT * max(0, min(_CLOSING, points - next_target(public, faction) + _CLOSING))
        + _DIVISION * (sum(army.divisions.values()) - len(army.divisions) + army.aboard)
        + _SPEARHEAD * min(_MOST_SPEARHEAD, max([army.aboard, *army.divisions.values()]))
        + _MECH * len(army.mechs)
        + _CHARACTER * (army.character in TERRAIN)
        + _AIRSHIP * (army.airship is not None)
        + _COIN * min(_MOST_COINS, army.coins)
        + _POWER * army.power
        + _CARD * min(_MOST_CARDS, army.hand_size)
        + _READY * (repeat_bar(public, faction, Action.MOVE) is None)
    )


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
