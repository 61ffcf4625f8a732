"""Shifting units and their loads from hex to hex, whichever rule has decided that they go."""

from rules.core.board import BASE, Hex
from rules.core.factions import Faction
from rules.standard import events, gains
from rules.standard.draft import Draft
from rules.standard.orders import Load
from rules.standard.state import Force
from rules.standard.terms import Unit

_ONE = {Unit.WORKER: Force(workers=1), Unit.MECH: Force(mechs=1), Unit.CHARACTER: Force(character=True)}


def shifted(places: tuple[Hex, ...], origin: Hex, to: Hex, number: int) -> tuple[Hex, ...]:
    """Copy the sorted places of some pieces, with so many of those on `origin` now on `to`."""
    if not number:
        return places
    first = places.index(origin)
    return tuple(sorted(places[:first] + places[first + number :] + (to,) * number))


def shift(draft: Draft, faction: Faction, origin: Hex, to: Hex, force: Force) -> None:
    player = draft.player(faction)
    changes: dict[str, object] = {"character": to} if force.character else {}
    if force.workers:
        changes["workers"] = shifted(player.workers, origin, to, force.workers)
    if force.mechs:
        changes["mechs"] = shifted(player.mechs, origin, to, force.mechs)
    draft.change_faction(faction, **changes)


def carry(draft: Draft, faction: Faction, unit: Unit, origin: Hex, to: Hex, load: Load) -> None:
    """Shift one unit, with what it carries."""
    shift(draft, faction, origin, to, Force(load.workers, mechs=1) if load.workers else _ONE[unit])
    for resource, number in load.resources:
        draft.add_resources(origin, resource, -number)
        draft.add_resources(to, resource, number)


def send_workers_home(draft: Draft, faction: Faction, place: Hex, by: Faction, *, costly: bool) -> None:
    """Send a faction's workers on a territory to its base. If `costly`, each costs `by` 1 popularity."""
    if workers := draft.player(faction).workers.count(place):
        shift(draft, faction, place, BASE[faction], Force(workers))
        lost = gains.lose_popularity(draft, by, workers * costly)
        draft.tell(events.WorkersSentHome(faction, place, workers, by, lost))
        if by is draft.public.turn:
            draft.change(sent_worker_home=True)
