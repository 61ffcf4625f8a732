"""Rule 4.3: a corps marches."""

from functools import partial

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Unit
from rules.core.tree import Node, Pick, Topic, pick
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Moved
from rules.war.movement import action, garrison, steps
from rules.war.orders import March, Stop
from rules.war.state import Arrival, PublicView, added
from rules.war.views import SeatView


def _fresh(public: PublicView, faction: Faction, place: Hex) -> int:
    return public.armies[faction].divisions.get(place, 0) - garrison.marched(public, place)


def _largest(view: SeatView, origin: Hex) -> int:
    spare = garrison.spare(view.public.armies[view.faction], origin)
    return spare and min(spare, _fresh(view.public, view.faction, origin))


def _can_march_from(view: SeatView, origin: Hex) -> bool:
    return _largest(view, origin) > 0 and steps.can_step(view.public, view.faction, Unit.CORPS, origin)


def can_march(view: SeatView) -> bool:
    return any(_can_march_from(view, origin) for origin in view.army.divisions)


def march_choices(view: SeatView) -> Node | None:
    def size(origin: Hex, to: Hex) -> Node:
        sizes = range(1, _largest(view, origin) + 1)
        return Pick(Topic.DIVISIONS, sizes, lambda size: March(view.faction, size, origin, to), to)

    def destination(origin: Hex) -> Node:
        return Pick(Topic.STEP, steps.open_steps(view.public, view.faction, Unit.CORPS, origin), partial(size, origin))

    origins = [origin for origin in sorted(view.army.divisions) if _can_march_from(view, origin)]
    return pick(Topic.ORIGIN, origins, destination)


def march(draft: Draft, order: March) -> None:
    faction, size, origin, to = order.faction, order.divisions, order.origin, order.to
    garrison.check_leaving(draft.public, faction, origin, size, "4.3")
    if size > (fresh := _fresh(draft.public, faction, origin)):
        reason = f"Divisions march once in a turn, and {fresh or 'none'} of those on {origin} can still march"
        raise IllegalOrderError(reason, "4.3")
    steps.check_step(draft.public, faction, Unit.CORPS, origin, to)
    draft.tell(Moved(faction, Unit.CORPS, (Stop(origin, size), Stop(to))))
    truces.trespass(draft, faction, to, "step onto")
    draft.change_army(faction, divisions=added(added(draft.army(faction).divisions, origin, -size), to, size))
    draft.change_move(marched=added(draft.move.marched, to, size))
    action.count_moved(draft, Unit.CORPS, to)
    action.arrive(draft, faction, Arrival(Unit.CORPS, origin, to, size))
