"""The factions of a war against the computer."""

from random import Random

from rules import Faction


def draw_factions(wanted: Faction | None, opponents: int, seed: int) -> list[Faction]:
    """Draw the person's faction, and then the computers'."""
    lots = Random(seed).sample(tuple(Faction), len(Faction))
    return sorted(lots, key=lambda faction: faction is not wanted)[: 1 + opponents]
