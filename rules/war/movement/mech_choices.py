"""The legal moves of mechs and the character: the unit, then its path, then its loads."""

from functools import partial

from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.factions import Unit
from rules.core.limits import MECH_CAPACITY
from rules.core.tree import Node, Pick, Topic, pick
from rules.war.movement import abilities, garrison, steps
from rules.war.movement.mechs import shifted, unmoved_mechs
from rules.war.orders import MoveCharacter, MoveMech, Stop
from rules.war.state import PublicView
from rules.war.views import SeatView


def can_move_character(view: SeatView) -> bool:
    place = view.army.character
    return place is not None and _can_leave(view, Unit.CHARACTER, place)


def can_move_mech(view: SeatView) -> bool:
    return any(_can_leave(view, Unit.MECH, place) for place in unmoved_mechs(view.public, view.faction))


def character_choices(view: SeatView) -> Node | None:
    return _origins(view, Unit.CHARACTER, [view.army.character] if view.army.character else [])


def mech_choices(view: SeatView) -> Node | None:
    return _origins(view, Unit.MECH, unmoved_mechs(view.public, view.faction))


def _can_leave(view: SeatView, unit: Unit, origin: Hex) -> bool:
    if origin in LAKES:
        return bool(_steps(view, view.public, unit, (origin,)))
    return steps.can_step(view.public, view.faction, unit, origin)


def _origins(view: SeatView, unit: Unit, places: list[Hex]) -> Node | None:
    def first_step(origin: Hex) -> Node:
        return Pick(Topic.STEP, _steps(view, view.public, unit, (origin,)), partial(_onward, view, unit, origin))

    return pick(Topic.ORIGIN, [origin for origin in places if _can_leave(view, unit, origin)], first_step)


def _steps(view: SeatView, public: PublicView, unit: Unit, path: tuple[Hex, ...]) -> list[Hex]:
    """List the next steps. A mech that had to take divisions along from a lake can enter no base."""
    found = steps.open_steps(public, view.faction, unit, path[-1])
    laden = unit is Unit.MECH and garrison.must_carry(view.army, path[0])
    return [place for place in found if place not in BASE_OWNER] if laden else found


def _onward(view: SeatView, unit: Unit, origin: Hex, first: Hex) -> Node:
    """Offer to stop after the first step, or to take a second with speed."""
    if abilities.pace(view.army) < 2 or steps.obstacle(view.public, view.faction, first):
        return _loads(view, unit, (origin, first))
    # The fullest load leaves the most steps open: an emptied farm is one that wayfare can come back to.
    fullest = _first_loads(view, (origin, first))[-1] if unit is Unit.MECH else 0
    seconds = _steps(view, _midway(view, unit, origin, first, fullest), unit, (origin, first))
    return Pick(
        Topic.STEP,
        [None, *seconds],
        lambda second: _loads(view, unit, (origin, first) if second is None else (origin, first, second)),
    )


def _midway(view: SeatView, unit: Unit, origin: Hex, first: Hex, load: int) -> PublicView:
    public, _ = garrison.lift(view.public, view.faction, origin, load)
    return shifted(public, view.faction, unit, origin, first)


def _room(path: tuple[Hex, ...]) -> int:
    return 0 if any(place in BASE_OWNER for place in path[1:]) else MECH_CAPACITY


def _first_loads(view: SeatView, path: tuple[Hex, ...]) -> range:
    return range(garrison.must_carry(view.army, path[0]), min(_room(path), garrison.spare(view.army, path[0])) + 1)


def _loads(view: SeatView, unit: Unit, path: tuple[Hex, ...]) -> Node:
    if unit is Unit.CHARACTER:
        return MoveCharacter(view.faction, path)
    origin, first, *rest = path
    loads = list(_first_loads(view, path))
    if not rest:
        return Pick(Topic.LOAD, loads, lambda load: MoveMech(view.faction, (Stop(origin, load), Stop(first))), origin)
    if rest == [origin]:
        loads = [n for n in loads if origin in _steps(view, _midway(view, unit, origin, first, n), unit, path[:2])]
    return Pick(Topic.LOAD, loads, partial(_second_loads, view, path), origin)


def _second_loads(view: SeatView, path: tuple[Hex, ...], load: int) -> Node:
    origin, first, second = path
    loads = range(min(_room(path) - load, garrison.spare(view.army, first)) + 1)
    return Pick(
        Topic.LOAD,
        loads,
        lambda more: MoveMech(view.faction, (Stop(origin, load), Stop(first, more), Stop(second))),
        first,
    )
