"""What is left to chance as the first half is set up (rules S1.1 and S1.2)."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count, permutations

from rules.core import chance
from rules.core.factions import Faction
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.terms import BonusTile, MatName
from rules.standard.winning.objectives import OBJECTIVES

BARRED: Mapping[Faction, MatName] = {Faction.RUSVIET: MatName.INDUSTRIAL, Faction.CRIMEA: MatName.PATRIOTIC}
"""The pairings that are never dealt."""

_OBJECTIVES, _ENCOUNTERS, _OFFER, _TILE, _BARRED_FIRST, _MATS = range(-2, -8, -1)
"""A roll for each deal. Those of the game itself count up from 1."""


def deal_mats(seed: int, factions: Collection[Faction], taken: Collection[MatName]) -> dict[Faction, MatName]:
    """Give each faction a mat that is not taken. A barred pairing is dealt only if there is no other."""
    free = [mat for mat in MatName if mat not in taken]
    choosy = [faction for faction in BARRED if faction in factions]
    deals = [dict(zip(choosy, mats, strict=True)) for mats in permutations(free, len(choosy))]
    allowed = [deal for deal in deals if not deal.items() & BARRED.items()] or deals
    dealt = allowed[chance.pick(seed, _BARRED_FIRST, len(allowed))]
    left = [
        free[index] for index in chance.shuffled(seed, _MATS, range(len(free))) if free[index] not in dealt.values()
    ]
    return dealt | dict(zip((faction for faction in factions if faction not in dealt), left, strict=False))


def can_begin(faction: Faction, factions: int) -> bool:
    """Say whether a deal can give a faction the lowest mat (rule S1.3). With every mat in play, that may be barred."""
    return factions < len(MatName) or BARRED.get(faction) is not next(iter(MatName))


def deal_mats_led_by(seed: int, factions: Collection[Faction], first: Faction) -> dict[Faction, MatName]:
    """Deal mats until one faction has the lowest, and so begins."""
    assert can_begin(first, len(factions))
    deals = (deal_mats(seed + attempt, factions, ()) for attempt in count())
    return next(deal for deal in deals if deal[first] is min(deal.values(), key=tuple(MatName).index))


def draw_tile(seed: int) -> BonusTile:
    return tuple(BonusTile)[chance.pick(seed, _TILE, len(BonusTile))]


def objective_deck(seed: int, named: Iterable[int]) -> tuple[int, ...]:
    """Shuffle the objectives that are not named."""
    return chance.shuffled(seed, _OBJECTIVES, OBJECTIVES.keys() - named)


def encounter_deck(seed: int, named: Iterable[int]) -> tuple[int, ...]:
    """Shuffle the encounter cards that are not named."""
    return chance.shuffled(seed, _ENCOUNTERS, ENCOUNTER_CARDS.keys() - named)


def factory_deck(seed: int, named: Iterable[int | None]) -> tuple[int, ...]:
    """Shuffle the Factory cards that are not named."""
    return chance.shuffled(seed, _OFFER, FACTORY_CARDS.keys() - named)
