"""Build the panel's questions from the rules' tree of choices, and join the orders that one run of taps gives."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, TypeAlias

from bot.chat.messages.pictures import Reach
from bot.chat.panels.walking import Fork, Way, token_of
from bot.chat.presenter import Batch, each_order
from bot.chat.standard.screens import wording
from rules.core.orders import Order
from rules.core.tree import Node, Pick
from rules.standard.lookahead.imagining import imagine
from rules.standard.referee import apply, decision_choices
from rules.standard.terms import Topic
from rules.standard.views import SeatView, seat_view

Ways: TypeAlias = dict[str, Way]


@dataclass(frozen=True)
class Choices:
    """What a seat is asked at one decision. `main` answers it, the likeliest first, and `side` leaves it or adds."""

    lines: list[str]
    main: Ways
    side: Ways = field(default_factory=dict)
    reach: Reach | None = None  # for a screen of its own; the panel has its own picture

    def fork(self) -> Fork:
        return Fork("\n".join(self.lines), self.main | self.side, reach=self.reach)


def way(label: str, leads_to: Fork | Node) -> Way:
    """Make an answer whose next question or order is already built."""
    return Way(label, lambda: leads_to)


def is_open(view: SeatView, kind: type[Order]) -> bool:
    return kind in decision_choices(view).options


def question_for(view: SeatView, kind: type[Order]) -> Pick[Any]:
    """Find the rules' first question for a type of order that has one."""
    question = decision_choices(view).then(kind)
    assert isinstance(question, Pick)
    return question


def view_after(view: SeatView, order: Order) -> SeatView:
    """Look past an order that reveals nothing."""
    return seat_view(apply(imagine(view, Random(0)), order).state, view.faction)


def with_orders(node: Fork | Node, change: Callable[[Order], Fork | Node]) -> Fork | Node:
    """Copy a tree of forks, with `change` applied to each order that it ends in."""
    if isinstance(node, Order):
        return change(node)
    assert isinstance(node, Fork)

    def changed(one: Way) -> Way:
        return replace(one, then=lambda: with_orders(one.then(), change))

    return replace(node, ways={token: changed(one) for token, one in node.ways.items()})


def preceded(first: Order, node: Fork | Node) -> Fork | Node:
    """Give `first` with whichever order the questions lead to, so that nothing is played before the last tap."""
    return with_orders(node, lambda order: Batch(first.faction, (first, *each_order(order))))


def worded(view: SeatView, node: Node, likeliest: Order | None = None, so_far: tuple[str, ...] = ()) -> Fork | Node:
    """Word the rules' questions one for one, with the answers of `likeliest` first. One with one answer is skipped."""
    if not isinstance(node, Pick):
        return node
    reach = Reach(None, dict.fromkeys(node.options, "")) if node.topic is Topic.TERRITORY else None
    text = wording.question(view, node) + f"\n-# So far: {', '.join(so_far)}." * bool(so_far)
    return Fork(text, ways_of(view, node, likeliest, so_far), skippable=True, reach=reach)


def ways_of(view: SeatView, node: Pick[Any], likeliest: Order | None = None, so_far: tuple[str, ...] = ()) -> Ways:
    def then(option: object) -> Fork | Node:
        return worded(view, node.then(option), likeliest, wording.so_far(view, so_far, node, option))

    favoured = list(vars(likeliest).values()) if likeliest else []
    options = sorted(node.options, key=lambda option: option not in favoured)
    return {token_of(one): Way(wording.answer(view, node, one), partial(then, one)) for one in options}
