"""A sample of the legal moves: every way that matters, with a few sizes of corps, load and drop."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.computer.routes import needs_toka
from rules.board import Hex
from rules.decisions import MOVES
from rules.factions import Unit
from rules.movement import garrison
from rules.orders import Fly, March, MoveCharacter, MoveMech, Order
from rules.tree import Node, Pick, Topic, paths
from rules.views import SeatView


class Move(NamedTuple):
    """What an order does to the board."""

    unit: Unit
    origin: Hex
    to: Hex
    loads: tuple[tuple[Hex, int], ...] = ()
    set_down: int = 0
    bombards: bool = False
    toka: bool = False


def sample_moves(view: SeatView, menu: Pick[type[Order]], surplus: Mapping[Hex, int]) -> dict[Move, Order]:
    """`surplus` is how many divisions each gate can do without."""
    found: dict[Move, Order] = {}
    for kind in MOVES:
        if kind in menu.options:
            for origin, node in _ways(view, menu.then(kind)):
                for order in _orders(node, origin, surplus):
                    found.setdefault(_move(view, order), order)
    return found


def _ways(view: SeatView, origins: Node) -> Iterator[tuple[Hex, Node]]:
    """Of the paths that end alike and pass the same spare divisions, only the first."""
    assert isinstance(origins, Pick)
    stocked = {place for place in view.army.divisions if garrison.spare(view.army, place)}
    for origin in origins.options:
        seen = set()
        for path, node in paths(origins.then(origin)):
            way = (path[-1:], frozenset(stocked.intersection(path[:-1])) - {origin})
            if way not in seen:
                seen.add(way)
                yield origin, node


def _orders(node: Node, origin: Hex, surplus: Mapping[Hex, int]) -> Iterator[Order]:
    if isinstance(node, Order):
        yield node
        return
    assert isinstance(node, Pick)
    for answer in _answers(node, origin, surplus):
        yield from _orders(node.then(answer), origin, surplus)


def _answers(question: Pick[Any], origin: Hex, surplus: Mapping[Hex, int]) -> Sequence[Any]:
    options, place = question.options, question.place or origin
    if len(options) == 1 or question.topic is Topic.BOMBARD:
        return options
    least, most = options[0], options[-1]
    if question.topic is Topic.LOAD:
        wanted = {least, surplus.get(place, most), most if place == origin else least}
    else:
        wanted = {least, 1, most // 2, (most + 1) // 2, surplus.get(place, most), most}
    return sorted({min(count, most) for count in wanted}.intersection(options))


def _move(view: SeatView, order: Order) -> Move:
    if isinstance(order, March):
        return Move(Unit.CORPS, order.origin, order.to, ((order.origin, order.divisions),), order.divisions)
    if isinstance(order, MoveCharacter):
        origin, to = order.path[0], order.path[-1]
        return Move(Unit.CHARACTER, origin, to, toka=needs_toka(view.public, view.faction, origin, to))
    assert isinstance(order, MoveMech | Fly)
    origin, to = order.path[0].place, order.path[-1].place
    loads = tuple([(stop.place, stop.load) for stop in order.path if stop.load])
    if isinstance(order, Fly):
        return Move(Unit.AIRSHIP, origin, to, loads, order.drop, order.bombard)
    carried = sum(load for _, load in loads)
    return Move(Unit.MECH, origin, to, loads, carried, toka=needs_toka(view.public, view.faction, origin, to))
