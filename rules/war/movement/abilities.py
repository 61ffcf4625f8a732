"""Rule 4.7: the further steps that each ability gives to a faction's mechs and character."""

from collections.abc import Callable, Iterable, Mapping

from rules.core.board import (
    ACROSS_RIVER,
    BASE,
    FACTORY,
    LAKES,
    NEIGHBOURS,
    TERRAIN,
    TUNNELS,
    Hex,
    Terrain,
    territories_of,
)
from rules.core.factions import Ability, Faction
from rules.core.limits import LARGE_GAME
from rules.war.state import Army, PublicView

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


def tunnels(army: Army) -> frozenset[Hex]:
    """Rule 4.1: a faction's own mine is one more tunnel for it."""
    return TUNNELS if army.mine is None else TUNNELS | {army.mine}


def _controlled(public: PublicView, faction: Faction, places: Iterable[Hex]) -> set[Hex]:
    return {place for place in places if public.control.get(place) is faction}


def _linked(origin: Hex, places: frozenset[Hex] | set[Hex]) -> Iterable[Hex]:
    return places if origin in places else ()


def _riverwalk(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return [place for place in ACROSS_RIVER[origin] if TERRAIN[place] in RIVERWALK[faction]]


def _onto_lakes(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return NEIGHBOURS[origin] & LAKES


def _submerge(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return LAKES if origin in LAKES else NEIGHBOURS[origin] & LAKES


def _township(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return _linked(origin, {FACTORY} | _controlled(public, faction, _VILLAGES))


def _underpass(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return _linked(origin, tunnels(public.armies[faction]) | _controlled(public, faction, _MOUNTAINS))


def _wayfare(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    if len(public.armies) >= LARGE_GAME:
        return _FARMS.difference(*(army.ground for army in public.armies.values()))
    return [base for owner, base in BASE.items() if owner is faction or owner not in public.armies]


def _burrow(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    burrows = tunnels(public.armies[faction])
    return ACROSS_RIVER[origin] if origin in burrows else ACROSS_RIVER[origin] & burrows


def _rally(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    return public.armies[faction].flags


def _shinobi(public: PublicView, faction: Faction, origin: Hex) -> Iterable[Hex]:
    army = public.armies[faction]
    return (*army.traps, *army.sprung)


WAYS: Mapping[Ability, Callable[[PublicView, Faction, Hex], Iterable[Hex]]] = {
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
"""The abilities that always apply. Toka, which is used up, and speed are below."""


def toka_steps(public: PublicView, faction: Faction, origin: Hex) -> frozenset[Hex]:
    spent = public.move is not None and public.move.toka_used
    return ACROSS_RIVER[origin] if Ability.TOKA in public.armies[faction].abilities and not spent else frozenset()


def pace(army: Army) -> int:
    """How many steps a mech or the character may take."""
    return 2 if Ability.SPEED in army.abilities else 1
