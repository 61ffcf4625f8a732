"""The easy computer player: greedy, one turn deep, and careful of its gates."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

from bot.computer import fighting, placing, worth
from bot.computer.bidding import choose_bid
from bot.computer.outlook import Outlook
from bot.computer.plans import best_move
from bot.computer.supply import supplies
from rules import orders
from rules.decisions import MOVES, Decision, pending
from rules.orders import Order
from rules.referee import decision_choices
from rules.tree import Pick, follow
from rules.views import SeatView

Menu: TypeAlias = Pick[type[Order]]


def decide(view: SeatView, seed: int) -> Order:
    """The answer to the seat's pending decision. It keeps no memory, so it can take over at any moment."""
    decision = pending(view.public).get(view.faction)
    if decision is None:
        raise ValueError(f"{view.faction.label} has no decision to make")
    return _DECIDERS[decision](view, decision_choices(view), Random(seed))


def _exchange(view: SeatView, menu: Menu, random: Random) -> Order:
    return placing.exchange(view, menu.then(orders.Exchange))


def _deploy(view: SeatView, menu: Menu, random: Random) -> Order:
    return placing.place(Outlook(view), menu.then(orders.Deploy))


def _act(view: SeatView, menu: Menu, random: Random) -> Order:
    outlook = Outlook(view)
    actions = [(0.0, _order(menu, orders.Pass)), *supplies(outlook, menu)]
    if move := best_move(outlook, menu, random):
        actions.append(move)
    return max(actions, key=lambda action: action[0])[1]


def _go_on(view: SeatView, menu: Menu, random: Random) -> Order:
    """Move while it pays; then fight, the greatest stake first; then raze, engage and end the turn."""
    if any(kind in menu.options for kind in MOVES) and (move := best_move(Outlook(view), menu, random)):
        return move[1]
    if battles := _options(menu, orders.Fight):
        return _order(menu, orders.Fight, max(battles, key=lambda place: worth.stake(view.public, view.faction, place)))
    if structures := _options(menu, orders.Raze):
        return _order(menu, orders.Raze, structures[0])
    for enemy in _options(menu, orders.Engage):
        if fighting.should_engage(view, enemy):
            return _order(menu, orders.Engage, enemy)
    return _order(menu, orders.End)


def _artillery(view: SeatView, menu: Menu, random: Random) -> Order:
    return _order(menu, orders.Artillery, fighting.should_fire(view))


def _bid(view: SeatView, menu: Menu, random: Random) -> Order:
    return choose_bid(view, menu.then(orders.Bid), random)


def _press(view: SeatView, menu: Menu, random: Random) -> Order:
    return _order(menu, orders.Press if fighting.should_press(view) else orders.Retreat)


def _options(menu: Menu, kind: type[Order]) -> Sequence[Any]:
    question = follow(menu, kind)
    return question.options if isinstance(question, Pick) else ()


def _order(menu: Menu, *answers: object) -> Order:
    order = follow(menu, *answers)
    assert isinstance(order, Order)
    return order


_DECIDERS: Mapping[Decision, Callable[[SeatView, Menu, Random], Order]] = {
    Decision.EXCHANGE: _exchange,
    Decision.DEPLOY: _deploy,
    Decision.ACTION: _act,
    Decision.MOVE: _go_on,
    Decision.ARTILLERY: _artillery,
    Decision.BID: _bid,
    Decision.PRESS: _press,
}
