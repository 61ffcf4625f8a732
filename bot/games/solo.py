"""The factions of a war against the computer."""

from random import Random

from bot.games import seeds
from rules import Faction


def draw_factions(wanted: Faction | None, opponents: int) -> list[Faction]:
    """The person's faction, and then the computers'."""
    lots = Random(seeds.new_seed()).sample(tuple(Faction), len(Faction))
    return sorted(lots, key=lambda faction: faction is not wanted)[: 1 + opponents]
