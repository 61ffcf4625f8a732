"""Choose what each faction is asked, and have the rules judge the answers as the war file that they amount to."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import Any, TypeAlias

from bot.games.lobby.entry.sheets import Sheet, read_answer
from rules import Faction, HouseRules, PositionError, begin
from rules.core.factions import ABILITIES, FLAG_BEARER, TRAPPER, Penalty
from rules.core.names import HOME
from rules.core.phrases import count
from rules.files.model import WarFile, war_file_from

Values: TypeAlias = Mapping[str, Any]
"""A faction's answers, by the war file's keys."""

_SHARED = re.compile(r"(\w+) is also in (factions\.[\w.]+), (.*)")


_ON_THE_BOARD = ("character", "mechs", "workers", "structures", "flags", "traps", "sprung")
_TOKENS = {FLAG_BEARER: "flags", TRAPPER: "traps"}


class Page(StrEnum):
    """A form. The third is either `SCORE` or `TALLY`, on which the referee works the score out."""

    PIECES = "pieces"
    MATS = "mats"
    SCORE = "score"
    TALLY = "tally"


@dataclass(frozen=True)
class Questions:
    """The fields of the forms, which depend on who played, on the airships, and on the house rules."""

    factions: tuple[Faction, ...]
    airships: bool
    house_rules: HouseRules

    def on(self, page: Page, faction: Faction) -> tuple[str, ...]:
        """List a form's fields, five at most. Stars break a tie (rule 2.2), so they are asked even beside a score."""
        match page:
            case Page.PIECES:
                tokens = (_TOKENS[faction],) if faction in _TOKENS else ()
                leaders = ("character",) if not self.airships else ("leaders",) if tokens else ("character", "airship")
                return (*leaders, "mechs", "workers", "structures", *tokens)
            case Page.MATS:
                return ("abilities", "upgrades", "recruits", "power", "cards")
            case Page.SCORE:
                coins = ("coins",) if self.house_rules.war_chest == "coins" else ()
                return ("score", "popularity", "stars", "resources", *coins)
            case Page.TALLY:
                return ("coins", "popularity", "stars", "resources", "structure_bonus")


@dataclass(frozen=True)
class Reading:
    """The verdict on one sheet. `values` are its sound answers; `mistakes` and `missing` go by the field's key."""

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
    """All the sheets of a game, read together. It holds the secrets of the sheets that it is given."""

    questions: Questions
    sheets: Mapping[Faction, Sheet]

    @cached_property
    def readings(self) -> dict[Faction, Reading]:
        return {one: _read(self.questions, one, self.sheets.get(one, Sheet())) for one in self.questions.factions}

    @cached_property
    def clashes(self) -> list[Clash]:
        """The first clash between each two factions. Hands are left out, or they could be found out by trial."""
        placed = {one: _only(reading.values, _ON_THE_BOARD) for one, reading in self.readings.items()}
        if not placed or fault_in(self.questions, placed) is None:
            return []
        causes = {pair: fault_in(self.questions, _only(placed, pair)) for pair in combinations(placed, 2)}
        return [Clash(pair, cause) for pair, cause in causes.items() if cause]

    @property
    def complete(self) -> bool:
        return bool(self.readings) and all(one.complete for one in self.readings.values()) and not self.clashes

    def war_file(self, seed: int) -> WarFile:
        """Build the war file of the answers so far. Start no war from it until the survey is complete."""
        return war_file_of(self.questions, {one: reading.values for one, reading in self.readings.items()}, seed)

    def preview(self) -> WarFile:
        """Build the war file without the hands, which affect no score. It can begin if nothing clashes."""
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


def war_file_of(questions: Questions, entries: Mapping[Faction, Values], seed: int = 0) -> WarFile:
    """Build a war file, with something harmless for what is not entered yet, so that the rest can be judged."""
    factions = {one: _filled(one, entries.get(one, {}), seed) for one in questions.factions}
    return war_file_from({"seed": seed, "house_rules": questions.house_rules.model_dump(), "factions": factions})


def _filled(faction: Faction, values: Values, seed: int) -> Values:
    mechs = len(values.get("mechs", values.get("abilities", ())))
    harmless = {"stars": 0, "mechs": [HOME] * mechs, "abilities": list(ABILITIES[faction][:mechs])}
    return {**harmless, **values, **_with_penalties(values, seed)}


def _with_penalties(values: Values, seed: int) -> Values:
    """Draw by lot the traps' penalties that nobody remembered."""
    tokens = {key: values[key] for key in ("traps", "sprung") if key in values}
    left = [one for one in Penalty if not any(one in traps.values() for traps in tokens.values())]
    Random(f"traps {seed}").shuffle(left)
    return {
        key: {place: penalty or (left.pop() if left else Penalty.POPULARITY) for place, penalty in traps.items()}
        for key, traps in tokens.items()
    }


def fault_in(questions: Questions, entries: Mapping[Faction, Values]) -> str | None:
    """Say in a player's words why the rules refuse these entries, if they do."""
    try:
        begin(war_file_of(questions, entries))
    except PositionError as error:
        shared = _SHARED.fullmatch(error.cause)
        if shared is None:
            return error.cause.replace("this file names", "this names")
        return f"{_piece(shared[2])} and {_piece(error.key)} are both on {shared[1]}, {shared[3]}"
    return None


def _piece(key: str) -> str:
    """Name a piece by its key, such as "Saxony's mill" for factions.saxony.structures.mill."""
    _, faction, *_, piece = key.split(".")
    return f"{Faction(faction).label}'s {'trap' if piece == 'sprung' else piece.removesuffix('s')}"


@lru_cache(maxsize=1024)
def judged(questions: Questions, faction: Faction, key: str, text: str) -> Values | str:
    """Judge one answer on its own, and return its values or its mistake."""
    try:
        values = read_answer(key, text)
    except ValueError as mistake:
        return str(mistake)
    return fault_in(questions, {faction: values}) or values
