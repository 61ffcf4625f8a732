"""The house rule `handicap`: more divisions for a faction that is weak in war, or early in turn order.

The numbers are fitted to the computer's wars. docs/rules.md lists them, and docs/figures.md has the chances they give.
"""

from collections.abc import Mapping, Sequence

from rules.core.factions import Faction

FOR_FACTION: Mapping[Faction, tuple[int, int, int]] = {
    Faction.NORDIC: (19, 19, 19),
    Faction.RUSVIET: (16, 16, 16),
    Faction.TOGAWA: (10, 10, 10),
    Faction.CRIMEA: (0, 0, 0),
    Faction.SAXONY: (16, 16, 16),
    Faction.POLANIA: (20, 20, 20),
    Faction.ALBION: (13, 13, 13),
}
"""At a table of two or three factions, of four or five, and of six or seven."""

FOR_LATER_TURN = 1
"""For each faction that follows in turn order."""


def handicaps(turn_order: Sequence[Faction]) -> dict[Faction, int]:
    """Count the divisions that each faction gains: as many as its handicap is above the lowest at the table."""
    column = len(turn_order) // 2 - 1
    found = {
        faction: FOR_FACTION[faction][column] + FOR_LATER_TURN * followers
        for followers, faction in enumerate(reversed(turn_order))
    }
    lowest = min(found.values())
    return {faction: found[faction] - lowest for faction in turn_order}
