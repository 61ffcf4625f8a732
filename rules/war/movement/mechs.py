"""Rules 4.5 and 4.6: the moves of mechs and the character."""

from functools import partial
from itertools import pairwise

from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Unit
from rules.core.phrases import count, either
from rules.core.position.frozen import without_one
from rules.core.position.limits import MECH_CAPACITY
from rules.core.steps import READS_THE_POSITION, free_steps, pace
from rules.core.tree import Node, Pick, Topic, pick
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Moved
from rules.war.movement import action, corps, steps
from rules.war.orders import MoveCharacter, MoveMech, Stop, stop_at
from rules.war.state import Arrival, PublicView
from rules.war.views import SeatView

# Rules 4.5 and 4.6: a mech walks and carries. The character walks in the same way, and carries nothing.


def unmoved_mechs(public: PublicView, faction: Faction) -> list[Hex]:
    """List the hexes that hold a mech that has not moved in this turn (rule 3.4)."""
    mechs = public.armies[faction].mechs
    if public.move is None:
        return sorted(set(mechs))
    return sorted({place for place in mechs if mechs.count(place) > public.move.moved.count((Unit.MECH, place))})


def shifted(public: PublicView, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> PublicView:
    """Copy the position with a mech or the character on another hex."""
    if unit is Unit.CHARACTER:
        return public.with_army(faction, character=to)
    return public.with_army(faction, mechs=tuple(sorted((*without_one(public.armies[faction].mechs, origin), to))))


def move_character(draft: Draft, order: MoveCharacter) -> None:
    stands = draft.army(order.faction).character
    if order.path[:1] != (stands,):
        raise IllegalOrderError(f"The character is on {stands}, so its path begins there", "4.1")
    _walk(draft, order.faction, Unit.CHARACTER, tuple(map(stop_at, order.path)))


def move_mech(draft: Draft, order: MoveMech) -> None:
    _check_length(draft.public, order.faction, Unit.MECH, order.path)
    origin, ready = order.path[0].place, unmoved_mechs(draft.public, order.faction)
    if origin not in ready:
        others = f"; one can move from {either(ready)}" if ready else ""
        if origin in draft.army(order.faction).mechs:
            raise IllegalOrderError(f"Every mech on {origin} has already moved in this turn{others}", "3.4")
        raise IllegalOrderError(f"{order.faction.label} has no mech on {origin}{others}", "4.1")
    if order.path[-1].load:
        raise IllegalOrderError("A mech loads before a step, not where its move ends", "4.5")
    if (load := sum(stop.load for stop in order.path)) > MECH_CAPACITY:
        raise IllegalOrderError(f"A mech carries at most {MECH_CAPACITY} divisions, not {load}", "4.5")
    _walk(draft, order.faction, Unit.MECH, order.path)


def _check_length(public: PublicView, faction: Faction, unit: Unit, path: tuple[Stop, ...]) -> None:
    if len(path) < 2:
        raise IllegalOrderError(f"The {unit} must take a step: name where it stands, then where it goes", "4.1")
    if len(path) - 1 > (most := pace(public.armies[faction])):
        limit = "takes at most two steps, even with speed" if most > 1 else "has no speed, so it takes one step"
        raise IllegalOrderError(f"This {unit} {limit}", "4.7")


def _walk(draft: Draft, faction: Faction, unit: Unit, path: tuple[Stop, ...]) -> None:
    _check_length(draft.public, faction, unit, path)
    draft.tell(Moved(faction, unit, path))
    steps.check_uncontested(draft.public, path[0].place)
    carried = weary = 0
    for taken, (stop, following) in enumerate(pairwise(path)):
        if taken and (obstacle := steps.obstacle(draft.public, faction, stop.place)):
            raise IllegalOrderError(f"The {unit} must stop on {stop.place}, where it meets {obstacle}", "4.2")
        steps.check_step(draft.public, faction, unit, stop.place, following.place)
        if unit is Unit.MECH:
            weary += _load(draft, faction, stop)
            carried += stop.load
        if carried and following.place in BASE_OWNER:
            raise IllegalOrderError(f"{following.place} is a base, which divisions never enter, even carried", "4.3")
        _step(draft, faction, unit, stop.place, following.place)
    end = path[-1].place
    draft.add_divisions(faction, end, carried)
    action.count_moved(draft, unit, end, marched=weary)
    action.arrive(draft, faction, Arrival(unit, path[-2].place, end, carried))


def _load(draft: Draft, faction: Faction, stop: Stop) -> int:
    """Load a mech, and return how many of the load have marched."""
    if stop.load:
        corps.check_leaving(draft.public, faction, stop.place, stop.load, "4.5")
    if stop.load < (least := corps.must_carry(draft.army(faction), stop.place)):
        reason = f"Divisions stay on a lake only with a mech, {MECH_CAPACITY} to each"
        raise IllegalOrderError(f"{reason}, so it must take {count(least, 'division')} from {stop.place}", "4.6")
    draft.public, weary = corps.lift(draft.public, faction, stop.place, stop.load)
    return weary


def _step(draft: Draft, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> None:
    truces.trespass(draft, faction, to, "step onto")
    public = draft.public
    if to in steps.toka_steps(public, faction, origin) and to not in free_steps(public, faction, origin):
        draft.change_move(toka_used=True)
    draft.public = shifted(draft.public, faction, unit, origin, to)


# The legal moves of mechs and the character: the unit, then its path, then its loads.


def can_move_character(view: SeatView) -> bool:
    place = view.army.character
    return place is not None and _can_leave(view, Unit.CHARACTER, place)


def can_move_mech(view: SeatView) -> bool:
    return any(map(partial(_can_leave, view, Unit.MECH), unmoved_mechs(view.public, view.faction)))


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
    laden = unit is Unit.MECH and corps.must_carry(view.army, path[0])
    return [place for place in found if place not in BASE_OWNER] if laden else found


def _onward(view: SeatView, unit: Unit, origin: Hex, first: Hex) -> Node:
    """Offer to stop after the first step, or to take a second with speed."""
    if pace(view.army) < 2 or steps.obstacle(view.public, view.faction, first):
        return _loads(view, unit, (origin, first))
    public = view.public
    if public.truces or not READS_THE_POSITION.isdisjoint(view.army.abilities):
        # The fullest load leaves the most steps open: an emptied farm is one that wayfare can come back to.
        fullest = _first_loads(view, (origin, first))[-1] if unit is Unit.MECH else 0
        public = _midway(view, unit, origin, first, fullest)
    seconds = _steps(view, public, unit, (origin, first))
    return Pick(
        Topic.STEP,
        [None, *seconds],
        lambda second: _loads(view, unit, (origin, first) if second is None else (origin, first, second)),
    )


def _midway(view: SeatView, unit: Unit, origin: Hex, first: Hex, load: int) -> PublicView:
    public, _ = corps.lift(view.public, view.faction, origin, load)
    return shifted(public, view.faction, unit, origin, first)


def _room(path: tuple[Hex, ...]) -> int:
    return MECH_CAPACITY if BASE_OWNER.keys().isdisjoint(path[1:]) else 0


def _first_loads(view: SeatView, path: tuple[Hex, ...]) -> range:
    return range(corps.must_carry(view.army, path[0]), min(_room(path), corps.spare(view.army, path[0])) + 1)


def _loads(view: SeatView, unit: Unit, path: tuple[Hex, ...]) -> Node:
    if unit is Unit.CHARACTER:
        return MoveCharacter(view.faction, path)
    origin, first, *rest = path
    loads = list(_first_loads(view, path))
    if not rest:
        return Pick(
            Topic.LOAD, loads, lambda load: MoveMech(view.faction, (stop_at(origin, load), stop_at(first))), origin
        )
    if rest == [origin]:
        loads = [n for n in loads if origin in _steps(view, _midway(view, unit, origin, first, n), unit, path[:2])]
    return Pick(Topic.LOAD, loads, partial(_second_loads, view, path), origin)


def _second_loads(view: SeatView, path: tuple[Hex, ...], load: int) -> Node:
    origin, first, second = path
    loads = range(min(_room(path) - load, corps.spare(view.army, first)) + 1)
    return Pick(
        Topic.LOAD,
        loads,
        lambda more: MoveMech(view.faction, (stop_at(origin, load), stop_at(first, more), stop_at(second))),
        first,
    )
