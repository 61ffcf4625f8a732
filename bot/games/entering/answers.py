"""From what was typed in one field to the keys of a war file. Each reader raises `ValueError` with the mistake."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from bot.games.entering.hexes import Token, is_nothing, phrases, read_hexes, with_digits
from rules.core.board import Hex
from rules.core.factions import Penalty, Structure
from rules.core.limits import DECK
from rules.core.names import read_name
from rules.core.phrases import count, quote
from rules.files import fields

NONE = "none"
_SPELLINGS = {"armoury": "armory", "coin": "coins", "money": "coins", "card": "cards", "pop": "popularity"}
_ARMED, _SPRUNG = "armed", ("sprung", "disarmed")


def read_answer(key: str, text: str) -> dict[str, Any]:
    if key in _SEVERAL_KEYS:
        return _SEVERAL_KEYS[key](text)
    return {key: _ONE_KEY[key](text) if key in _ONE_KEY else _number(text, key)}


def _number(text: str, key: str) -> int:
    """It may be followed by what it counts, as in "21 coins"."""
    typed = re.sub(rf"(?<=\w) *{key.removesuffix('s')}s?$", "", with_digits(text).strip("$. "))
    return 0 if is_nothing(typed) else fields.integer(typed)


def _one_hex(text: str) -> Hex:
    if len(places := read_hexes(text)) != 1:
        raise ValueError('name one hex, or "home".')
    return places[0]


def _leaders(text: str) -> dict[str, Any]:
    if len(places := read_hexes(text)) != 2:
        raise ValueError("name two hexes, as in \"E4 D6\": first the character's, then the airship's.")
    return {"character": places[0], "airship": places[1]}


def _ticked(text: str) -> list[str]:
    if NONE in (names := text.split()) and len(names) > 1:
        raise ValueError('"None" is ticked beside others.')
    return [name for name in names if name != NONE]


def _word(token: Token, what: str, names: tuple[str, ...]) -> str:
    return read_name(_SPELLINGS.get(token.text, token.text), what, names)


def _structures(text: str) -> dict[str, Hex]:
    tokens = [token for phrase in phrases(text) for token in phrase]
    built: dict[str, Hex] = {}
    for at in range(0, len(tokens), 2):
        pair = {token.kind: token for token in tokens[at : at + 2]}
        if pair.keys() != {"hex", "word"}:
            raise ValueError('give each structure with its hex, as in "mine E6, mill D7".')
        if (name := _word(pair["word"], "a structure", tuple(Structure))) in built:
            raise ValueError(f"the {name} is named twice.")
        built[name] = pair["hex"].text
    return built


def _traps(text: str) -> dict[str, Any]:
    """A penalty that was left out is None."""
    found: dict[str, dict[Hex, str | None]] = {"traps": {}, "sprung": {}}
    named: list[str] = []
    for place, *words in (trap for phrase in phrases(text) for trap in _each_trap(phrase)):
        said = [_word(word, "a trap's penalty", (*Penalty, _ARMED, *_SPRUNG)) for word in words]
        penalties = [word for word in said if word in tuple(Penalty)]
        if len(penalties) > 1:
            raise ValueError(f"the trap on {place.text} has one penalty, not {len(penalties)}.")
        for name in (place.text, *penalties):
            if name in named:
                raise ValueError(f"{name} is named twice, and each trap has a hex and a penalty of its own.")
            named.append(name)
        found["sprung" if set(said) & set(_SPRUNG) else "traps"][place.text] = next(iter(penalties), None)
    return found


def _each_trap(phrase: list[Token]) -> list[list[Token]]:
    """Each with its hex first."""
    starts = [at for at, token in enumerate(phrase) if token.kind == "hex"]
    if len(starts) == 1:
        return [sorted(phrase, key=lambda token: token.kind != "hex")]
    if not starts or starts[0]:
        raise ValueError('begin each trap with its hex, as in "G6 power, G5 coins sprung".')
    return [phrase[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _cards(text: str) -> int | list[int]:
    """A count, or the values. A lone 3 could be either, so it is asked about."""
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
    return [fields.card(digit) for digit in re.findall("[0-9]", typed)]


_ONE_KEY: Mapping[str, Callable[[str], object]] = {
    "character": _one_hex,
    "airship": _one_hex,
    "mechs": read_hexes,
    "workers": read_hexes,
    "flags": read_hexes,
    "structures": _structures,
    "abilities": _ticked,
    "upgrades": _ticked,
    "cards": _cards,
}
_SEVERAL_KEYS: Mapping[str, Callable[[str], dict[str, Any]]] = {"leaders": _leaders, "traps": _traps}
