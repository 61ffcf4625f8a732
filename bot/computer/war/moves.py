"""Forces and moves in the compact form that the search uses, and the order that makes each move."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.core.board import COORDINATES, Hex
from rules.core.factions import Unit
from rules.core.tree import Pick, Topic, follow
from rules.war.movement.routes import Path
from rules.war.orders import Fly, March, MoveCharacter, MoveMech, Order
from rules.war.state import Army, Force

Stack: TypeAlias = int
"""Its divisions, plus `MECH` for each mech, plus `CHARACTER`."""

MECH = 1 << 16
CHARACTER = 1 << 20


def stacks_of(army: Army) -> dict[Hex, Stack]:
    """Encode the army's force on every hex of the board."""
    stacks = dict.fromkeys(COORDINATES, 0) | dict(army.divisions)
    for place in army.mechs:
        stacks[place] += MECH
    if army.character:
        stacks[army.character] += CHARACTER
    return stacks


def force_of(stack: Stack) -> Force:
    return Force(stack % MECH, stack % CHARACTER // MECH, stack >= CHARACTER)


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


@lru_cache(maxsize=1 << 12)  # each decision of a turn lists much the same moves
def move_of(unit: Unit, path: Path, loads: Loads, set_down: int, bombards: bool = False, toka: bool = False) -> Move:
    walker = _WALKERS.get(unit, 0)
    changes = [(place, -load) for place, load in loads]
    if walker:
        changes.append((path[0], -walker))
    changes.append((path[-1], set_down + walker))
    return Move(unit, path[0], path[-1], path, loads, set_down, bombards, toka, tuple(changes))


def order_for(menu: Menu, move: Move) -> Order | None:
    """Find the order that makes a move. None if the rules do not offer it."""
    node, steps, loads = follow(menu, _KINDS[move.unit]), iter(move.path), dict(move.loads)
    while isinstance(node, Pick):
        if node.topic in (Topic.ORIGIN, Topic.STEP):
            node = follow(node, next(steps, None))
        elif node.topic is Topic.LOAD:
            node = follow(node, loads.pop(node.place or move.origin, 0))
        else:
            node = follow(node, move.bombards if node.topic is Topic.BOMBARD else move.set_down)
    return node if isinstance(node, Order) and next(steps, None) is None else None
