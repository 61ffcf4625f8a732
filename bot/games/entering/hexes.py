"""Reading hexes as people type them on a phone: "d7 e6, E7", "2x d7", "D7 (2) and home"."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from rules.core.board import FACTORY, Hex
from rules.core.names import HOME, fold, read_hex
from rules.core.phrases import quote

_NOTHING = ("none", "no", "nothing", "0", "")
_NAMES = {"home": HOME, "base": HOME, "factory": FACTORY}
_FILLERS = ("and", "on", "at", "in", "the", "my")
_MOST_OF_A_KIND = 20
_PIECES = re.compile(r"\b(?:workers?|mechs?|flags?|character|airship)\b")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TOKEN = re.compile(
    r"(?:[x×*=(]\s*(?P<after>[0-9]+))|(?P<before>[0-9]+)\s*(?:[x×*]|on\b|at\b|in\b)|(?P<number>[0-9]+)"
    r"|(?P<hex>[^\W\d_][ -]?[0-9]+)|(?P<word>[^\W\d_]+)"
)


@dataclass(frozen=True)
class Token:
    """A hex, another word, or a number. `before` and `after` are numbers that say on which side their hex is."""

    kind: Literal["hex", "word", "number", "before", "after"]
    text: str


def is_nothing(text: str) -> bool:
    return fold(text).strip(".\N{EN DASH}\N{EM DASH}") in _NOTHING


def with_digits(text: str) -> str:
    """In lower case, with "2" for "two"."""
    return re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[0])), text.lower())


def phrases(text: str) -> list[list[Token]]:
    """What stands between commas. Raises `ValueError` for a hex that the board does not have."""
    parts = [] if is_nothing(text) else re.split(r"[,;\n]", unicodedata.normalize("NFKC", text).lower())
    found = [[_token(match) for match in _TOKEN.finditer(part) if match["word"] not in _FILLERS] for part in parts]
    if parts and not any(found):
        raise ValueError(f"{quote(text)} names no hex; write a name such as E4.")
    return [tokens for tokens in found if tokens]


def _token(match: re.Match[str]) -> Token:
    if match["hex"]:
        return Token("hex", read_hex(re.sub("[ -]", "", match["hex"]).upper()))
    if word := match["word"]:
        return Token("hex", _NAMES[word]) if word in _NAMES else Token("word", word)
    if match["number"]:
        return Token("number", match["number"])
    return Token("before", match["before"]) if match["before"] else Token("after", match["after"])


def read_hexes(text: str) -> list[Hex]:
    """One for each piece."""
    bare = _PIECES.sub(" ", with_digits(text)).strip() or text
    return [place for tokens in phrases(bare) for place in _counted(tokens)]


def _counted(tokens: list[Token]) -> list[Hex]:
    places = {at: read_hex(token.text) for at, token in enumerate(tokens) if token.kind in ("hex", "word")}
    counts: dict[int, int] = {}
    for at, token in enumerate(tokens):
        if at not in places:
            owner = _owner(tokens, at)
            if owner not in places or owner in counts:
                raise ValueError(f'I cannot tell which hex the {token.text} belongs to; write it as in "D7 x2, E6".')
            if not 1 <= int(token.text) <= _MOST_OF_A_KIND:
                raise ValueError(f"{places[owner]} cannot have {token.text} of them.")
            counts[owner] = int(token.text)
    return [place for at, place in places.items() for _ in range(counts.get(at, 1))]


def _owner(tokens: list[Token], at: int) -> int | None:
    """A bare number goes the way that the phrase begins or ends: "2 d7 3 e6", or "d7 2 e6 3"."""
    if tokens[at].kind != "number" and len(tokens) > 2:
        return at + 1 if tokens[at].kind == "before" else at - 1
    if tokens[0].kind != "hex":
        return at + 1
    return at - 1 if tokens[-1].kind != "hex" else None
