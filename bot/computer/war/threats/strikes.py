"""The strongest force that a faction could bring onto a territory in one Move action."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.computer.war.moves import Loads, Plan, move_of
from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.factions import Faction, Unit
from rules.war.movement.routes import Route, Routes
from rules.war.placement import own_land
from rules.war.state import Force, PublicView

UNIT_WEIGHT = {Unit.CORPS: 0, Unit.AIRSHIP: 0, Unit.CHARACTER: 2, Unit.MECH: 3}
"""What a unit adds to a battle by itself, in divisions."""


class Strike(NamedTuple):
    """Some moves, the divisions that they leave on the board and in the deployment pool, and what they bring."""

    routes: tuple[Route, ...]
    divisions: Mapping[Hex, int]
    pool: int
    weight: int = 0
    loads: tuple[Loads, ...] = ()  # for each route


class Reach:
    """What one faction could do with a Move action of so many units. A hidden deployment goes wherever it helps."""

    def __init__(self, public: PublicView, faction: Faction, allowance: int, *, exact: bool = False) -> None:
        self._public, self._faction, self._allowance = public, faction, allowance
        self._army = public.armies[faction]
        self._routes = Routes(public, faction, exact=exact)
        self._land = set(own_land(public, faction))
        self._ungarrisoned = LAKES.union(self._army.structures.values())
        self._start = Strike((), self._army.divisions, self._army.deployment_pool)

    def strike(self, target: Hex) -> tuple[Force, bool]:
        """Give the strongest force, with the units already there, and whether the airship comes too."""
        best, routes = self._strongest(target), self._routes.to(target)
        units, there = [route.unit for route in best.routes if route.to == target], self._army.force(target)
        mechs, character = there.mechs + units.count(Unit.MECH), there.character or Unit.CHARACTER in units
        airship = Unit.AIRSHIP in units or (
            len(best.routes) < self._allowance
            and all(route.unit is not Unit.AIRSHIP for route in best.routes)
            and any(route.unit is Unit.AIRSHIP for route in routes)
        )
        return Force(best.divisions.get(target, 0), mechs, character), airship

    def routes(self, target: Hex) -> tuple[Route, ...]:
        """List the routes of the units that bring the strongest force."""
        return self._strongest(target).routes

    def plan(self, target: Hex) -> Plan:
        """List the moves that bring the strongest force."""
        strike, moves = self._strongest(target), []
        for route, loads in zip(strike.routes, strike.loads, strict=True):
            set_down = sum(load for _, load in loads) + self._army.aboard * (route.unit is Unit.AIRSHIP)
            moves.append(move_of(route.unit, route.path, loads, set_down, toka=route.toka))
        return tuple(moves)

    def _strongest(self, target: Hex) -> Strike:
        routes, openings = self._routes.to(target), [self._start]
        if self._allowance > 1 and (relays := list(self._relays(target, routes))):
            openings.append(max(relays, key=lambda relay: relay.weight))
        return max((self._completed(opening, target, routes) for opening in openings), key=lambda one: one.weight)

    def _completed(self, strike: Strike, target: Hex, routes: list[Route]) -> Strike:
        while len(strike.routes) < self._allowance:
            longer = [self._extended(strike, route, target) for route in routes if self._is_open(strike, route, target)]
            best = max(longer, key=lambda one: one.weight, default=strike)
            if best.weight == strike.weight:
                break
            strike = best
        return strike

    def _relays(self, target: Hex, routes: list[Route]) -> Iterator[Strike]:
        """Yield the pairs of moves in which one unit sets divisions down and another takes them on."""
        sources = {place for route in routes if route.room for place in route.sources}
        for stage in sorted(sources.difference(LAKES, BASE_OWNER, [target])):
            if self._public.enemy_on(stage, self._faction):
                continue
            for feed in self._feeds(stage, target):
                for route in routes:
                    if route.room and stage in route.sources and self._is_open(feed, route, target):
                        yield self._extended(feed, route, target)

    def _feeds(self, stage: Hex, target: Hex) -> list[Strike]:
        """Find, for each kind of unit, the move that brings the most divisions to the stage."""
        best: dict[Unit, Strike] = {}
        for route in self._routes.to(stage):
            if (route.room or route.unit is Unit.AIRSHIP) and self._is_open(self._start, route, target):
                feed = self._extended(self._start, route, target)
                if feed.divisions[stage] > best.get(route.unit, self._start).divisions.get(stage, 0):
                    best[route.unit] = feed
        return list(best.values())

    def _is_open(self, strike: Strike, route: Route, target: Hex) -> bool:
        if route.unit is Unit.CORPS:
            stocked = strike.pool or strike.divisions.get(route.origin, 0) > (route.origin not in self._ungarrisoned)
            return bool(stocked) and all(one.unit is not Unit.CORPS or one.to != route.origin for one in strike.routes)
        alike = [taken for taken in strike.routes if taken.unit is route.unit]
        if (route.toka and any(taken.toka for taken in strike.routes)) or (route.unit is not Unit.MECH and alike):
            return False
        if route.unit is Unit.AIRSHIP:
            return True
        ready = self._army.mechs.count(route.origin) if route.unit is Unit.MECH else 1
        return route.origin != target and sum(taken.origin == route.origin for taken in alike) < ready

    def _extended(self, strike: Strike, route: Route, target: Hex) -> Strike:
        divisions, pool, load, loads = dict(strike.divisions), strike.pool, 0, []
        for place in route.sources:
            if place not in (target, route.to):
                present, garrison = divisions.get(place, 0), place not in self._ungarrisoned
                deployed = max(0, min(pool, route.room - load + garrison - present)) if place in self._land else 0
                taken = max(0, min(route.room - load, present + deployed - garrison))
                divisions[place], pool, load = present + deployed - taken, pool - deployed, load + taken
                if taken:
                    loads.append((place, taken))
        load += self._army.aboard if route.unit is Unit.AIRSHIP else 0
        divisions[route.to] = divisions.get(route.to, 0) + load
        added = load + UNIT_WEIGHT[route.unit] if route.to == target else 0
        return Strike((*strike.routes, route), divisions, pool, strike.weight + added, (*strike.loads, tuple(loads)))
