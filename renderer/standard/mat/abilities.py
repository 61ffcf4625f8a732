"""Lists a faction's abilities, each in a few words that fit one line of its mat."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core.factions import ABILITIES, Ability, Faction
from rules.core.limits import LARGE_GAME
from rules.core.phrases import either
from rules.core.steps import RIVERWALK
from rules.standard.components import FACTION_ABILITY
from rules.standard.descriptions import FACTION_ABILITIES
from rules.standard.state import PublicView

_EFFECTS: Mapping[Ability, str] = {
    Ability.ARTILLERY: "before combat, may pay 1 power: the enemy loses 2",
    Ability.BURROW: "cross rivers into or out of a tunnel or your mine",
    Ability.CAMARADERIE: "winning a combat costs no popularity",
    Ability.DISARM: "in combat on a tunnel or your mine, the enemy loses 2 power",
    Ability.PEOPLES_ARMY: "bid 1 more card where you have a worker",
    Ability.RALLY: "step to any of your workers or flags",
    Ability.RONIN: "gain 2 power before a combat that one unit fights alone",
    Ability.SCOUT: "before combat, take 1 of the enemy’s cards",
    Ability.SEAWORTHY: "step onto lakes, and flee to one from combat",
    Ability.SHIELD: "gain 2 power when you are attacked",
    Ability.SHINOBI: "step to any of your traps, and arm it again",
    Ability.SPEED: "take 1 more step",
    Ability.SUBMERGE: "step onto lakes, and from lake to lake",
    Ability.SUITON: "step onto lakes, and bid 1 more card there",
    Ability.SWORD: "when you attack, the enemy loses 2 power",
    Ability.TOKA: "once a turn, one fighter crosses a river",
    Ability.TOWNSHIP: "step between your villages and the Factory",
    Ability.UNDERPASS: "step between your mountains and all tunnels",
    Ability.WAYFARE: "step to your base, or to one that is not in play",
}


class AbilityLine(NamedTuple):
    """An ability's name, what it does, and whether the faction has it now."""

    name: str
    effect: str
    unlocked: bool


def abilities(public: PublicView, faction: Faction) -> Iterator[AbilityLine]:
    """Yield the faction's own ability, and then the four that its mechs unlock."""
    own = FACTION_ABILITY[faction]
    yield AbilityLine(own.capitalize(), FACTION_ABILITIES[own], True)
    for ability in ABILITIES[faction]:
        name = ability.replace("peoples_", "people’s ").capitalize()
        yield AbilityLine(name, _effect(public, faction, ability), ability in public.factions[faction].abilities)


def _effect(public: PublicView, faction: Faction, ability: Ability) -> str:
    if ability is Ability.RIVERWALK:
        return f"cross rivers into {either(RIVERWALK[faction])}"
    if ability is Ability.WAYFARE and len(public.factions) >= LARGE_GAME:
        return "step to any farm that has no unit"
    return _EFFECTS[ability]
