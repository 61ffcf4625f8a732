"""Dealing a plausible end of a standard game, for a table that wants only the war."""

from collections.abc import Collection
from enum import StrEnum
from random import Random

from rules.core.factions import CLOCKWISE, Faction
from rules.files.model import FactionEntry, WarFile, war_file_from
from rules.files.position import scorecards
from rules.files.quick_start import even, historical
from rules.war.house_rules import HouseRules


class Deal(StrEnum):
    """How far apart the factions finished the standard game."""

    EVEN = "even"
    HISTORICAL = "historical"


def quick_start(factions: Collection[Faction], house_rules: HouseRules, seed: int, deal: Deal = Deal.EVEN) -> WarFile:
    """Deal a finished game for the referee to score. Hands are counts, and the file's seed is left to the caller."""
    random = Random(f"quick start {seed}")
    ranked = [faction for faction in CLOCKWISE if faction in factions]
    random.shuffle(ranked)
    if deal == Deal.EVEN:
        entries, wanted = even.entries(ranked, house_rules, random), even.scores(len(ranked), random)
    else:
        entries, wanted = historical.entries(ranked, random), historical.scores(len(ranked), random)
    war = war_file_from({"dealt": True, "house_rules": house_rules.model_dump(), "factions": entries})
    return war.model_copy(update={"factions": _paid(war, wanted)})


def _paid(war: WarFile, wanted: list[int]) -> dict[Faction, FactionEntry]:
    """Add the coins that bring each score up to the one wanted for its rank, and above the next rank's."""
    scores, paid, beaten = scorecards(war), dict(war.factions), 0
    for (faction, entry), score in reversed(list(zip(war.factions.items(), wanted, strict=True))):
        beaten = max(score, scores[faction].total, beaten + 1)
        paid[faction] = entry.model_copy(update={"coins": entry.coins + beaten - scores[faction].total})
    return paid
