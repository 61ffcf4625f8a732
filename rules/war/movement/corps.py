"""Rules 4.3 and 4.4: a corps marches, and a garrison stays."""

from collections.abc import Iterator
from functools import partial

from rules.core.board import LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Unit
from rules.core.phrases import count
from rules.core.position.frozen import added, evolve
from rules.core.position.limits import MECH_CAPACITY
from rules.core.tree import Node, Pick, Topic, pick
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Moved
from rules.war.movement import action, steps
from rules.war.movement.steps import check_uncontested
from rules.war.orders import March, stop_at
from rules.war.state import Army, Arrival, PublicView
from rules.war.views import SeatView

# Rules 4.4 to 4.6: how many divisions may leave a territory, and which ones go.


def spare(army: Army, place: Hex) -> int:
    """Rule 4.4: count the divisions that may leave. One stays, unless there is an own structure or it is a lake."""
    present = army.divisions.get(place, 0)
    return present if not present or place in LAKES or place in army.structures.values() else present - 1


def must_carry(army: Army, place: Hex) -> int:
    """Rule 4.6: count the divisions that a mech must take off a lake, since the other mechs cannot hold them."""
    if place not in LAKES:
        return 0
    return max(0, army.divisions.get(place, 0) - MECH_CAPACITY * (army.mechs.count(place) - 1))


def marched(public: PublicView, place: Hex) -> int:
    return public.move.marched.get(place, 0) if public.move else 0


def check_leaving(public: PublicView, faction: Faction, place: Hex, leaving: int, rule: str) -> None:
    army = public.armies[faction]
    present = army.divisions.get(place, 0)
    if leaving < 1:
        raise IllegalOrderError("A count of divisions is at least 1", rule)
    if leaving > present:
        raise IllegalOrderError(f"{faction.label} has {count(present, 'division')} on {place}, not {leaving}", rule)
    check_uncontested(public, place)
    if leaving > (free := spare(army, place)):
        allowed = f"at most {free} may leave" if free else "the only one there cannot leave"
        raise IllegalOrderError(f"One division must stay on {place} as its garrison, so {allowed}", "4.4")


def lift(public: PublicView, faction: Faction, place: Hex, load: int) -> tuple[PublicView, int]:
    """Take a load off the board, those that have marched first (rule 4.5). Also returns how many of it have."""
    if not load:
        return public, 0
    weary = min(load, marched(public, place))
    if weary and public.move:
        public = evolve(public, {"move": evolve(public.move, {"marched": added(public.move.marched, place, -weary)})})
    return public.with_army(faction, divisions=added(public.armies[faction].divisions, place, -load)), weary


# Rule 4.3: a corps marches.


def _fresh(public: PublicView, faction: Faction, place: Hex) -> int:
    return public.armies[faction].divisions.get(place, 0) - marched(public, place)


def _largest(view: SeatView, origin: Hex) -> int:
    may_leave = spare(view.public.armies[view.faction], origin)
    return may_leave and min(may_leave, _fresh(view.public, view.faction, origin))


def _origins(view: SeatView) -> Iterator[Hex]:
    """Yield each territory from which a corps can march."""
    public, faction, army = view.public, view.faction, view.army
    for origin in army.divisions:
        if (
            spare(army, origin)
            and _fresh(public, faction, origin) > 0
            and steps.can_step(public, faction, Unit.CORPS, origin)
        ):
            yield origin


def can_march(view: SeatView) -> bool:
    return next(_origins(view), None) is not None


def march_choices(view: SeatView) -> Node | None:
    def size(origin: Hex, to: Hex) -> Node:
        sizes = range(1, _largest(view, origin) + 1)
        return Pick(Topic.DIVISIONS, sizes, lambda size: March(view.faction, size, origin, to), to)

    def destination(origin: Hex) -> Node:
        return Pick(Topic.STEP, steps.open_steps(view.public, view.faction, Unit.CORPS, origin), partial(size, origin))

    return pick(Topic.ORIGIN, sorted(_origins(view)), destination)


def march(draft: Draft, order: March) -> None:
    faction, size, origin, to = order.faction, order.divisions, order.origin, order.to
    check_leaving(draft.public, faction, origin, size, "4.3")
    if size > (fresh := _fresh(draft.public, faction, origin)):
        reason = f"Divisions march once in a turn, and {fresh or 'none'} of those on {origin} can still march"
        raise IllegalOrderError(reason, "4.3")
    steps.check_step(draft.public, faction, Unit.CORPS, origin, to)
    draft.tell(Moved(faction, Unit.CORPS, (stop_at(origin, size), stop_at(to))))
    truces.trespass(draft, faction, to, "step onto")
    draft.change_army(faction, divisions=added(added(draft.army(faction).divisions, origin, -size), to, size))
    action.count_moved(draft, Unit.CORPS, to, marched=size)
    action.arrive(draft, faction, Arrival(Unit.CORPS, origin, to, size))
