"""Read the plans that people type, such as "steady, first 7 all, retreat 2", and those for named battles."""

import re
from typing import Any, get_args

from bot.games.types import Bidding, Cards, GameError, Plan, Retreat, Tactics
from rules.core.board import Hex
from rules.core.combat import MAX_BID
from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import UnknownNameError, read_name
from rules.core.notation.words import Words
from rules.core.phrases import either, quote
from rules.core.position.limits import MAX_POWER

_FILLERS = ("bid", "and", "with", "+", "=", "add", "my", "in", "each", "every", "round", "card", "cards", "power")
_PHRASES = {
    r"(?:in )?(?:round (?:1|one)|first round)": "first",
    r"after that|later": "then",
    r"never retreat|no retreat": "retreat never",
    r"(keep \d+)(?: power)? in reserve": r"\1",
    r"no cards?": "none",
    r"to be sure": "sure",
}
_SYNONYMS = {"keep": "reserve", "best": "highest", "low": "lowest", "high": "highest"}
_WORDS = ("sure", "reserve", "retreat", "first", "then", "artillery", "fire", "hold", *get_args(Cards))
_CARD_BY_VALUE = re.compile(r"\bcards? ?[0-9](?! ?power)")
_PLACE = re.compile(r"\b([a-i][0-9]|factory)\b", re.IGNORECASE)


def read_plan(tactics: Tactics, faction: Faction, text: str) -> Plan:
    """Read a preset, the parts of a plan, or a preset with some parts changed. Raises `GameError`."""
    try:
        return _Reader(tactics, faction, text).plan()
    except (UnknownNameError, UnreadableOrderError) as error:
        example = "3 power, lowest card, reserve 2" + ", retreat outnumbered" * tactics.has_rounds
        presets = either(f'"{name.lower()}"' for name in tactics.presets)
        raise GameError(f'{error} A plan is {presets}, or such as "{example}".') from None


class _Reader:
    def __init__(self, tactics: Tactics, faction: Faction, text: str) -> None:
        self._presets = {name.lower().replace(" ", "_"): plan for name, plan in tactics.presets.items()}
        text = " ".join(text.lower().split())
        if _CARD_BY_VALUE.search(text):
            raise UnreadableOrderError(f"A plan names no card by its value, but {either(get_args(Cards))}.")
        for pattern, word in (*((one.replace("_", "[ -]?"), one) for one in self._presets), *_PHRASES.items()):
            text = re.sub(rf"\b(?:{pattern})\b", word, text)
        self._words, self._has_rounds = Words(faction, text), tactics.has_rounds
        self._parts: dict[str, Any] = {}
        self._first: dict[str, Any] = {}
        self._bidding = self._parts  # the round that a power or a card is for

    def plan(self) -> Plan:
        while self._words.more():
            if not self._words.skip(*_FILLERS):
                self._read_part()
        if not self._has_rounds and (self._first or "retreat" in self._parts):
            raise UnreadableOrderError("A combat of the first half has one round, and no retreat.")
        first = Bidding.model_validate(_completed(self._first, "round 1")) if self._first else None
        return Plan.model_validate(_completed(self._parts, "each round" if first else "") | {"first": first})

    def _read_part(self) -> None:
        words = self._words
        if words.at_number():
            _give(self._bidding, "power", self._amount("the power to bid", MAX_BID))
            return
        taken = words.take("a part of a plan")
        match word := read_name(_SYNONYMS.get(taken, taken), "a part of a plan", (*self._presets, *_WORDS)):
            case "first" | "then":
                self._bidding = self._first if word == "first" else self._parts
            case "artillery":
                pass
            case "sure":
                self._bidding["sure"] = True
            case "reserve":
                _give(self._parts, "reserve", self._amount("the reserve", MAX_POWER))
            case "retreat":
                words.skip("when", "if", "at", "with", "=")
                _give(self._parts, "retreat", words.name("a time to retreat", *get_args(Retreat)))
            case "fire" | "hold":
                _give(self._parts, "artillery", word)
            case _ if word in self._presets:
                _give(self._bidding, "preset", self._presets[word])
            case _:
                _give(self._bidding, "cards", word)

    def _amount(self, what: str, most: int) -> int:
        self._words.skip("=")
        if (number := self._words.number(what)) > most:
            raise UnreadableOrderError(f"{what.capitalize()} is 0 to {most}, not {number}.")
        return number


def _give(parts: dict[str, Any], name: str, value: object) -> None:
    if parts.setdefault(name, value) != value:
        raise UnreadableOrderError(f"The plan gives its {name} twice.")


def _completed(parts: dict[str, Any], when: str) -> dict[str, Any]:
    """Fill in what was left out. A sure bid with nothing else said falls back on the highest."""
    if "preset" in parts:
        if parts["preset"].weighed and "sure" in parts:
            raise UnreadableOrderError("A bid goes by the odds or is just enough to be sure, not both.")
        return dict(parts["preset"]) | parts
    if parts.keys() & {"power", "cards"}:
        return {"power": 0, "cards": "none"} | parts
    if "sure" not in parts:
        raise UnreadableOrderError(f"The plan does not say what to bid{f' in {when}' if when else ''}.")
    return {"power": MAX_BID, "cards": "all"} | parts


def read_plans_at(tactics: Tactics, faction: Faction, text: str) -> dict[Hex, Plan]:
    """Read territories, each followed by its plan: "E4: all in; F6: thrifty"."""
    before, *parts = _PLACE.split(text)
    if before.lower().strip() not in ("", "at", "the", "at the") or not parts:
        raise GameError(f'{quote(text)} does not begin with a territory. Write it like "E4: all in; F6: 2 power".')
    found: dict[Hex, Plan] = {}
    for name, plan in zip(parts[::2], parts[1::2], strict=True):
        if (place := Words(faction, name).place()) in found:
            raise GameError(f"{place} is given two plans.")
        found[place] = read_plan(tactics, faction, re.sub(r"(?i)\b(?:at|the|at the)\s*$", "", plan))
    return found
