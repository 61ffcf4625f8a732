"""Words for the things on the board."""

from collections.abc import Iterable

from rules.core.factions import Ability, Faction
from rules.core.phrases import count, series
from rules.war.orders import Placement
from rules.war.state import Force

MARKS = {
    Faction.NORDIC: "🟦",
    Faction.RUSVIET: "🟥",
    Faction.TOGAWA: "🟪",
    Faction.CRIMEA: "🟨",
    Faction.SAXONY: "⬛",
    Faction.POLANIA: "⬜",
    Faction.ALBION: "🟩",
}


def factions(some: Iterable[Faction]) -> str:
    return series(faction.label for faction in some)


def force(units: Force) -> str:
    parts = [count(n, noun) for n, noun in ((units.divisions, "division"), (units.mechs, "mech")) if n]
    return series([*parts, "the character"] if units.character else parts) or "nothing"


def placement(places: Placement) -> str:
    return series(f"{divisions} on {place}" for place, divisions in places)


def ability(name: Ability) -> str:
    return "people's army" if name is Ability.PEOPLES_ARMY else name.value
