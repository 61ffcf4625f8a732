"""Rules 4.5 and 4.6: a mech walks and carries. The character walks in the same way, and carries nothing."""

from itertools import pairwise

from rules.core.board import BASE_OWNER, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Unit
from rules.core.limits import MECH_CAPACITY
from rules.core.phrases import count, either
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Moved
from rules.war.movement import abilities, action, garrison, steps
from rules.war.orders import MoveCharacter, MoveMech, Stop
from rules.war.state import Arrival, PublicView, added, without_one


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
    _walk(draft, order.faction, Unit.CHARACTER, tuple(map(Stop, order.path)))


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
    if len(path) - 1 > (pace := abilities.pace(public.armies[faction])):
        limit = "takes at most two steps, even with speed" if pace > 1 else "has no speed, so it takes one step"
        raise IllegalOrderError(f"This {unit} {limit}", "4.7")


def _walk(draft: Draft, faction: Faction, unit: Unit, path: tuple[Stop, ...]) -> None:
    _check_length(draft.public, faction, unit, path)
    draft.tell(Moved(faction, unit, path))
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
    if weary:
        draft.change_move(marched=added(draft.move.marched, end, weary))
    action.count_moved(draft, unit, end)
    action.arrive(draft, faction, Arrival(unit, path[-2].place, end, carried))


def _load(draft: Draft, faction: Faction, stop: Stop) -> int:
    """Load a mech, and return how many of the load have marched."""
    if stop.load:
        garrison.check_leaving(draft.public, faction, stop.place, stop.load, "4.5")
    if stop.load < (least := garrison.must_carry(draft.army(faction), stop.place)):
        reason = f"Divisions stay on a lake only with a mech, {MECH_CAPACITY} to each"
        raise IllegalOrderError(f"{reason}, so it must take {count(least, 'division')} from {stop.place}", "4.6")
    draft.public, weary = garrison.lift(draft.public, faction, stop.place, stop.load)
    return weary


def _step(draft: Draft, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> None:
    truces.trespass(draft, faction, to, "step onto")
    public = draft.public
    if to in abilities.toka_steps(public, faction, origin) and to not in steps.free_steps(public, faction, origin):
        draft.change_move(toka_used=True)
    draft.public = shifted(draft.public, faction, unit, origin, to)
