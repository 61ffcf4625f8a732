"""All the sheets of a game, read together: what is sound, what is mistaken or missing, and what clashes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from bot.games.entering.questions import Page, Questions
from bot.games.entering.sheets import Sheet
from bot.games.entering.trials import Values, fault_in, judged, war_file_of
from rules import Faction
from rules.core.phrases import count
from rules.files.model import WarFile

_ON_THE_BOARD = ("character", "mechs", "workers", "structures", "flags", "traps", "sprung")


@dataclass(frozen=True)
class Reading:
    """One sheet. `values` are its sound answers; `mistakes` and `missing` go by the key of the field."""

    pages: tuple[Page, ...]
    values: Values
    mistakes: Mapping[str, str]
    missing: tuple[str, ...]

    @property
    def complete(self) -> bool:
        return not (self.mistakes or self.missing)


@dataclass(frozen=True)
class Clash:
    """Entries that cannot all be right."""

    factions: tuple[Faction, ...]
    cause: str


@dataclass(frozen=True)
class Survey:
    """It holds the secrets of the sheets that it is given."""

    questions: Questions
    sheets: Mapping[Faction, Sheet]

    @cached_property
    def readings(self) -> dict[Faction, Reading]:
        return {one: _read(self.questions, one, self.sheets.get(one, Sheet())) for one in self.questions.factions}

    @cached_property
    def clashes(self) -> list[Clash]:
        """The first between each two factions. Hands are left out, or they could be found out by trial."""
        placed = {one: _only(reading.values, _ON_THE_BOARD) for one, reading in self.readings.items()}
        if not placed or fault_in(self.questions, placed) is None:
            return []
        causes = {pair: fault_in(self.questions, _only(placed, pair)) for pair in combinations(placed, 2)}
        return [Clash(pair, cause) for pair, cause in causes.items() if cause]

    @property
    def complete(self) -> bool:
        return bool(self.readings) and all(one.complete for one in self.readings.values()) and not self.clashes

    def war_file(self, seed: int) -> WarFile:
        """Start no war from it until the survey is complete."""
        return war_file_of(self.questions, {one: reading.values for one, reading in self.readings.items()}, seed)

    def preview(self) -> WarFile:
        """Without the hands, which play no part in the scores or in mobilization. It can begin if nothing clashes."""
        return war_file_of(self.questions, {one: {**read.values, "cards": 0} for one, read in self.readings.items()})


def _only(found: Mapping[Any, Any], keys: Iterable[object]) -> dict[Any, Any]:
    return {key: found[key] for key in keys if key in found}


def _read(questions: Questions, faction: Faction, sheet: Sheet) -> Reading:
    pages = (Page.PIECES, Page.MATS, Page.SCORE if "score" in sheet.answers else Page.TALLY)
    keys = [key for page in pages for key in questions.on(page, faction)]
    verdicts = {key: judged(questions, faction, key, text) for key, text in _only(sheet.answers, keys).items()}
    mistakes = {key: verdict for key, verdict in verdicts.items() if isinstance(verdict, str)}
    values = {name: value for one in verdicts.values() if not isinstance(one, str) for name, value in one.items()}
    if {"mechs", "abilities"} <= values.keys() and (mechs := len(values["mechs"])) != len(values["abilities"]):
        ticked = len(values.pop("abilities"))
        mistakes["abilities"] = f"each mech unlocks one, and here are {ticked} for {count(mechs, 'mech')} on the map."
    return Reading(pages, values, mistakes, tuple(key for key in keys if key not in sheet.answers))
