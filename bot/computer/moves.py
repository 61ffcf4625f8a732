"""A move as the search sees it, and the order that makes it."""

from typing import NamedTuple, TypeAlias

from bot.computer.routes import Path
from bot.computer.stacks import CHARACTER, MECH, Stack
from rules.core.board import Hex
from rules.core.factions import Unit
from rules.core.tree import Pick, Topic, follow
from rules.war.orders import Fly, March, MoveCharacter, MoveMech, Order

Loads: TypeAlias = tuple[tuple[Hex, int], ...]
Menu: TypeAlias = Pick[type[Order]]

_KINDS = {Unit.CORPS: March, Unit.MECH: MoveMech, Unit.CHARACTER: MoveCharacter, Unit.AIRSHIP: Fly}
_WALKERS = {Unit.MECH: MECH, Unit.CHARACTER: CHARACTER}


class Move(NamedTuple):
    """What an order does to the board."""

    unit: Unit
    origin: Hex
    to: Hex
    path: Path
    loads: Loads
    set_down: int
    bombards: bool
    toka: bool
    changes: tuple[tuple[Hex, Stack], ...]


Plan: TypeAlias = tuple[Move, ...]
Turn: TypeAlias = Plan | Order
"""The rest of a Move action, or another action, or a deployment."""


def move_of(unit: Unit, path: Path, loads: Loads, set_down: int, bombards: bool = False, toka: bool = False) -> Move:
    walker = _WALKERS.get(unit, 0)
    changes = [(place, -load) for place, load in loads]
    if walker:
        changes.append((path[0], -walker))
    changes.append((path[-1], set_down + walker))
    return Move(unit, path[0], path[-1], path, loads, set_down, bombards, toka, tuple(changes))


def order_for(menu: Menu, move: Move) -> Order | None:
    """The rules have the last word: this is None unless their choices hold the move."""
    node, steps, loads = follow(menu, _KINDS[move.unit]), iter(move.path), dict(move.loads)
    while isinstance(node, Pick):
        if node.topic in (Topic.ORIGIN, Topic.STEP):
            node = follow(node, next(steps, None))
        elif node.topic is Topic.LOAD:
            node = follow(node, loads.pop(node.place or move.origin, 0))
        else:
            node = follow(node, move.bombards if node.topic is Topic.BOMBARD else move.set_down)
    return node if isinstance(node, Order) and next(steps, None) is None else None
