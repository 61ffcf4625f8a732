"""The seven factions, and the names of what they bring from the standard game."""

from collections.abc import Mapping
from enum import StrEnum


class Faction(StrEnum):
    """A faction. They are listed clockwise from Nordic."""

    NORDIC = "nordic"
    RUSVIET = "rusviet"
    TOGAWA = "togawa"
    CRIMEA = "crimea"
    SAXONY = "saxony"
    POLANIA = "polania"
    ALBION = "albion"

    @property
    def label(self) -> str:
        return self.capitalize()


class Ability(StrEnum):
    """A mech ability (rules 4.7 and 6.2)."""

    ARTILLERY = "artillery"
    BURROW = "burrow"
    CAMARADERIE = "camaraderie"
    DISARM = "disarm"
    PEOPLES_ARMY = "peoples_army"
    RALLY = "rally"
    RIVERWALK = "riverwalk"
    RONIN = "ronin"
    SCOUT = "scout"
    SEAWORTHY = "seaworthy"
    SHIELD = "shield"
    SHINOBI = "shinobi"
    SPEED = "speed"
    SUBMERGE = "submerge"
    SUITON = "suiton"
    SWORD = "sword"
    TOKA = "toka"
    TOWNSHIP = "township"
    UNDERPASS = "underpass"
    WAYFARE = "wayfare"

    @property
    def label(self) -> str:
        return self.replace("peoples_", "people's ")


class Upgrade(StrEnum):
    """An upgrade that carries over into the war (rule 1.8)."""

    MOVE = "move"
    COINS = "coins"
    POWER = "power"
    CARDS = "cards"


class Structure(StrEnum):
    """A building. Only the mine does more than hold its territory (rule 1.8)."""

    ARMORY = "armory"
    MILL = "mill"
    MINE = "mine"
    MONUMENT = "monument"


class Penalty(StrEnum):
    """What a trap costs the faction that springs it (rule 4.8)."""

    POWER = "power"
    COINS = "coins"
    CARDS = "cards"
    POPULARITY = "popularity"


class Action(StrEnum):
    """What a faction may do on its turn (rule 3.1)."""

    BOLSTER = "bolster"
    MOVE = "move"
    PRODUCE = "produce"


class Unit(StrEnum):
    """What can be moved in a Move action (rule 3.4)."""

    CORPS = "corps"
    MECH = "mech"
    CHARACTER = "character"
    AIRSHIP = "airship"


CLOCKWISE = tuple(Faction)
FLAG_BEARER = Faction.ALBION
TRAPPER = Faction.TOGAWA

ABILITIES: Mapping[Faction, tuple[Ability, ...]] = {
    Faction.NORDIC: (Ability.RIVERWALK, Ability.SEAWORTHY, Ability.ARTILLERY, Ability.SPEED),
    Faction.RUSVIET: (Ability.RIVERWALK, Ability.TOWNSHIP, Ability.PEOPLES_ARMY, Ability.SPEED),
    Faction.TOGAWA: (Ability.TOKA, Ability.SUITON, Ability.RONIN, Ability.SHINOBI),
    Faction.CRIMEA: (Ability.RIVERWALK, Ability.WAYFARE, Ability.SCOUT, Ability.SPEED),
    Faction.SAXONY: (Ability.RIVERWALK, Ability.UNDERPASS, Ability.DISARM, Ability.SPEED),
    Faction.POLANIA: (Ability.RIVERWALK, Ability.SUBMERGE, Ability.CAMARADERIE, Ability.SPEED),
    Faction.ALBION: (Ability.BURROW, Ability.SWORD, Ability.SHIELD, Ability.RALLY),
}


def clockwise_from(first: Faction) -> tuple[Faction, ...]:
    start = CLOCKWISE.index(first)
    return CLOCKWISE[start:] + CLOCKWISE[:start]
