"""Rule 7.1: razing."""

from functools import partial

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Structure
from rules.core.tree import Node, Topic, pick
from rules.war.draft import Draft
from rules.war.events import Razed
from rules.war.movement.action import battles_left
from rules.war.orders import Raze
from rules.war.state import PublicView
from rules.war.views import SeatView


def _enemy_structures(public: PublicView, faction: Faction) -> dict[Hex, tuple[Faction, Structure]]:
    """Find the enemy structures, each with its owner."""
    return {
        place: (enemy, structure)
        for enemy, army in public.armies.items()
        if enemy is not faction
        for structure, place in army.structures.items()
    }


def raze_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    return battles_left("Nothing is razed", public.contested, "7.1")


def raze_choices(view: SeatView) -> Node | None:
    own = view.army
    built = {place for army in view.public.armies.values() if army is not own for place in army.structures.values()}
    return pick(Topic.TERRITORY, sorted(built.intersection(own.divisions)), partial(Raze, view.faction))


def raze(draft: Draft, order: Raze) -> None:
    found = _enemy_structures(draft.public, order.faction).get(order.territory)
    if found is None:
        raise IllegalOrderError(f"There is no enemy structure on {order.territory}", "7.1")
    if order.territory not in draft.army(order.faction).divisions:
        raise IllegalOrderError(f"Only divisions raze, and {order.faction.label} has none on {order.territory}", "7.1")
    owner, razed = found
    standing = {structure: place for structure, place in draft.army(owner).structures.items() if structure is not razed}
    draft.change_army(owner, structures=standing)
    draft.change_move(halted=True)
    draft.tell(Razed(order.faction, order.territory, owner, razed))
