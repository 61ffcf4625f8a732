"""Read hexes and their counts as people type them on a phone: "d7 e6, E7", "2x d7", "E5:3", "D7 (2) and home"."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from rules.core.board import FACTORY, Hex
from rules.core.names import HOME, fold, read_hex
from rules.core.phrases import quote, shorten

_NOTHING = ("none", "no", "nothing", "0", "")
NAMED_HEXES = {"home": HOME, "base": HOME, "factory": FACTORY}
_FILLERS = ("and", "on", "at", "in", "to", "the", "my")
_MOST_OF_A_KIND = 20
_MOST_DIGITS = 6
_PIECES = re.compile(r"\b(?:workers?|mechs?|flags?|character|airship|divisions?|divs?)\b")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SIGNED_OR_FRACTION = re.compile(r"(?:\+ *|(?:^|[=:x×*(]) *[-−]|\s[-−](?=[0-9])|\b[0-9]+\.)[0-9]+")
_TOKEN = re.compile(
    r"(?:[x×*=:(]\s*(?P<after>[0-9]+))|(?P<before>[0-9]+)\s*(?:[x×*]|(?:on|at|in|to)\b)|(?P<number>[0-9]+)"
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
    """Put text in lower case, with "2" for "two"."""
    return spell_numbers(text.lower())


def spell_numbers(text: str) -> str:
    """Write "2" for "two" or "Two"."""
    words = rf"\b(?:{'|'.join(_NUMBERS)})\b"
    return re.sub(words, lambda word: str(_NUMBERS.index(word[0].lower())), text, flags=re.IGNORECASE | re.ASCII)


def phrases(text: str) -> list[list[Token]]:
    """Split text at commas into lists of tokens. Raises `ValueError` for a hex that the board does not have."""
    parts = [] if is_nothing(text) else re.split(r"[,;\n]", unicodedata.normalize("NFKC", text).lower())
    found = [[_token(match) for match in _TOKEN.finditer(part) if match["word"] not in _FILLERS] for part in parts]
    if parts and not any(found):
        raise ValueError(f"{quote(text)} names no hex; write a name such as E4.")
    return [tokens for tokens in found if tokens]


def _token(match: re.Match[str]) -> Token:
    if match["hex"]:
        return Token("hex", read_hex(re.sub("[ -]", "", match["hex"]).upper()))
    if word := match["word"]:
        return Token("hex", NAMED_HEXES[word]) if word in NAMED_HEXES else Token("word", word)
    if match["number"]:
        return Token("number", match["number"])
    return Token("before", match["before"]) if match["before"] else Token("after", match["after"])


def read_hexes(text: str) -> list[Hex]:
    """List a hex for each piece: "d7 x2, e6" is D7, D7 and E6."""
    found = [(place, 1 if pieces is None else pieces) for place, pieces in read_counts(text)]
    for place, pieces in found:
        if not 1 <= pieces <= _MOST_OF_A_KIND:
            raise ValueError(f"{place} cannot have {pieces} of them.")
    return [place for place, pieces in found for _ in range(pieces)]


def read_counts(text: str) -> list[tuple[Hex, int | None]]:
    """List each hex with the count that was typed for it, if there was one."""
    if odd := _SIGNED_OR_FRACTION.search(unicodedata.normalize("NFKC", text).lower()):
        raise ValueError(f"{quote(odd[0].lstrip('=:x×*( '))} cannot be a count; write a whole number, with no sign.")
    found = phrases(_PIECES.sub(" ", with_digits(text)).strip() or text)
    tokens = [token for phrase in found for token in phrase]
    if re.fullmatch("(?:hex(?:number|after))+", "".join(token.kind for token in tokens)):
        found = [tokens]  # in "E5,3,D7,2" the commas group nothing
    return [pair for phrase in found for pair in _counted(phrase)]


def _counted(tokens: list[Token]) -> list[tuple[Hex, int | None]]:
    places = {at: read_hex(token.text) for at, token in enumerate(tokens) if token.kind in ("hex", "word")}
    counts: dict[int, int] = {}
    for at, token in enumerate(tokens):
        if at not in places:
            owner = _owner(tokens, at)
            if owner not in places or owner in counts:
                number = shorten(token.text)
                raise ValueError(f'I cannot tell which hex the {number} belongs to; write it as in "D7 x2, E6 x1".')
            if len(token.text) > _MOST_DIGITS:
                raise ValueError(f"{places[owner]} cannot have {shorten(token.text)} of them.")
            counts[owner] = int(token.text)
    return [(place, counts.get(at)) for at, place in places.items()]


def _owner(tokens: list[Token], at: int) -> int | None:
    """Find a number's hex. A bare one goes the way that the phrase begins or ends: "2 d7 3 e6", "d7 2 e6 3"."""
    if tokens[at].kind != "number" and len(tokens) > 2:
        return at + 1 if tokens[at].kind == "before" else at - 1
    if tokens[0].kind != "hex":
        return at + 1
    return at - 1 if tokens[-1].kind != "hex" else None
