"""The easy computer player: greedy, one turn deep, and careful of its gates."""

from collections.abc import Sequence
from random import Random
from typing import Any

from bot.computer.war import worth
from bot.computer.war.battles import estimate
from bot.computer.war.battles.bidding import best_bid
from bot.computer.war.moves import Menu, Turn, order_for
from bot.computer.war.planning.other_actions import exchange, other_actions, place
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.planning.plans import best_plans
from bot.computer.war.worth import EASY, Style
from rules.core.tree import Pick, follow
from rules.war import orders
from rules.war.decisions import MOVES, Decision, pending
from rules.war.engine import WAR
from rules.war.movement.action import moves_left
from rules.war.orders import Order
from rules.war.referee import decision_choices
from rules.war.views import SeatView


def decide(view: SeatView, seed: int, style: Style = EASY) -> Order:
    """Answer the seat's pending decision. It keeps no memory, so it can take over at any moment."""
    menu = decision_choices(view)
    match pending(view.public).get(view.faction):
        case None:
            raise ValueError(f"{view.faction.label} has no decision to make")
        case Decision.EXCHANGE:
            return exchange(view, menu.then(orders.Exchange))
        case Decision.DEPLOY:
            return place(Outlook(view.public, view.faction, style), menu.then(orders.Deploy))
        case Decision.ACTION | Decision.MOVE:
            return _act(view, menu, style, Random(seed))
        case Decision.BID:
            return best_bid(view, menu.then(orders.Bid), Random(seed))
        case _:
            return in_battle(view, menu, style)


def fallback(view: SeatView, first: Order) -> Order | None:
    """Produce on the gates in place of elsewhere, or else choose the next best action that moves nothing.

    A Move gets no fallback: only every other turn can be one, so a quiet turn in its place would waste it.
    """
    if isinstance(first, MOVES):
        return None
    for (order,) in (plain.orders for plain in WAR.foresight.suggestions(view)):
        if isinstance(first, orders.Produce) and isinstance(order, orders.Produce) and order != first:
            return order
    ranked = other_actions(Outlook(view.public, view.faction, EASY), decision_choices(view))
    return next((order for _, order in ranked if type(order) is not type(first)), None)


def _act(view: SeatView, menu: Menu, style: Style, random: Random) -> Order:
    if view.public.move and not moves_left(view.public, view.faction):
        return after_moving(view, menu)
    return first_order(view, menu, best_turn(Outlook(view.public, view.faction, style), menu, random))


def best_turn(outlook: Outlook, menu: Menu, random: Random, openings: int = 4) -> Turn:
    turns: list[tuple[float, Turn]] = [(0, ()) if outlook.public.move else other_actions(outlook, menu)[0]]
    turns += best_plans(outlook, menu, random, openings)[:1]
    return max(turns, key=lambda turn: turn[0])[1]


def first_order(view: SeatView, menu: Menu, turn: Turn) -> Order:
    if isinstance(turn, Order):
        return turn
    return (order_for(menu, turn[0]) if turn else None) or after_moving(view, menu)


def after_moving(view: SeatView, menu: Menu) -> Order:
    """Fight, the greatest stake first; then raze, engage and end the turn."""
    if battles := _options(menu, orders.Fight):
        return _order(menu, orders.Fight, max(battles, key=lambda place: worth.stake(view.public, view.faction, place)))
    if structures := _options(menu, orders.Raze):
        return _order(menu, orders.Raze, structures[0])
    for enemy in _options(menu, orders.Engage):
        if estimate.should_engage(view, enemy):
            return _order(menu, orders.Engage, enemy)
    return _order(menu, orders.End)


def in_battle(view: SeatView, menu: Menu, style: Style = EASY) -> Order:
    """Decide whether to fire artillery, or to press on."""
    if orders.Artillery in menu.options:
        return _order(menu, orders.Artillery, estimate.should_fire(view))
    return _order(menu, orders.Press if estimate.should_press(view, style) else orders.Retreat)


def _options(menu: Menu, kind: type[Order]) -> Sequence[Any]:
    question = follow(menu, kind)
    return question.options if isinstance(question, Pick) else ()


def _order(menu: Menu, *answers: object) -> Order:
    order = follow(menu, *answers)
    assert isinstance(order, Order)
    return order
