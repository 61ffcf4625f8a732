"""Play a whole turn by the real rules."""

from random import Random

from bot.computer.war import easy
from bot.computer.war.battles.bidding import mixed_bid
from bot.computer.war.battles.simulation import Fighter, plain_bid
from bot.computer.war.moves import Turn, order_for
from rules.core.factions import Faction
from rules.war.decisions import Decision, pending
from rules.war.orders import Bid, Order
from rules.war.referee import apply, decision_choices
from rules.war.state import State
from rules.war.views import seat_view


def played(state: State, faction: Faction, turn: Turn, random: Random | None = None) -> State:
    """Play a turn to its end, with plain bids, or given `random` with `hard`'s. A move that is refused is left out."""
    if isinstance(turn, Order):
        state = apply(state, turn).state
    else:
        for move in turn:
            if order := order_for(decision_choices(seat_view(state, faction)), move):
                state = apply(state, order).state
    while state.public.move:
        state = apply(state, _next_order(state, random)).state
    return state


def _next_order(state: State, random: Random | None) -> Order:
    faction, decision = next(iter(pending(state.public).items()))
    if decision is Decision.BID and random is None:
        assert state.public.battle is not None
        power, cards = plain_bid(_fighter(state, faction), _fighter(state, state.public.battle.opponent(faction)))
        return Bid(faction, power, tuple(cards))
    view = seat_view(state, faction)
    menu = decision_choices(view)
    if decision is Decision.BID and random:
        return mixed_bid(view, menu.then(Bid), random)
    return easy.after_moving(view, menu) if decision is Decision.MOVE else easy.in_battle(view, menu)


def _fighter(state: State, faction: Faction) -> Fighter:
    army, battle, hand = state.public.armies[faction], state.public.battle, list(state.secrets.hands[faction])
    assert battle is not None
    if battle.in_air:
        return Fighter(0, 0, True, army.power, hand)
    force = army.force(battle.territory)
    return Fighter(force.divisions, force.mechs, force.character, army.power, hand)
