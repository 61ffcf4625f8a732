"""Read a faction's numbers, structures, traps and cards as people type them, in a form or in an override.

Each reader raises `ValueError` with the mistake.
"""

import re

from rules.core.board import Hex
from rules.core.factions import Penalty, Structure
from rules.core.names import read_name
from rules.core.notation import fields
from rules.core.notation.hexes import Token, is_nothing, phrases, read_hexes, with_digits
from rules.core.phrases import count, quote
from rules.core.position.limits import DECK

NONE = "none"
ARMED, SPRUNG = "armed", "sprung"
SPELLINGS = {
    "armoury": "armory",
    "card": "cards",
    "coin": "coins",
    "disarmed": SPRUNG,
    "money": "coins",
    "pop": "popularity",
}


def read_number(text: str, key: str) -> int:
    """Read a number, which may be followed by what it counts, as in "21 coins"."""
    typed = re.sub(rf"(?<=\w) *{key.removesuffix('s')}s?$", "", with_digits(text).strip("$. "))
    return 0 if is_nothing(typed) else fields.integer(typed)


def read_one_hex(text: str) -> Hex:
    if len(places := read_hexes(text)) != 1:
        raise ValueError('name one hex, or "home".')
    return places[0]


def read_word(word: str, what: str, names: tuple[str, ...]) -> str:
    """Read one of `names`, or another common word for it."""
    return read_name(SPELLINGS.get(word.lower(), word), what, names)


def read_structures(text: str) -> dict[str, Hex | None]:
    """Read "mine E6, mill D7". A structure that is "none" has no hex."""
    tokens = [token for phrase in phrases(text) for token in phrase]
    built: dict[str, Hex | None] = {}
    for at in range(0, len(tokens), 2):
        pair = {"hex" if token.text == NONE else token.kind: token for token in tokens[at : at + 2]}
        if pair.keys() != {"hex", "word"}:
            raise ValueError('give each structure with its hex, as in "mine E6, mill D7".')
        if (name := read_word(pair["word"].text, "a structure", tuple(Structure))) in built:
            raise ValueError(f"the {name} is named twice.")
        built[name] = None if pair["hex"].text == NONE else pair["hex"].text
    return built


def read_traps(text: str, *, shared_penalties: bool = False) -> dict[str, dict[Hex, str | None]]:
    """Read "G6 power, G5 coins sprung" into `traps` and `sprung`. A penalty that was left out is None.

    "G6 none" says that there is no trap on G6, and has `NONE` in place of a penalty.
    """
    found: dict[str, dict[Hex, str | None]] = {"traps": {}, "sprung": {}}
    named: list[str] = []
    for place, *words in (trap for phrase in _trap_phrases(text) for trap in _each_trap(phrase)):
        said = [read_word(word.text, "a trap's penalty", (*Penalty, ARMED, SPRUNG, NONE)) for word in words]
        penalties = [word for word in said if word not in (ARMED, SPRUNG)]
        if len(penalties) > 1:
            raise ValueError(f"the trap on {place.text} has one penalty, not {len(penalties)}.")
        for name in (place.text, *(() if shared_penalties else penalties)):
            if name in named and name != NONE:
                raise ValueError(f"{name} is named twice, and each trap has a hex and a penalty of its own.")
            named.append(name)
        found[SPRUNG if SPRUNG in said else "traps"][place.text] = next(iter(penalties), None)
    return found


def _trap_phrases(text: str) -> list[list[Token]]:
    """Split the text into phrases, but not at the comma of "G6, power"."""
    found = phrases(text)
    if all(any(token.kind == "hex" for token in phrase) for phrase in found):
        return found
    return [[token for phrase in found for token in phrase]]


def _each_trap(phrase: list[Token]) -> list[list[Token]]:
    """Split a phrase into traps, each with its hex first."""
    starts = [at for at, token in enumerate(phrase) if token.kind == "hex"]
    if len(starts) == 1:
        return [sorted(phrase, key=lambda token: token.kind != "hex")]
    if not starts or starts[0]:
        raise ValueError('begin each trap with its hex, as in "G6 power, G5 coins sprung".')
    return [phrase[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def read_cards(text: str) -> int | list[int]:
    """Read a count, or the values. A lone 3 could be either, so it is asked about."""
    typed = with_digits(text).strip().rstrip(".")
    if is_nothing(typed) or typed == "no cards":
        return 0
    if counted := re.fullmatch(r"([0-9]+) *(?:cards?|random|dealt)", typed):
        return int(counted[1])
    if not re.fullmatch(r"(?:a|and|[0-9 ,;+&/.])*[0-9]", typed):
        raise ValueError(f'{quote(text)} is neither a count, such as "3 cards", nor values, such as "2 2 5".')
    if typed in map(str, DECK):
        raise ValueError(
            f'write "{count(int(typed), "card")}" to be dealt that many, or "a {typed}" for that one card.'
        )
    if typed.isdigit() and not set(typed) <= set(map(str, DECK)):
        if len(typed) > 2:
            fields.card(next(digit for digit in typed if int(digit) not in DECK))
        return int(typed)
    return [fields.card(digit) for digit in re.findall(r"[0-9]", re.sub(r"\b0+(?=[0-9])", "", typed))]
