"""Putting entries before the rules, as the war file that they amount to, and saying the verdict in a player's words."""

import re
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any, TypeAlias

from bot.games.entering.answers import read_answer
from bot.games.entering.questions import Questions
from rules import Faction, PositionError, begin
from rules.core.factions import ABILITIES, Penalty
from rules.core.names import HOME
from rules.files.model import WarFile, war_file_from

Values: TypeAlias = Mapping[str, Any]
"""A faction's answers, by the war file's keys."""

_SHARED = re.compile(r"(\w+) is also in (factions\.[\w.]+), (.*)")


def war_file_of(questions: Questions, entries: Mapping[Faction, Values], seed: int = 0) -> WarFile:
    """What is not entered yet is filled with something harmless, so that the rest can be judged."""
    factions = {one: _filled(one, entries.get(one, {}), seed) for one in questions.factions}
    return war_file_from({"seed": seed, "house_rules": questions.house_rules.model_dump(), "factions": factions})


def _filled(faction: Faction, values: Values, seed: int) -> Values:
    mechs = len(values.get("mechs", values.get("abilities", ())))
    harmless = {"stars": 0, "mechs": [HOME] * mechs, "abilities": list(ABILITIES[faction][:mechs])}
    return {**harmless, **values, **_with_penalties(values, seed)}


def _with_penalties(values: Values, seed: int) -> Values:
    """Those that nobody remembered are drawn by lot from the rest."""
    tokens = {key: values[key] for key in ("traps", "sprung") if key in values}
    left = [one for one in Penalty if not any(one in traps.values() for traps in tokens.values())]
    Random(f"traps {seed}").shuffle(left)
    return {
        key: {place: penalty or (left.pop() if left else Penalty.POPULARITY) for place, penalty in traps.items()}
        for key, traps in tokens.items()
    }


def fault_in(questions: Questions, entries: Mapping[Faction, Values]) -> str | None:
    try:
        begin(war_file_of(questions, entries))
    except PositionError as error:
        shared = _SHARED.fullmatch(error.cause)
        if shared is None:
            return error.cause.replace("this file names", "this names")
        return f"{_piece(shared[2])} and {_piece(error.key)} are both on {shared[1]}, {shared[3]}"
    return None


def _piece(key: str) -> str:
    """Such as "Saxony's mill" for factions.saxony.structures.mill."""
    _, faction, *_, piece = key.split(".")
    return f"{Faction(faction).label}'s {'trap' if piece == 'sprung' else piece.removesuffix('s')}"


@lru_cache(maxsize=1024)
def judged(questions: Questions, faction: Faction, key: str, text: str) -> Values | str:
    """One answer on its own: what it says, or else its mistake."""
    try:
        values = read_answer(key, text)
    except ValueError as mistake:
        return str(mistake)
    return fault_in(questions, {faction: values}) or values
