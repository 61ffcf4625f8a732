"""The board: hexes, terrain, rivers, tunnels, bases and gates (rules 1.4 and 1.5)."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import TypeAlias

from rules.core.factions import Faction

Hex: TypeAlias = str
"""The name of a territory or a base, such as "E4"."""


class Terrain(StrEnum):
    """What covers a territory."""

    FACTORY = "factory"
    FARM = "farm"
    FOREST = "forest"
    LAKE = "lake"
    MOUNTAIN = "mountain"
    TUNDRA = "tundra"
    VILLAGE = "village"


# Pointy-top axial coordinates: the Factory is at 0,0, q grows east and r south.
_TERRITORIES = {
    "B2": (-1, -3, Terrain.MOUNTAIN),
    "B3": (0, -3, Terrain.FARM),
    "B4": (1, -3, Terrain.VILLAGE),
    "B5": (2, -3, Terrain.FOREST),
    "B6": (3, -3, Terrain.TUNDRA),
    "B7": (4, -3, Terrain.VILLAGE),
    "C1": (-2, -2, Terrain.LAKE),
    "C2": (-1, -2, Terrain.TUNDRA),
    "C3": (0, -2, Terrain.LAKE),
    "C4": (1, -2, Terrain.TUNDRA),
    "C5": (2, -2, Terrain.MOUNTAIN),
    "C6": (3, -2, Terrain.FARM),
    "C7": (4, -2, Terrain.FARM),
    "D2": (-2, -1, Terrain.FOREST),
    "D3": (-1, -1, Terrain.MOUNTAIN),
    "D4": (0, -1, Terrain.FOREST),
    "D5": (1, -1, Terrain.LAKE),
    "D6": (2, -1, Terrain.FOREST),
    "D7": (3, -1, Terrain.VILLAGE),
    "E1": (-3, 0, Terrain.FARM),
    "E2": (-2, 0, Terrain.VILLAGE),
    "E3": (-1, 0, Terrain.LAKE),
    "E4": (0, 0, Terrain.FACTORY),
    "E5": (1, 0, Terrain.MOUNTAIN),
    "E6": (2, 0, Terrain.TUNDRA),
    "E7": (3, 0, Terrain.MOUNTAIN),
    "F1": (-4, 1, Terrain.FOREST),
    "F2": (-3, 1, Terrain.FOREST),
    "F3": (-2, 1, Terrain.FARM),
    "F4": (-1, 1, Terrain.TUNDRA),
    "F5": (0, 1, Terrain.LAKE),
    "F6": (1, 1, Terrain.VILLAGE),
    "F7": (2, 1, Terrain.LAKE),
    "G1": (-4, 2, Terrain.MOUNTAIN),
    "G2": (-3, 2, Terrain.VILLAGE),
    "G3": (-2, 2, Terrain.VILLAGE),
    "G4": (-1, 2, Terrain.TUNDRA),
    "G5": (0, 2, Terrain.FOREST),
    "G6": (1, 2, Terrain.MOUNTAIN),
    "G7": (2, 2, Terrain.TUNDRA),
    "H2": (-4, 3, Terrain.TUNDRA),
    "H3": (-3, 3, Terrain.LAKE),
    "H4": (-2, 3, Terrain.FARM),
    "H5": (-1, 3, Terrain.MOUNTAIN),
    "H6": (0, 3, Terrain.VILLAGE),
    "H7": (1, 3, Terrain.FARM),
    "I4": (-2, 4, Terrain.VILLAGE),
}
_BASES = {
    Faction.NORDIC: ("A5", 3, -4),
    Faction.RUSVIET: ("D8", 4, -1),
    Faction.TOGAWA: ("H8", 2, 3),
    Faction.CRIMEA: ("I3", -3, 4),
    Faction.SAXONY: ("H1", -5, 3),
    Faction.POLANIA: ("D1", -3, -1),
    Faction.ALBION: ("A2", 0, -4),
}
_RIVERS = """
    B4-B5 B4-C4 B5-C4 B6-B7 B6-C6 C2-D2 C4-C5 C5-C6 C5-D6 C6-D7 C7-D7 C7-D8 D2-D3 D3-E2 D6-D7 D6-E6
    E1-F1 E1-F2 E2-F2 E2-F3 E5-E6 E6-F6 F1-G1 F2-G1 F2-G2 F3-G2 G2-G3 G3-H4 G4-H4 G4-H5 G5-H5 H5-H6
"""
_DIRECTIONS = {(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)}
_WORTH = {Terrain.FACTORY: 3, Terrain.VILLAGE: 2, Terrain.LAKE: 0}

FACTORY: Hex = "E4"
TUNNELS = frozenset({"C4", "D3", "D6", "F3", "F6", "G4"})
ENCOUNTERS = frozenset({"B4", "C2", "C5", "C7", "E2", "E6", "F1", "G2", "G3", "G6", "H5"})
RIVERS = frozenset(frozenset(river.split("-")) for river in _RIVERS.split())

TERRAIN: Mapping[Hex, Terrain] = {name: terrain for name, (_, _, terrain) in _TERRITORIES.items()}
POINTS: Mapping[Hex, int] = {name: _WORTH.get(terrain, 1) for name, terrain in TERRAIN.items()}
BASE: Mapping[Faction, Hex] = {faction: name for faction, (name, _, _) in _BASES.items()}
BASE_OWNER: Mapping[Hex, Faction] = {name: faction for faction, name in BASE.items()}
COORDINATES: Mapping[Hex, tuple[int, int]] = {name: (q, r) for name, (q, r, _) in _TERRITORIES.items()} | {
    name: (q, r) for name, q, r in _BASES.values()
}


def territories_of(terrain: Terrain) -> frozenset[Hex]:
    return frozenset(name for name, found in TERRAIN.items() if found is terrain)


def hexes_between(one: Hex, other: Hex) -> int:
    """Count the steps from one hex to another as the crow flies."""
    q, r = (a - b for a, b in zip(COORDINATES[one], COORDINATES[other], strict=True))
    return max(abs(q), abs(r), abs(q + r))


def _touching(place: Hex) -> frozenset[Hex]:
    q, r = COORDINATES[place]
    return frozenset(name for name, (x, y, _) in _TERRITORIES.items() if (x - q, y - r) in _DIRECTIONS)


LAKES = territories_of(Terrain.LAKE)
TERRITORIES = frozenset(TERRAIN)
LAND = TERRITORIES - LAKES

NEIGHBOURS: Mapping[Hex, frozenset[Hex]] = {place: _touching(place) for place in COORDINATES}
"""The territories that touch a hex. A base has neighbours, but is nobody's."""

ACROSS_RIVER: Mapping[Hex, frozenset[Hex]] = {
    place: frozenset(other for other in around if {place, other} in RIVERS) for place, around in NEIGHBOURS.items()
}
OVERLAND: Mapping[Hex, frozenset[Hex]] = {
    place: around - LAKES - ACROSS_RIVER[place] for place, around in NEIGHBOURS.items()
}
"""The neighbours that are no lake and not across a river."""


@cache
def gates(faction: Faction, *, river_gate: bool) -> tuple[Hex, ...]:
    """List a faction's gates (rule 1.5): the land that touches its base, with or without what is across a river."""
    base = BASE[faction]
    return tuple(sorted(NEIGHBOURS[base] - LAKES if river_gate else OVERLAND[base]))
