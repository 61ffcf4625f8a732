"""From what was typed in one field to the keys of a war file. Each reader raises `ValueError` with the mistake."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.core.board import Hex
from rules.core.notation import belongings
from rules.core.notation.belongings import NONE
from rules.core.notation.hexes import read_hexes


def read_answer(key: str, text: str) -> dict[str, Any]:
    if key in _SEVERAL_KEYS:
        return _SEVERAL_KEYS[key](text)
    return {key: _ONE_KEY[key](text) if key in _ONE_KEY else belongings.read_number(text, key)}


def _leaders(text: str) -> dict[str, Any]:
    if len(places := read_hexes(text)) != 2:
        raise ValueError("name two hexes, as in \"E4 D6\": first the character's, then the airship's.")
    return {"character": places[0], "airship": places[1]}


def _ticked(text: str) -> list[str]:
    if NONE in (names := text.split()) and len(names) > 1:
        raise ValueError('"None" is ticked beside others.')
    return [name for name in names if name != NONE]


def _structures(text: str) -> dict[str, Hex]:
    return {name: place for name, place in belongings.read_structures(text).items() if place}


def _traps(text: str) -> dict[str, Any]:
    return {
        key: {place: penalty for place, penalty in traps.items() if penalty != NONE}
        for key, traps in belongings.read_traps(text).items()
    }


_ONE_KEY: Mapping[str, Callable[[str], object]] = {
    "character": belongings.read_one_hex,
    "airship": belongings.read_one_hex,
    "mechs": read_hexes,
    "workers": read_hexes,
    "flags": read_hexes,
    "structures": _structures,
    "abilities": _ticked,
    "upgrades": _ticked,
    "cards": belongings.read_cards,
}
_SEVERAL_KEYS: Mapping[str, Callable[[str], dict[str, Any]]] = {"leaders": _leaders, "traps": _traps}
