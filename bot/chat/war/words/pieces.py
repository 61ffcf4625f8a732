"""Words for the things on the board."""

from rules.core.phrases import count, series
from rules.war.orders import Placement
from rules.war.state import Force


def force(units: Force) -> str:
    parts = [count(n, noun) for n, noun in ((units.divisions, "division"), (units.mechs, "mech")) if n]
    return series([*parts, "the character"] if units.character else parts) or "nothing"


def placement(places: Placement) -> str:
    return series(f"{divisions} on {place}" for place, divisions in places)
