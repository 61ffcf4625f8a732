"""Where each of a faction's units could go in one move, and where it could load on the way."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules import truces
from rules.board import BASE_OWNER, LAKES, LAND, NEIGHBOURS, Hex
from rules.factions import Faction, Unit
from rules.limits import AIRSHIP_CAPACITY, DIVISIONS, MECH_CAPACITY
from rules.movement import abilities, steps
from rules.state import PublicView


class Route(NamedTuple):
    """One unit's move. It takes up to `room` divisions from its `sources`, and ends on `to`."""

    unit: Unit
    origin: Hex
    sources: tuple[Hex, ...]
    room: int
    to: Hex
    toka: bool = False


def routes_by_end(public: PublicView, faction: Faction) -> dict[Hex, list[Route]]:
    """The routes that no truce bars, by where they end. Battles under way are taken to be over."""
    barred = truces.barred(public, faction)
    found = defaultdict(list)
    for route in (*_marches(public, faction), *_walks(public, faction, barred), *_flights(public, faction)):
        if route.to not in barred:
            found[route.to].append(route)
    return dict(found)


def needs_toka(public: PublicView, faction: Faction, origin: Hex, to: Hex) -> bool:
    return to in abilities.toka_steps(public, faction, origin) and to not in steps.free_steps(public, faction, origin)


def _marches(public: PublicView, faction: Faction) -> Iterator[Route]:
    """From land where it has no division, too: a carrier may set some down there first (rule 4.3)."""
    army = public.armies[faction]
    for origin in sorted(LAND):
        if origin in army.ground or public.enemy_on(origin, faction) is None:
            for to in steps.plain_steps(army, origin):
                yield Route(Unit.CORPS, origin, (origin,), DIVISIONS, to)


def _walks(public: PublicView, faction: Faction, barred: set[Hex]) -> Iterator[Route]:
    army = public.armies[faction]
    walkers = [(Unit.MECH, origin) for origin in sorted(set(army.mechs))]
    for unit, origin in walkers + ([(Unit.CHARACTER, army.character)] if army.character else []):
        room = MECH_CAPACITY if unit is Unit.MECH else 0
        for first in sorted(steps.reach(public, faction, unit, origin) - barred):
            yield Route(unit, origin, (origin,), room, first, needs_toka(public, faction, origin, first))
            if abilities.pace(army) > 1 and not steps.obstacle(public, faction, first):
                for second in steps.reach(public, faction, unit, first):
                    yield Route(unit, origin, (origin, first), 0 if first in BASE_OWNER else room, second)


def _flights(public: PublicView, faction: Faction) -> Iterator[Route]:
    army = public.armies[faction]
    if army.airship is None:
        return
    held = army.ground.union(army.structures.values())
    flights = newest = {(army.airship, held & {army.airship})}
    for _ in range(public.house_rules.airship_range):
        newest = {(to, passed | (held & {to})) for over, passed in newest for to in NEIGHBOURS[over]}
        flights = flights | newest
    for to, sources in sorted((to, tuple(sorted(passed))) for to, passed in flights if to not in LAKES):
        yield Route(Unit.AIRSHIP, army.airship, sources, AIRSHIP_CAPACITY - army.aboard, to)
