"""The historical deal: the factions finish as far apart as at real tables, and the winner has its head start."""

from random import Random

from rules.core.board import Hex
from rules.core.factions import ABILITIES, Faction, Upgrade
from rules.files.quick_start.pieces import Entry, pieces, settle

_SCORES = (63, 51, 42, 37, 33, 30, 27)
"""By rank. The first three are the medians of 161 real three-player games, and the rest continue their curve."""

_STARS = (6, 5, 4, 4, 3, 3, 3)  # the sixth star is what ended the game
_TABLE_SPREAD = 0.1  # of a score: some games are richer than others
_OWN_SPREAD = 0.07


def scores(factions: int, random: Random) -> list[int]:
    riches = random.gauss(1, _TABLE_SPREAD)
    return [round(score * riches * random.gauss(1, _OWN_SPREAD)) for score in _SCORES[:factions]]


def entries(ranked: list[Faction], random: Random) -> dict[Faction, Entry]:
    most = 8 if len(ranked) <= 3 else 7 if len(ranked) <= 5 else 6
    wanted = {faction: most - random.randint(0, 1) - min(rank, 2) for rank, faction in enumerate(ranked)}
    lands = settle(ranked, lambda faction, land: len(land) <= wanted[faction], random)
    return {faction: _entry(faction, _STARS[rank], lands[faction], random) for rank, faction in enumerate(ranked)}


def _entry(faction: Faction, stars: int, land: list[Hex], random: Random) -> Entry:
    abilities = random.sample(ABILITIES[faction], random.choice((3, 4, 4) if stars > 4 else (2, 3, 4)))
    return pieces(faction, land, abilities, random.randint(1, stars - 2), random) | {
        "coins": 1,
        "stars": stars,
        "structure_bonus": random.choice((0, 2, 2, 4)),
        "popularity": random.randint(stars, stars + 7),
        "resources": random.randint(0, 6),
        "recruits": random.randint(stars // 3, 4),
        "power": random.randint(2, 12),
        "cards": random.randint(1, 4),
        "upgrades": random.sample(tuple(Upgrade), random.randint(0, 3)),
    }
