"""The house rule `handicap`: more divisions for a faction that is weak in war, or early in turn order.

`python -m tuning.league` fits the numbers. docs/rules.md lists them, and docs/figures.md has the chances they give.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.factions import CLOCKWISE, Faction


class Handicaps(NamedTuple):
    """The handicaps at one size of table, in divisions."""

    factions: tuple[int, ...]  # clockwise from Nordic
    places: tuple[int, ...]  # in turn order


HANDICAPS: Mapping[int, Handicaps] = {
    2: Handicaps((27, 20, 15, 0, 23, 24, 14), (0, 0)),
    3: Handicaps((27, 20, 15, 0, 23, 24, 14), (5, 4, 0)),
    4: Handicaps((27, 20, 15, 0, 24, 25, 15), (7, 8, 4, 0)),
    5: Handicaps((27, 18, 14, 0, 23, 25, 16), (10, 10, 9, 5, 0)),
    6: Handicaps((25, 16, 12, 0, 19, 25, 15), (7, 8, 8, 5, 3, 0)),
    7: Handicaps((24, 14, 11, 0, 16, 24, 14), (5, 7, 8, 6, 4, 3, 0)),
}
"""By the number of factions. Two take the factions' numbers of three, and nothing for their places."""


def handicaps(turn_order: Sequence[Faction], table: Mapping[int, Handicaps] = HANDICAPS) -> dict[Faction, int]:
    """Count the divisions that each faction gains: as many as its handicap is above the lowest at the table."""
    factions, places = table[len(turn_order)]
    found = {one: factions[CLOCKWISE.index(one)] + more for one, more in zip(turn_order, places, strict=True)}
    lowest = min(found.values())
    return {faction: found[faction] - lowest for faction in turn_order}
