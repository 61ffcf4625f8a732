"""Where a sketched unit can get to in one move. It leaves out wayfare, and burrowing to or from a mine."""

from bot.computer.standard.model.forces import Forces
from rules.core.board import ACROSS_RIVER, FACTORY, LAKES, TUNNELS, Hex, Terrain, territories_of
from rules.core.factions import Ability
from rules.standard.terms import Unit

_MOUNTAINS, _VILLAGES = territories_of(Terrain.MOUNTAIN), territories_of(Terrain.VILLAGE)


class Reach:
    """The routes of some forces, with the links that their pieces add. `toka` is whether it is still unused."""

    def __init__(self, forces: Forces, *, toka: bool) -> None:
        routes, estate, abilities = forces.routes, forces.estate, forces.routes.abilities
        self._routes, self._around, self._toka = routes, forces.around, toka and routes.toka
        self._stops = forces.around.blocked | forces.around.finds
        self._tunnels = tuple(sorted(TUNNELS | {estate.mine})) if estate.mine else ()
        self._linked: tuple[Hex, ...] = ()  # each leads to all the others
        self._beacons: tuple[Hex, ...] = ()  # every hex leads to these
        if Ability.UNDERPASS in abilities:
            self._linked = tuple(sorted(TUNNELS.union(self._tunnels, forces.held & _MOUNTAINS)))
        elif Ability.TOWNSHIP in abilities:
            self._linked = (FACTORY, *sorted(forces.held & _VILLAGES))
        elif Ability.RALLY in abilities:
            self._beacons = (*estate.flags, *[place for place in forces.stacks if place in forces.held])
        elif Ability.SHINOBI in abilities:
            self._beacons = estate.traps

    def destinations(self, unit: Unit, origin: Hex, steps: int) -> dict[Hex, Hex]:
        """Find where a unit can get to, and by which first step."""
        step = self._walk if unit is Unit.WORKER else self._step
        found = {to: to for to in step(origin)}
        if self._toka and unit is not Unit.WORKER:
            found.update((to, to) for to in sorted(ACROSS_RIVER[origin]))
        frontier = list(found)
        for _ in range(steps - 1):
            reached = []
            for place in frontier:
                if place not in self._stops and not (unit is Unit.CHARACTER and place in self._around.encounters):
                    for to in step(place):
                        if to not in found:
                            found[to] = found[place]
                            reached.append(to)
            frontier = reached
        found.pop(origin, None)
        return found

    def needs_toka(self, origin: Hex, to: Hex) -> bool:
        return self._toka and to not in self._step(origin)

    def _step(self, origin: Hex) -> tuple[Hex, ...]:
        ways = self._routes.fighter[origin] + self._beacons
        if origin in self._linked:
            ways += self._linked
        return ways + self._tunnels if origin in self._tunnels else ways

    def _walk(self, origin: Hex) -> tuple[Hex, ...]:
        ways, blocked = self._routes.worker[origin], self._around.blocked
        if origin in self._tunnels and origin not in LAKES:
            ways += self._tunnels
        return ways if blocked.isdisjoint(ways) else tuple(to for to in ways if to not in blocked)
