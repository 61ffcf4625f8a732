"""A faction's pieces on the map, with what they hold, produce and can reach."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.computer.standard.model.economy import RESOURCES
from bot.computer.standard.model.routes import FAR, Routes
from rules.core.board import BASE, BASE_OWNER, COORDINATES, FACTORY, LAKES, NEIGHBOURS, TERRAIN, Hex, Terrain, gates
from rules.core.factions import Ability
from rules.standard.actions.produce import YIELDS

VILLAGE, BARREN = len(RESOURCES), len(RESOURCES) + 1
_PRODUCTS = {terrain: RESOURCES.index(resource) for terrain, resource in YIELDS.items()} | {Terrain.VILLAGE: VILLAGE}

PRODUCT: Mapping[Hex, int] = {
    place: _PRODUCTS.get(TERRAIN[place], BARREN) if place in TERRAIN else BARREN for place in COORDINATES
}
"""What each hex makes: the index of a resource, `VILLAGE` for workers, or `BARREN`."""

SIZE: Mapping[Hex, int] = {place: 3 if place == FACTORY else int(place in TERRAIN) for place in COORDINATES}
"""How many territories each hex counts as in the score."""

_BASES = frozenset(BASE_OWNER)


class Estate(NamedTuple):
    """A faction's structures and tokens."""

    sites: tuple[Hex, ...]  # of its structures
    mill: Hex | None
    mine: Hex | None
    bonus: int  # the coins that the structures earn
    flags: tuple[Hex, ...]
    traps: tuple[Hex, ...]  # armed or sprung
    claims: frozenset[Hex]  # what it controls where nobody has a unit


class Around(NamedTuple):
    """What is left on the map of the others' units and of things to find."""

    blocked: frozenset[Hex]  # by any unit of another faction
    guarded: frozenset[Hex]  # by a fighter
    encounters: frozenset[Hex]
    finds: frozenset[Hex]  # resources to take, or an enemy's armed trap


class Forces:
    """Where a faction's pieces stand. Never change one: `moved` makes another."""

    __slots__ = (
        *("around", "character", "crews", "estate", "held", "mechs", "routes", "stacks", "territories", "workers"),
        *("judge", "prey", "worth"),
    )

    def __init__(
        self,
        routes: Routes,
        character: Hex,
        mechs: tuple[Hex, ...],
        workers: tuple[Hex, ...],
        estate: Estate,
        around: Around,
    ) -> None:
        self.routes, self.character, self.mechs, self.workers = routes, character, mechs, workers
        self.estate, self.around = estate, around
        self.held = held = estate.claims.union(workers, mechs, (character,)).difference(_BASES, around.blocked)
        self.territories = len(held) + 2 * (FACTORY in held)
        if estate.flags:
            self.territories += len(held.intersection(estate.flags).difference(gates(routes.faction, river_gate=False)))
        stacks: dict[Hex, int] = {}
        crews = [0] * (BARREN + 1)
        for place in workers:
            stacks[place] = stacks.get(place, 0) + 1
            crews[PRODUCT[place]] += 1
        if estate.mill in held:
            crews[PRODUCT[estate.mill]] += 1
        self.stacks = stacks  # the workers on each hex
        self.crews = crews  # the producers of each product, with the mill
        self.judge: object = None  # who priced it last
        self.worth, self.prey = 0.0, False  # and what that judge found

    def moved(self, character: Hex, mechs: tuple[Hex, ...], workers: tuple[Hex, ...]) -> "Forces":
        return Forces(self.routes, character, mechs, workers, self.estate, self.around)

    def with_workers(self, place: Hex, more: int) -> "Forces":
        return self.moved(self.character, self.mechs, self.workers + (place,) * more)

    def sent_home(self, places: frozenset[Hex]) -> "Forces":
        """Drive its units off all that an enemy holds: home, but fighters to a lake if seaworthy lets them flee."""
        base, flees = BASE[self.routes.faction], Ability.SEAWORTHY in self.routes.abilities
        lakes = LAKES - places if flees else frozenset()
        to = {place: min(NEIGHBOURS[place] & lakes, default=base) for place in places}
        mechs = tuple([to.get(place, place) for place in self.mechs])
        workers = tuple([base if place in places else place for place in self.workers])
        return self.moved(to.get(self.character, self.character), mechs, workers)

    def amid(self, around: Around) -> "Forces":
        return Forces(self.routes, self.character, self.mechs, self.workers, self.estate, around)

    def fighters_on(self, place: Hex) -> int:
        return self.mechs.count(place) + (self.character == place)

    def prospects(self, character: Hex) -> tuple[int, int, int]:
        """Count the steps from a hex to the two nearest other encounters that are left, and to the Factory."""
        vicinity, left, first = self.routes.vicinity(character), self.around.encounters, 0
        for place, distance in zip(vicinity.encounters, vicinity.distances, strict=True):
            if distance and place in left:
                if first:
                    return first, distance, vicinity.factory
                first = distance
        return first or FAR, FAR, vicinity.factory

    def sees_prey(self) -> bool:
        """Say whether an enemy's fighter is within one Move action."""
        guarded, vicinity = self.around.guarded, self.routes.vicinity
        return any(not guarded.isdisjoint(vicinity(place).in_reach) for place in {self.character, *self.mechs})
