"""The kinds of value in a war file. Each reads what people type, and says in their words what is wrong."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from pydantic import BeforeValidator

from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.names import fold, read_faction, read_hex, read_name
from rules.core.phrases import either, quote
from rules.core.position.limits import DECK

T = TypeVar("T")
_DIGITS = re.compile(r"\s*[-+]?[0-9]{1,80}\s*")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class KeyedError(ValueError):
    """Something is wrong with one key of the table that is being read."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    return quote(value) if isinstance(value, str) else quote(str(value)).strip('"')


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"this must be {what}, in quotes, not {shown(value)}.")
    return value


def integer(value: object) -> int:
    if isinstance(value, float) and abs(value) < 2**53 and value.is_integer():
        return int(value)
    if type(value) is int or (isinstance(value, str) and _DIGITS.fullmatch(value)):
        return int(value)
    raise ValueError(f"this must be a whole number, not {shown(value)}.")


def within(value: object, least: int, most: int) -> int:
    if not least <= (number := integer(value)) <= most:
        raise ValueError(f"this must be from {least} to {most:,}, not {shown(number)}.")
    return number


def truth(value: object) -> bool:
    found = _TRUTH.get(fold(value)) if isinstance(value, str) else value
    if not isinstance(found, bool):
        raise ValueError(f"this must be true or false, not {shown(value)}.")
    return found


def place(value: object) -> Hex:
    return read_hex(text(value, "the name of a hex"))


def faction(value: object) -> Faction:
    return read_faction(text(value, "a faction"))


def card(value: object) -> int:
    if (number := integer(value)) not in DECK:
        raise ValueError(f"there is no card of value {shown(number)}; a card is a {either(DECK)}.")
    return number


def up_to(most: int) -> BeforeValidator:
    return BeforeValidator(lambda value: within(value, 0, most))


def one_of(what: str, names: Collection[str]) -> Callable[[object], str]:
    return lambda value: read_name(text(value, what), what, names)


def listed(value: object, read: Callable[[object], T], most: int, *, repeats: bool = True) -> list[T]:
    """Read a list. One name alone counts as a list of one."""
    if not isinstance(value, list | str):
        raise ValueError(f"this must be a list in [ ], not {shown(value)}.")
    if isinstance(value, list) and len(value) > most:
        raise ValueError(f"this may list at most {most}, not {len(value)}.")
    items = [read(item) for item in (value if isinstance(value, list) else [value])]
    for index, item in enumerate(items):
        if not repeats and item in items[:index]:
            raise ValueError(f"{item} is named twice.")
    return items


def list_of(read: Callable[[object], object], most: int, *, repeats: bool = True) -> BeforeValidator:
    return BeforeValidator(lambda value: listed(value, read, most, repeats=repeats))


def keyed(value: object, read_key: Callable[[str], T]) -> dict[T, Any]:
    """Read a table, and give each key its one true spelling. Two spellings of one key are ambiguous."""
    if not isinstance(value, dict):
        raise ValueError(f"this must be a table of names and values, not {shown(value)}.")
    spellings: dict[T, str] = {}
    for typed in value:
        try:
            key = read_key(typed)
        except ValueError as error:
            raise KeyedError(typed, str(error)) from None
        if key in spellings:
            raise KeyedError(typed, f"{quote(spellings[key])} and {quote(typed)} both name {key}; keep one.")
        spellings[key] = typed
    return {key: value[typed] for key, typed in spellings.items()}


def table_of(read_key: Callable[[str], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: keyed(value, read_key))
