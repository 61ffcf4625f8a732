"""Putting divisions on the board, for deployment (rule 2.8) and Produce (rule 3.3) alike."""

from rules.core.board import LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import count, either
from rules.war.draft import Draft
from rules.war.orders import Placement
from rules.war.state import PublicView


def own_land(public: PublicView, faction: Faction) -> list[Hex]:
    return [place for place in public.territories(faction) if place not in LAKES]


def evenly(places: list[Hex], total: int) -> Placement:
    each, more = divmod(total, len(places))
    return tuple((place, each + (index < more)) for index, place in enumerate(places[:total]))


def check_placement(public: PublicView, faction: Faction, placement: Placement, total: int, rule: str) -> None:
    land = own_land(public, faction)
    named: set[Hex] = set()
    for place, divisions in placement:
        if place not in land:
            fault = f"{place} is a lake" if place in LAKES else f"{faction.label} does not control {place}"
            raise IllegalOrderError(f"{fault}; the divisions may go on {either(land)}", rule)
        if place in named:
            raise IllegalOrderError(f"{place} is named twice; give each territory once", rule)
        if divisions < 1:
            raise IllegalOrderError(f"{place} needs at least 1 division, or leave it out", rule)
        named.add(place)
    if (placed := sum(divisions for _, divisions in placement)) != total:
        raise IllegalOrderError(f"That places {count(placed, 'division')}, but exactly {total} must be placed", rule)


def put(draft: Draft, faction: Faction, placement: Placement) -> None:
    divisions = dict(draft.army(faction).divisions)
    for place, more in placement:
        divisions[place] = divisions.get(place, 0) + more
    draft.change_army(faction, divisions=divisions)
