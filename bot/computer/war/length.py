"""How long a war usually lasts, from wars among easy players with the even deal (see docs/figures.md)."""

from collections.abc import Mapping
from itertools import pairwise

from rules.core.house_rules import HouseRules

_QUARTILES: Mapping[int, Mapping[int, tuple[int, int]]] = {
    2: {15: (1, 3), 25: (7, 17), 35: (7, 26)},
    4: {15: (2, 5), 25: (7, 19), 35: (17, 26)},
    7: {15: (2, 5), 25: (11, 20), 35: (17, 26)},  # at 15 and 35 points, those of four factions
}
"""The rounds of the lower and the upper quartile, by factions and by `victory_points`."""

NO_KNOCKOUTS = ("all", "off")
"""The values of `surrender` with which one gate makes nobody surrender."""

_WITHOUT_KNOCKOUTS = {2: (13 / 7, 23 / 17), 4: (21 / 7, 41 / 19)}
"""How many times longer a war then is, at each quartile."""

_TARGET_REACHED = {3: (21, 18), 5: (18, 15), 7: (15, 12)}
"""What a falling target has come down to when a war ends, at each quartile. From wars of the league preset."""

LONGEST = 40
"""No war was followed further, so an estimate of this many rounds is only a floor."""


def usual_length(factions: int, house_rules: HouseRules) -> tuple[int, int]:
    """Estimate the rounds between which the middle half of wars end. Both are the limit if most run to it."""
    return _quartile(0, factions, house_rules), _quartile(1, factions, house_rules)


def _quartile(which: int, factions: int, house_rules: HouseRules) -> int:
    opening = house_rules.target(factions)
    by_size = {
        size: interpolate({points: rounds[which] for points, rounds in row.items()}, opening)
        for size, row in _QUARTILES.items()
    }
    rounds = interpolate(by_size, factions)
    if house_rules.surrender in NO_KNOCKOUTS:
        rounds *= interpolate({size: factors[which] for size, factors in _WITHOUT_KNOCKOUTS.items()}, factions)
    last = min(round(rounds), house_rules.round_limit or LONGEST, LONGEST)
    if not house_rules.target_falls_after:
        return last
    reached = interpolate({size: points[which] for size, points in _TARGET_REACHED.items()}, factions)
    falling = range(house_rules.target_falls_after + 1, last)
    return next((number for number in falling if house_rules.target(factions, number) <= round(reached)), last)


def interpolate(known: Mapping[int, float], wanted: int) -> float:
    """Interpolate between the two nearest known values, and stay level beyond the first and the last."""
    wanted = max(min(known), min(max(known), wanted))
    low, high = next((low, high) for low, high in pairwise(known) if wanted <= high)
    return known[low] + (known[high] - known[low]) * (wanted - low) / (high - low)
