"""Read, write and compare the values that an override sets."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import TypeAlias, TypeVar

from rules.core.board import Hex
from rules.core.errors import UnreadableOrderError
from rules.core.events import Change
from rules.core.factions import Faction, Penalty, Structure
from rules.core.names import read_name
from rules.core.notation import belongings
from rules.core.notation.belongings import ARMED, NONE, SPRUNG
from rules.core.notation.hexes import is_nothing, read_counts, read_hexes, with_digits
from rules.core.notation.words import Words
from rules.core.overrides.kinds import Value

# Read and write the values that an override sets. They may be typed as in the guided forms.

Name = TypeVar("Name", bound=StrEnum)
_TWO_WORDS = re.compile(r"(people['’]?s) +", re.IGNORECASE)
_read_traps = partial(belongings.read_traps, shared_penalties=True)


def number(counted: str) -> Callable[[Words], int]:
    """Read "20", "none", or "20 coins" if `counted` is coins."""

    def read(text: str) -> int:
        if not 0 <= (found := belongings.read_number(text, counted)) < 10**6:
            raise ValueError("write a whole number from 0 to 999999.")
        return found

    return lambda words: words.rest(read, "the number")


def place(words: Words) -> Hex:
    return words.own(words.rest(belongings.read_one_hex, "a hex"))


def place_or_none(words: Words) -> Hex | None:
    found = words.rest(lambda text: None if is_nothing(text) else belongings.read_one_hex(text), "a hex")
    return found and words.own(found)


def pieces(words: Words) -> tuple[Hex, ...]:
    return tuple(sorted(map(words.own, words.rest(read_hexes, "a hex"))))


def flags(words: Words) -> tuple[Hex, ...]:
    _once_each(found := pieces(words))
    return found


def divisions(words: Words) -> tuple[tuple[Hex, int], ...]:
    """Read "E5=3 D6=0". A hex with no count has one, as a piece has in the guided forms."""
    typed = [(words.own(where), count) for where, count in words.rest(read_counts, "a hex")]
    counted = [(where, count) for where, count in typed if count is not None]
    bare = Counter(where for where, count in typed if count is None)
    _once_each([*(where for where, _ in counted), *bare])
    return (*counted, *bare.items())


def structures(words: Words) -> tuple[tuple[Structure, Hex | None], ...]:
    built = words.rest(belongings.read_structures, "a structure")
    return tuple((Structure(name), where and words.own(where)) for name, where in built.items())


def armed_traps(words: Words) -> tuple[tuple[Hex, str | None], ...]:
    """Pair each hex with a penalty, `ARMED` if that was left out, a penalty and `SPRUNG`, or None for no trap."""
    found = words.rest(_read_traps, "a hex")
    armed = [(words.own(where), None if said == NONE else said or ARMED) for where, said in found["traps"].items()]
    return (*armed, *((where, said and f"{said} {SPRUNG}") for where, said in _face_up(words, found[SPRUNG])))


def sprung_traps(words: Words) -> tuple[tuple[Hex, Penalty | None], ...]:
    found = words.rest(_read_traps, "a hex")
    return _face_up(words, found["traps"] | found[SPRUNG])


def _face_up(words: Words, traps: Mapping[Hex, str | None]) -> tuple[tuple[Hex, Penalty | None], ...]:
    for where in (where for where, said in traps.items() if said is None):
        raise UnreadableOrderError(f"A sprung trap lies face up, so name the penalty of the one on {where}.")
    return tuple((words.own(where), None if said == NONE else Penalty(said or "")) for where, said in traps.items())


def hand_size(words: Words) -> int | tuple[int, ...]:
    """Read a count, or values such as "2 2 5". A number alone is a count."""
    return _cards(words, lambda digits: f"{digits} cards")


def hand(words: Words) -> int | tuple[int, ...]:
    """Read values, or a count such as "3 cards". Digits alone are values."""
    return _cards(words, lambda digits: f"a {digits}" if int(digits) else NONE) or ()


def _cards(words: Words, spell_out: Callable[[str], str]) -> int | tuple[int, ...]:
    def read(text: str) -> int | list[int]:
        return belongings.read_cards(spell_out(digits) if (digits := with_digits(text)).isdecimal() else text)

    found = words.rest(read, "a card")
    return found if isinstance(found, int) else tuple(sorted(found))


def names(what: str, kind: type[Name]) -> Callable[[Words], tuple[Name, ...]]:
    """Read a list such as "riverwalk, People's Army and speed", or "none"."""

    def read(text: str) -> list[Name]:
        listed = [] if is_nothing(text) else re.split(r"[\s,;+&/]+", _TWO_WORDS.sub(r"\1_", text))
        return [
            kind(belongings.read_word(word, what, tuple(kind))) for word in listed if word.lower() not in ("", "and")
        ]

    def read_all(words: Words) -> tuple[Name, ...]:
        _once_each(found := words.rest(read, what))
        return tuple(sorted(found))

    return read_all


def name_or_none(what: str, kind: type[Name]) -> Callable[[Words], Name | None]:
    return lambda words: words.rest(
        lambda text: None if is_nothing(text) else kind(read_name(text, what, tuple(kind))), what
    )


def _once_each(found: Sequence[object]) -> None:
    for name in found:
        if found.count(name) > 1:
            raise UnreadableOrderError(f"{name} is named twice.")


def write_value(value: Value) -> str:
    if not isinstance(value, tuple):
        return NONE if value is None else str(value)
    parts = (f"{one[0]}={write_value(one[1])}" if isinstance(one, tuple) else str(one) for one in value)
    return " ".join(parts) or NONE


# Compare the public facts of two positions, in the terms of the notation.

Facts: TypeAlias = Mapping[Faction | None, Mapping[str, Value]]
"""The values of each faction's keys, and under None those of the whole table."""


def differences(before: Facts, after: Facts, absent: Callable[[str], str]) -> Iterator[Change]:
    """Yield what differs, the table's first. `absent` gives the value of a key that one side lacks."""
    for owner in (None, *Faction):
        sides = before.get(owner, {}), after.get(owner, {})
        for key in {**sides[1], **sides[0]}:
            old, new = (write_value(facts[key]) if key in facts else absent(key) for facts in sides)
            if old != new:
                yield Change(owner, key, old, new)
