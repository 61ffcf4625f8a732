"""Dealing a plausible end of a standard game, for a table that wants only the war."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from random import Random
from typing import Any

from rules.core.factions import CLOCKWISE, Faction
from rules.files.model import WarFile, war_file_from
from rules.files.position import begin
from rules.war.events import Mobilized
from rules.war.house_rules import HouseRules
from rules.war.quick_start import even, historical
from rules.war.quick_start.pieces import Entry


class Deal(StrEnum):
    """How far apart the factions finished the standard game."""

    EVEN = "even"
    HISTORICAL = "historical"


def quick_start(factions: Collection[Faction], house_rules: HouseRules, seed: int, deal: Deal = Deal.EVEN) -> WarFile:
    """A finished game that the referee scores. Hands are counts, and the file's own seed is left to the caller."""
    random = Random(f"quick start {seed}")
    ranked = [faction for faction in CLOCKWISE if faction in factions]
    random.shuffle(ranked)
    if deal == Deal.EVEN:
        entries, wanted = even.entries(ranked, house_rules, random), even.scores(len(ranked), random)
    else:
        entries, wanted = historical.entries(ranked, random), historical.scores(len(ranked), random)
    found: dict[str, Any] = {"house_rules": house_rules.model_dump(), "factions": entries}
    _pay(entries, _scores(war_file_from(found)), wanted)
    return war_file_from(found)


def _scores(war: WarFile) -> dict[Faction, int]:
    return {event.faction: event.score for event in begin(war).events if isinstance(event, Mobilized)}


def _pay(entries: Mapping[Faction, Entry], scores: Mapping[Faction, int], wanted: list[int]) -> None:
    """Coins bring each score up to the one wanted for its rank, and above the next rank's."""
    beaten = 0
    for faction, score in reversed(list(zip(entries, wanted, strict=True))):
        beaten = max(score, scores[faction], beaten + 1)
        entries[faction]["coins"] += beaten - scores[faction]
