"""Where each of a faction's units could go in one move, listed by destination.

The choice tree answers "where can this unit go"; looking ahead asks "what can get there", for any faction.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from rules.core.board import BASE_OWNER, LAKES, LAND, NEIGHBOURS, Hex
from rules.core.factions import Ability, Faction, Unit
from rules.core.position.limits import AIRSHIP_CAPACITY, DIVISIONS, MECH_CAPACITY
from rules.core.steps import READS_THE_POSITION, free_steps, pace, plain_steps
from rules.war import truces
from rules.war.movement import steps
from rules.war.movement.corps import spare
from rules.war.movement.mechs import shifted, unmoved_mechs
from rules.war.state import Army, PublicView

Path: TypeAlias = tuple[Hex, ...]


class Route(NamedTuple):
    """One unit's move. It takes up to `room` divisions from its `sources`, and ends on `to`."""

    unit: Unit
    origin: Hex
    to: Hex
    path: Path
    sources: tuple[Hex, ...]
    room: int
    toka: bool = False


class Walk(NamedTuple):
    """A first step of a mech or the character, and where a second could lead."""

    unit: Unit
    origin: Hex
    first: Hex
    onward: frozenset[Hex]
    toka: bool


class Routes:
    """The routes that no truce bars, of the units that have yet to move. Battles under way are taken to be over.

    A second step is judged on the board as it was before the first, unless `exact` is set, which is slower. The two
    differ where the first step takes a village for township or a mountain for underpass, or leaves a farm for wayfare.
    """

    def __init__(self, public: PublicView, faction: Faction, *, exact: bool = False) -> None:
        self._exact = exact and not READS_THE_POSITION.isdisjoint(public.armies[faction].abilities)
        self._public, self._faction, self._army = public, faction, public.armies[faction]
        self.barred = truces.barred(public, faction)
        self._foes = frozenset().union(*[army.ground for one, army in public.armies.items() if one is not faction])
        self._held = self._army.ground.union(self._army.structures.values())
        self._steps: dict[Hex, frozenset[Hex]] = {}
        self._found: dict[Hex, list[Route]] = {}
        self.walks = list(self._walks())
        airship = None if public.move and public.move.has_moved(Unit.AIRSHIP) else self._army.airship
        self.flights = flight_paths(airship, public.house_rules.airship_range) if airship else {}

    def to(self, end: Hex) -> list[Route]:
        if end not in self._found:
            found = () if end in self.barred else (*self._marches(end), *self._walks_to(end), *self._drops(end))
            self._found[end] = list(found)
        return self._found[end]

    def _marches(self, end: Hex) -> list[Route]:
        """List marches, also from land with no division: a carrier may set some down there first (rule 4.3)."""
        return [
            Route(Unit.CORPS, origin, end, (origin, end), (origin,), DIVISIONS)
            for origin in (sorted(plain_steps(self._army, end)) if end in LAND else ())
            if origin in self._army.ground or origin not in self._foes
        ]

    def _walks_to(self, end: Hex) -> Iterator[Route]:
        for unit, origin, first, onward, toka in self.walks:
            if first == end:
                yield Route(unit, origin, end, (origin, end), (origin,), MECH_CAPACITY * (unit is Unit.MECH), toka)
            elif end in onward:
                room = MECH_CAPACITY * (unit is Unit.MECH and first not in BASE_OWNER)
                yield Route(unit, origin, end, (origin, first, end), (origin, first), room)

    def _drops(self, end: Hex) -> list[Route]:
        paths = () if end in LAKES else self.flights.get(end, ())
        ways = {tuple(sorted(self._held.intersection(path))): path for path in reversed(paths)}
        room = AIRSHIP_CAPACITY - self._army.aboard
        return [Route(Unit.AIRSHIP, path[0], end, path, sources, room) for sources, path in ways.items()]

    def _walks(self) -> Iterator[Walk]:
        public, faction, army = self._public, self._faction, self._army
        walkers = [(Unit.MECH, origin) for origin in unmoved_mechs(public, faction)]
        if army.character and not (public.move and public.move.has_moved(Unit.CHARACTER)):
            walkers.append((Unit.CHARACTER, army.character))
        speed, toka = pace(army) > 1, Ability.TOKA in army.abilities
        for unit, origin in walkers:
            free = free_steps(public, faction, origin) if toka else None
            for first in sorted(self._reach(origin)):
                onward = self._reach(first) if speed and not steps.obstacle(public, faction, first) else frozenset()
                if onward and self._exact:
                    midway = shifted(public, faction, unit, origin, first)
                    onward = steps.reach(midway, faction, unit, first) - self.barred
                yield Walk(unit, origin, first, onward, free is not None and first not in free)

    def _reach(self, origin: Hex) -> frozenset[Hex]:
        if origin not in self._steps:
            self._steps[origin] = steps.reach(self._public, self._faction, Unit.MECH, origin) - self.barred
        return self._steps[origin]


def brings_a_unit(army: Army, route: Route) -> bool:
    """Say whether a route would put a ground unit down. A hidden deployment may be on any of the army's land."""
    if route.unit in (Unit.MECH, Unit.CHARACTER) or (route.unit is Unit.AIRSHIP and army.aboard):
        return True
    return any(spare(army, place) or (army.deployment_pool and place in army.ground) for place in route.sources)


@cache
def flight_paths(origin: Hex, limit: int) -> Mapping[Hex, list[Path]]:
    """Group an airship's paths by where they end, the shortest first."""
    paths: list[Path] = [(origin,)]
    for path in paths:
        if len(path) <= limit:
            paths.extend((*path, to) for to in sorted(NEIGHBOURS[path[-1]]))
    by_end = defaultdict(list)
    for path in paths:
        if path[-1] not in BASE_OWNER:
            by_end[path[-1]].append(path)
    return dict(by_end)
