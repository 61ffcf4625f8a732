"""A unit's route and loads as options of a command: "D6 via C6", and "D7=3 C6=2"."""

import re
from collections.abc import Collection, Iterator

from bot.chat.commands.ordering import bare, read
from rules import Order, SeatView, UnreadableOrderError, choices
from rules.core.board import Hex
from rules.core.names import fold
from rules.core.notation.hexes import is_nothing
from rules.core.phrases import either, series
from rules.core.tree import Node, Pick, Topic, follow, routes
from rules.war.notation.words import Words
from rules.war.orders import Fly, Placement, Stop

Path = tuple[Hex, ...]
"""The hexes of a move, beginning where the unit stands."""


def write_route(path: Path) -> str:
    return f"{path[-1]} via {' '.join(path[1:-1])}" if len(path) > 2 else path[-1]


def _destination(words: Words) -> tuple[Hex, Path]:
    return words.place(), words.places() if words.skip("via") else ()


def read_route(view: SeatView, kind: type[Order], origin: Hex, text: str, loads: Collection[Hex] = ()) -> Path:
    """Without "via", the shortest legal way that passes the loads. An illegal one is left for the rules to refuse."""
    to, via = read(view, text, _destination)
    ways = [path for path in routes(follow(choices(view), kind), origin) if path[-1] == to and set(loads) <= set(path)]
    if via or not ways:
        return (origin, *via, to)
    shortest = [path for path in ways if len(path) == min(map(len, ways))]
    if len(shortest) > 1 and kind is not Fly:  # on the ground the way matters: a retreat goes back along it
        raise UnreadableOrderError(f"There is more than one way to {to}. Say {either(map(write_route, shortest))}.")
    return shortest[0]


def read_loads(view: SeatView, origin: Hex, text: str | None) -> Placement:
    """A number alone is a load where the unit starts."""
    if text is None or is_nothing(bare(text)):
        return ()
    if re.fullmatch(r"[0-9]+(?:_div\w*)?", fold(bare(text))):
        return ((origin, read(view, text, Words.divisions)),)
    return read(view, text, Words.placement)


def with_loads(path: Path, loads: Placement) -> tuple[Stop, ...]:
    """Each load is taken on the first visit to its hex."""
    waiting = dict(loads)
    if len(waiting) < len(loads):
        raise UnreadableOrderError("Name each hex of the load once.")
    stops = tuple(Stop(place, waiting.pop(place, 0)) for place in path)
    if waiting:
        raise UnreadableOrderError(f"The load names {series(waiting)}, but the path is {' → '.join(path)}.")
    return stops


def loadings(node: Node | None, visited: Path = ()) -> Iterator[Placement]:
    """Each legal set of loads along a path, the fullest first."""
    if not (isinstance(node, Pick) and node.topic is Topic.LOAD and node.place):
        yield from [()] if node else []
        return
    for load in [0] if node.place in visited else reversed(node.options):
        for rest in loadings(node.then(load), (*visited, node.place)):
            yield ((node.place, load), *rest) if load else rest
