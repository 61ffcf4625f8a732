"""The steps and distances that a faction's mech abilities give, wherever the pieces stand."""

from functools import cache
from typing import NamedTuple

from rules.core import steps
from rules.core.board import ACROSS_RIVER, COORDINATES, ENCOUNTERS, FACTORY, LAKES, Hex
from rules.core.factions import Ability, Faction
from rules.core.position.state import FactionState
from rules.standard.components import FACTION_ABILITY
from rules.standard.terms import FactionAbility

FAR = 6
"""No distance is counted past this many steps."""


class Vicinity(NamedTuple):
    """What a fighter could walk to from one hex, if nobody stood in its way."""

    encounters: tuple[Hex, ...]  # the nearest first
    distances: bytes  # to each of those
    factory: int
    in_reach: tuple[Hex, ...]  # of one Move action


class _Alone(NamedTuple):
    """Stands in for a position, for the abilities that read none."""

    factions: dict[Faction, FactionState]


class Routes:
    """The ways across the board for one faction with one set of abilities. Get one from `routes`."""

    def __init__(self, faction: Faction, abilities: tuple[Ability, ...]) -> None:
        self.faction, self.abilities = faction, abilities
        self.own = FactionState(abilities=abilities)
        self.pace, self.toka = steps.pace(self.own), Ability.TOKA in abilities
        fixed = FactionState(abilities=tuple(one for one in abilities if one not in steps.READS_THE_POSITION))
        board = _Alone({faction: fixed})
        self.fighter = {
            place: tuple(sorted(steps.free_steps(board, faction, place)))  # type: ignore[arg-type]
            for place in COORDINATES
        }
        self.worker = _worker_steps(swims=FACTION_ABILITY[faction] is FactionAbility.SWIM)
        self._vicinities: dict[Hex, Vicinity] = {}

    def vicinity(self, origin: Hex) -> Vicinity:
        return self._vicinities.get(origin) or self._vicinities.setdefault(origin, self._survey(origin))

    def _survey(self, origin: Hex) -> Vicinity:
        distances, frontier = {origin: 0}, [origin]
        for distance in range(1, FAR):
            onward = {to for place in frontier for to in self.fighter[place]}
            if self.toka:
                onward.update(*[ACROSS_RIVER[place] for place in frontier])
            frontier = sorted(onward - distances.keys())
            distances.update(dict.fromkeys(frontier, distance))
        encounters = tuple(place for place in distances if place in ENCOUNTERS)
        in_reach = tuple(place for place, distance in distances.items() if 0 < distance <= self.pace)
        return Vicinity(
            encounters, bytes(map(distances.__getitem__, encounters)), distances.get(FACTORY, FAR), in_reach
        )


@cache
def routes(faction: Faction, abilities: tuple[Ability, ...]) -> Routes:
    """Find the routes for a sorted tuple of abilities."""
    return Routes(faction, abilities)


@cache
def _worker_steps(*, swims: bool) -> dict[Hex, tuple[Hex, ...]]:
    nobody = FactionState()
    found = {place: steps.plain_steps(nobody, place) for place in COORDINATES}
    return {
        place: () if place in LAKES else tuple(sorted(ways | ACROSS_RIVER[place] if swims else ways))
        for place, ways in found.items()
    }
