"""Producing: the top action (rules S3.3 and S3.4), and that of Factory card 1 (S8.2)."""

from collections.abc import Mapping

from rules.core.board import BASE_OWNER, FACTORY, LAKES, TERRAIN, Hex, Terrain
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Structure
from rules.core.phrases import count, either
from rules.core.tree import Node, Pick
from rules.standard import gains, mat
from rules.standard.actions import top
from rules.standard.draft import Draft
from rules.standard.events import Cause
from rules.standard.orders import Produce
from rules.standard.state import PublicView
from rules.standard.terms import Benefit, Column, Resource, Slot, Topic
from rules.standard.views import SeatView

YIELDS: Mapping[Terrain, Resource] = {
    Terrain.FARM: Resource.FOOD,
    Terrain.FOREST: Resource.WOOD,
    Terrain.MOUNTAIN: Resource.METAL,
    Terrain.TUNDRA: Resource.OIL,
}
"""What each terrain makes. A village makes workers."""

_BARREN = LAKES | {FACTORY}


def producers(public: PublicView, faction: Faction, *, with_mill: bool = True) -> dict[Hex, int]:
    """Count the producers on each territory that the faction may name."""
    player = public.factions[faction]
    found = {place: player.workers.count(place) for place in player.workplaces if place not in _BARREN}
    mill = player.structures.get(Structure.MILL)
    if with_mill and mill and mill not in _BARREN and public.controls(faction, mill):
        found[mill] = found.get(mill, 0) + 1
    return found


def terms(public: PublicView) -> tuple[dict[Hex, int], int, Hex | None]:
    """Find the producers, the most territories that may be named, and the one that may be named on top."""
    if public.owed:
        return producers(public, public.turn, with_mill=False), public.owed.benefits[Benefit.PRODUCE], None
    player = public.player
    return producers(public, public.turn), mat.slot_value(player, Slot.PRODUCE), player.structures.get(Structure.MILL)


def can_produce(view: SeatView) -> bool:
    return view.public.owed is not None or (top.can_afford(view) and bool(producers(view.public, view.faction)))


def produce_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    if public.owed:
        return None
    if not producers(public, faction):
        return IllegalOrderError("You have no worker or mill on a territory that produces", "S3.3")
    return top.cost_bar(Column.PRODUCE, public, faction)


def produce_choices(view: SeatView) -> Node:
    available, limit, mill = terms(view.public)

    def more(named: tuple[tuple[Hex, int | None], ...]) -> Node:
        def how_many(place: Hex | None) -> Node:
            if place is None:
                return Produce(view.faction, named)
            counts = (None, *range(available[place] - 1, 0, -1))
            return Pick(Topic.PRODUCERS, counts, lambda used: more((*named, (place, used))), place)

        taken = dict(named)
        full = len(taken) - (mill in taken) >= limit
        left = [place for place in available if place not in taken and (not full or place == mill)]
        return Pick(Topic.PRODUCE_ON, [*left, None] if named else left, how_many) if left else how_many(None)

    return more(())


def produce(draft: Draft, order: Produce) -> None:
    by_card, (available, limit, mill) = draft.public.owed is not None, terms(draft.public)
    if by_card:
        draft.settle(Benefit.PRODUCE)
    else:
        top.begin(draft, order.faction, Column.PRODUCE)
    _check_count([place for place, _ in order.territories], limit, mill, "S8.2" if by_card else "S3.3")
    cause = Cause.FACTORY_CARD if by_card else Cause.PRODUCE
    for place, used in order.territories:
        if place not in available:
            reason, rule = _why_not(draft.public, place, by_card=by_card)
            raise IllegalOrderError(f"{reason}; you can produce on {either(available)}", rule)
        if used is not None and not 1 <= used <= available[place]:
            held = count(available[place], "producer")
            raise IllegalOrderError(f"You have {held} on {place} and use at least 1, so you cannot use {used}", "S3.4")
        if resource := YIELDS.get(TERRAIN[place]):
            gains.gain_resources(draft, order.faction, place, resource, used or available[place], cause)
        else:
            gains.gain_workers(draft, order.faction, place, used or available[place], cause)


def _check_count(places: list[Hex], limit: int, mill: Hex | None, rule: str) -> None:
    if not places:
        raise IllegalOrderError("Name at least one territory", rule)
    if len(set(places)) < len(places):
        raise IllegalOrderError(f"{max(places, key=places.count)} is named twice; name each territory once", rule)
    if len(places) - (mill in places) > limit:
        beside = f" beside your mill's, {mill}" if mill else ""
        raise IllegalOrderError(f"You may name at most {limit} territories{beside}", rule)


def _why_not(public: PublicView, place: Hex, *, by_card: bool) -> tuple[str, str]:
    if place in BASE_OWNER:
        return f"{place} is a base, not a territory", "S3.3"
    if place in _BARREN:
        return f"{place} is {'a lake' if place in LAKES else 'the Factory'}, which produces nothing", "S3.4"
    if place != public.player.structures.get(Structure.MILL):
        return f"You have no worker on {place}", "S3.3"
    if by_card:
        return "The mill is no producer for a Factory card", "S8.2"
    return f"{public.control[place].label} controls your mill's territory, {place}", "S3.3"
