"""Reading names as people type them, and pointing at the nearest valid one when that fails."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache

from rules.core.board import COORDINATES, Hex
from rules.core.factions import Faction
from rules.core.phrases import either, quote

HOME, LOST, SECRET = "home", "lost", "secret"
_LONGEST = 40

_FACTIONS: Mapping[str, Faction] = {faction.value: faction for faction in Faction} | {
    "nordic_kingdom": Faction.NORDIC,
    "nordic_kingdoms": Faction.NORDIC,
    "rusviet_union": Faction.RUSVIET,
    "togawa_shogunate": Faction.TOGAWA,
    "crimean": Faction.CRIMEA,
    "crimean_khanate": Faction.CRIMEA,
    "saxon_empire": Faction.SAXONY,
    "saxony_empire": Faction.SAXONY,
    "polania_republic": Faction.POLANIA,
    "republic_of_polania": Faction.POLANIA,
    "clan_albion": Faction.ALBION,
}

_SYNONYMS = {
    **dict.fromkeys(("surrender", "concede", "forfeit", "capitulate", "quit", "give"), "resign"),
    **dict.fromkeys(("attack", "battle"), "fight"),
    **dict.fromkeys(("done", "finish"), "end"),
    **dict.fromkeys(("withdraw", "flee"), "retreat"),
    "skip": "pass",
}


class UnknownNameError(ValueError):
    """The text names nothing that it could name here."""


def fold(text: str) -> str:
    """Reduce the ways of typing a name to one spelling: "People's Army" is peoples_army."""
    if len(text) > _LONGEST:  # normalizing a long run of accents takes quadratic time
        text = " ".join(text.split())[: 2 * _LONGEST]
    return _fold(text)


@lru_cache(maxsize=1024)
def _fold(short: str) -> str:
    plain = re.sub("['‘’]", "", unicodedata.normalize("NFKC", short).casefold())
    return "_".join(plain.replace("-", " ").replace("_", " ").split())


@lru_cache(maxsize=256)
def nearest(folded: str, names: tuple[str, ...]) -> str | None:
    return next(iter(get_close_matches(folded[:_LONGEST], names, n=1, cutoff=0.5)), None)


def _unknown(text: str, what: str, close: str | None, names: Collection[str]) -> UnknownNameError:
    hint = f'did you mean "{close}"?' if close else f"use {either(names)}."
    return UnknownNameError(f"{quote(text)} is not {what}; {hint}")


def read_name(text: str, what: str, names: Collection[str]) -> str:
    """Read one of `names`. `what` goes into the error, with its article: "an upgrade"."""
    folded = fold(text)
    if folded in names:
        return folded
    meant = _SYNONYMS.get(folded, "")
    raise _unknown(text, what, meant if meant in names else nearest(folded, tuple(names)), names)


def find_faction(text: str) -> Faction | None:
    return _FACTIONS.get(fold(text).removeprefix("the_"))


def read_faction(text: str) -> Faction:
    if faction := find_faction(text):
        return faction
    close = nearest(fold(text), tuple(_FACTIONS))
    raise _unknown(text, "a faction", close and _FACTIONS[close], tuple(Faction))


def read_hex(text: str) -> Hex:
    """Read the name of a hex, or `HOME`."""
    folded = fold(text)
    if folded == HOME:
        return HOME
    if folded.upper() in COORDINATES:
        return folded.upper()
    raise _unknown(text, "a hex of the board", _nearest_hex(folded.upper()), ["a name such as E4", HOME])


def _nearest_hex(name: str) -> str | None:
    found = re.search(r"([A-Z])_?([0-9]{1,3})|([0-9])([A-Z])", name[:_LONGEST])
    if found is None:
        return nearest(name.lower(), (HOME,))
    row, column = ord(found[1] or found[4]), int(found[2] or found[3])
    return min(COORDINATES, key=lambda place: (abs(ord(place[0]) - row), abs(int(place[1]) - column)))
