"""Where one step leads, with and without mech abilities (rules 4.1 and 4.7, S5.1 and S5.2)."""

from collections.abc import Callable, Iterable, Mapping

from rules.core.board import (
    ACROSS_RIVER,
    BASE,
    FACTORY,
    LAKES,
    NEIGHBOURS,
    OVERLAND,
    TERRAIN,
    TUNNELS,
    Hex,
    Terrain,
    territories_of,
)
from rules.core.factions import Ability, Faction
from rules.core.phrases import either
from rules.core.position.limits import LARGE_GAME
from rules.core.position.state import FactionState, Position

CROSSINGS = frozenset({Ability.RIVERWALK, Ability.BURROW, Ability.TOKA})
"""The abilities that cross a river."""

READS_THE_POSITION = frozenset({Ability.TOWNSHIP, Ability.UNDERPASS, Ability.WAYFARE})
"""The abilities whose steps depend on where units stand."""

RIVERWALK: Mapping[Faction, tuple[Terrain, ...]] = {
    Faction.NORDIC: (Terrain.FOREST, Terrain.MOUNTAIN),
    Faction.RUSVIET: (Terrain.FARM, Terrain.VILLAGE),
    Faction.CRIMEA: (Terrain.FARM, Terrain.TUNDRA),
    Faction.SAXONY: (Terrain.FOREST, Terrain.MOUNTAIN),
    Faction.POLANIA: (Terrain.VILLAGE, Terrain.MOUNTAIN),
}
_FARMS = territories_of(Terrain.FARM)
_MOUNTAINS = territories_of(Terrain.MOUNTAIN)
_VILLAGES = territories_of(Terrain.VILLAGE)


def tunnels(own: FactionState) -> frozenset[Hex]:
    """List a faction's tunnels, of which its own mine is one."""
    mine = own.mine
    return TUNNELS if mine is None else TUNNELS | {mine}


def plain_steps(own: FactionState, origin: Hex) -> frozenset[Hex]:
    """List the steps that need no ability: overland, or through a tunnel."""
    linked = tunnels(own)
    return OVERLAND[origin] | (linked - {origin}) if origin in linked else OVERLAND[origin]


def free_steps(public: Position, faction: Faction, origin: Hex) -> set[Hex]:
    """List the steps of a mech or the character that use nothing up, as toka's does."""
    own = public.factions[faction]
    steps = set(plain_steps(own, origin))
    for ability in own.abilities:
        if way := _WAYS.get(ability):
            steps.update(way(public, faction, origin))
    steps.discard(origin)
    return steps


def toka_steps(own: FactionState, origin: Hex, *, used: bool) -> frozenset[Hex]:
    return ACROSS_RIVER[origin] if not used and Ability.TOKA in own.abilities else frozenset()


def pace(own: FactionState) -> int:
    """Count the steps that a mech or the character may take in a Move action."""
    return 2 if Ability.SPEED in own.abilities else 1


def river_limit(own: FactionState, faction: Faction, unit: str) -> str:
    """Say why a mech or the character cannot cross a certain river."""
    if Ability.RIVERWALK in own.abilities:
        return f"riverwalk takes this {unit} only into {either(RIVERWALK[faction])}"
    if Ability.BURROW in own.abilities:
        return f"burrow takes this {unit} only into or out of a tunnel or your mine"
    if Ability.TOKA in own.abilities:
        return "toka has already taken a unit across one in this turn"
    return f"this {unit} has no ability to cross one"


def _controlled(public: Position, faction: Faction, places: Iterable[Hex]) -> set[Hex]:
    return {place for place in places if public.control.get(place) is faction}


def _linked(origin: Hex, places: frozenset[Hex] | set[Hex]) -> Iterable[Hex]:
    return places if origin in places else ()


def _riverwalk(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return [place for place in ACROSS_RIVER[origin] if TERRAIN[place] in RIVERWALK[faction]]


def _onto_lakes(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return NEIGHBOURS[origin] & LAKES


def _submerge(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return LAKES if origin in LAKES else NEIGHBOURS[origin] & LAKES


def _township(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return _linked(origin, {FACTORY} | _controlled(public, faction, _VILLAGES))


def _underpass(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return _linked(origin, tunnels(public.factions[faction]) | _controlled(public, faction, _MOUNTAINS))


def _wayfare(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    if len(public.factions) >= LARGE_GAME:
        return _FARMS - public.occupied
    return [base for owner, base in BASE.items() if owner is faction or owner not in public.factions]


def _burrow(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    burrows = tunnels(public.factions[faction])
    return ACROSS_RIVER[origin] if origin in burrows else ACROSS_RIVER[origin] & burrows


def _rally(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return public.factions[faction].rally_points


def _shinobi(public: Position, faction: Faction, origin: Hex) -> Iterable[Hex]:
    own = public.factions[faction]
    return (*own.traps, *own.sprung)


_WAYS: Mapping[Ability, Callable[[Position, Faction, Hex], Iterable[Hex]]] = {
    Ability.RIVERWALK: _riverwalk,
    Ability.SEAWORTHY: _onto_lakes,
    Ability.TOWNSHIP: _township,
    Ability.WAYFARE: _wayfare,
    Ability.UNDERPASS: _underpass,
    Ability.SUBMERGE: _submerge,
    Ability.BURROW: _burrow,
    Ability.RALLY: _rally,
    Ability.SUITON: _onto_lakes,
    Ability.SHINOBI: _shinobi,
}
