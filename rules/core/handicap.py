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
    2: Handicaps((21, 21, 13, 0, 20, 21, 10), (0, 0)),
    3: Handicaps((21, 21, 13, 0, 20, 21, 10), (6, 3, 0)),
    4: Handicaps((25, 22, 14, 0, 21, 27, 13), (5, 4, 2, 0)),
    5: Handicaps((25, 22, 14, 0, 21, 27, 13), (5, 4, 3, 2, 0)),
    6: Handicaps((20, 14, 8, 0, 14, 24, 12), (5, 4, 3, 2, 1, 0)),
    7: Handicaps((20, 14, 8, 0, 14, 24, 12), (5, 5, 4, 3, 2, 1, 0)),
}
"""By the number of factions. Two take the factions' numbers of three, and nothing for their places."""


def handicaps(turn_order: Sequence[Faction], table: Mapping[int, Handicaps] = HANDICAPS) -> dict[Faction, int]:
    """Count the divisions that each faction gains: as many as its handicap is above the lowest at the table."""
    factions, places = table[len(turn_order)]
    found = {one: factions[CLOCKWISE.index(one)] + more for one, more in zip(turn_order, places, strict=True)}
    lowest = min(found.values())
    return {faction: found[faction] - lowest for faction in turn_order}
