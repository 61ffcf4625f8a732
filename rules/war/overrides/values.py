"""The kinds of value that an override sets, as they are typed."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import TypeVar

from rules.core.board import Hex
from rules.core.errors import UnreadableOrderError
from rules.core.limits import DECK
from rules.core.phrases import either
from rules.war.notation.words import Words
from rules.war.overrides.kinds import Value

T = TypeVar("T")
K = TypeVar("K", bound=str)
Name = TypeVar("Name", bound=StrEnum)
NONE = "none"


def number(words: Words) -> int:
    return words.number("the number")


def card(words: Words) -> int:
    if (value := words.number("a card's value")) not in DECK:
        raise UnreadableOrderError(f"There is no card of value {value}; a card is a {either(DECK)}.")
    return value


def named(what: str, kind: type[Name]) -> Callable[[Words], Name]:
    return lambda words: kind(words.name(what, *kind))


def or_none(read: Callable[[Words], T]) -> Callable[[Words], T | None]:
    return lambda words: None if words.skip(NONE) else read(words)


def several(read: Callable[[Words], K | int], *, repeats: bool = False) -> Callable[[Words], tuple[K | int, ...]]:
    def read_all(words: Words) -> tuple[K | int, ...]:
        found = [] if words.skip(NONE) else [read(words)]
        while found and words.more():
            found.append(read(words))
        _once_each(() if repeats else found)
        return tuple(sorted(found))

    return read_all


def pairs(key: Callable[[Words], K], value: Callable[[Words], T]) -> Callable[[Words], tuple[tuple[K, T], ...]]:
    """Such as "E5=3 D6=0"."""

    def read_all(words: Words) -> tuple[tuple[K, T], ...]:
        found: list[tuple[K, T]] = []
        while not found or words.more():
            name = key(words)
            words.skip("=")
            found.append((name, value(words)))
        _once_each([name for name, _ in found])
        return tuple(found)

    return read_all


def place(words: Words) -> Hex:
    return words.place()


def _once_each(names: Collection[object]) -> None:
    for name in names:
        if list(names).count(name) > 1:
            raise UnreadableOrderError(f"{name} is named twice.")


def write_value(value: Value) -> str:
    if not isinstance(value, tuple):
        return NONE if value is None else str(value)
    parts = (f"{one[0]}={write_value(one[1])}" if isinstance(one, tuple) else str(one) for one in value)
    return " ".join(parts) or NONE
