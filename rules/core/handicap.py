"""The house rule `handicap`: more divisions for a faction that is weak in war, or early in turn order.

The numbers are fitted to the computer's wars. docs/rules.md lists them, and docs/figures.md has the chances they give.
"""

from collections.abc import Mapping, Sequence
from math import ceil

from rules.core.factions import Faction

FOR_FACTION: Mapping[Faction, tuple[int, int, int]] = {
    Faction.NORDIC: (21, 25, 20),
    Faction.RUSVIET: (21, 22, 14),
    Faction.TOGAWA: (13, 14, 8),
    Faction.CRIMEA: (0, 0, 0),
    Faction.SAXONY: (20, 21, 14),
    Faction.POLANIA: (21, 27, 24),
    Faction.ALBION: (10, 13, 12),
}
"""At a table of two or three factions, of four or five, and of six or seven."""

FOR_FIRST_TURN = (6, 5, 5)
"""At the same tables. Later places get evenly less, down to nothing for the last. Of two factions, neither gets any."""


def handicaps(turn_order: Sequence[Faction]) -> dict[Faction, int]:
    """Count the divisions that each faction gains: as many as its handicap is above the lowest at the table."""
    column, others = len(turn_order) // 2 - 1, len(turn_order) - 1
    first = FOR_FIRST_TURN[column] if others > 1 else 0
    found = {
        faction: FOR_FACTION[faction][column] + ceil(first * followers / others)
        for followers, faction in enumerate(reversed(turn_order))
    }
    lowest = min(found.values())
    return {faction: found[faction] - lowest for faction in turn_order}
