"""Cut a typed text into its orders, and put each in the notation's own words. None of it needs the position."""

import re
from collections.abc import Iterator

from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.notation.typed import bare_line, split_faction
from rules.core.notation.words import Words
from rules.core.orders import Order
from rules.standard.notation import read_order
from rules.standard.orders import ORDERS
from rules.standard.terms import Resource, Unit

KINDS = {kind.verb: kind for kind in ORDERS}
UNITS = {"workers": "worker", "mechs": "mech", "hero": "character", "leader": "character"}
"""Other words for each unit."""

_RESOURCE = "|".join(Resource)
_AMOUNT, _CURRENCY = r"(?:\+?[0-9] +)?(?:combat +)?", "power|cards?|coins?|popularity|pop"
_OTHER_WORDS = [
    (re.compile(rf"(?:{said})\b", re.IGNORECASE), meant)
    for said, meant in (
        (r"(?:move|combat|factory) +(gain|onward|halt|flag|trap|fight|artillery|bid|flee|take|activate)", r"\1"),
        (r"(?:move +)?(?:(?:my|the|a) +)?(worker|mech|character)s?", r"\1"),
        (r"(?:move +)?(?:(?:my|the) +)?(?:hero|leader)", "character"),
        (r"(?:place|lay|put|set) +(?:(?:a|my|the) +)?(flag|trap)", r"\1"),
        (rf"(?:take|gain|resource) +((?:[0-9]+ +|an? +)?(?:{_RESOURCE}))", r"resources \1"),
        (r"(?:take|gain) +(?:(?:the|a) +)?(?:coins?|money)", "gain"),
        (r"take +(\+?[0-9]+ +coins?)", r"gain \1"),
        (r"(?:use|activate) +(?:(?:my|the) +)?factory(?: +card)?(?= *$| +with)", "activate"),
        (rf"upgrade +(?:(?:bolster|trade|gain|move) +)?(?:(?:to|for) +)?{_AMOUNT}({_CURRENCY})", r"upgrade \1"),
        (r"upgrade +(move|produce) +(?:(?:to|on) +)?[0-9](?: +(?:units|territories))?", r"upgrade \1"),
        (r"upgrade +trade", "upgrade popularity"),
        (r"upgrade +gain", "upgrade coins"),
        (r"(?:choose +|take +)?option", "encounter"),
        (r"(?:reveal|complete|score)(?: +(?:my|the))?(?: +objective)?", "objective"),
        (r"(fire|hold)(?: +(?:the|my))?(?: +(?:artillery|fire))?", r"artillery \1"),
        (r"recruit", "enlist"),
        (r"stop", "halt"),
    )
]
_OPENINGS = {*KINDS, *UNITS, "move", "factory", "place", "lay", "option", "reveal", "recruit", "stop", "fire", "hold"}
_OPENINGS |= {"done", "skip"}
_BREAK = re.compile(r"((?: *(?:[;,]|\.(?= )|\band\b|\bthen\b))+ *)", re.IGNORECASE)
_WORDS_NEEDED = {
    "upgrade": 3,
    "enlist": 3,
    "choose": 2,
}  # their later words may be verbs too, as in "upgrade move, build"
_LEAVING = re.compile(r"(?:resign|surrender|concede|forfeit|quit|give up)\b", re.IGNORECASE)


def verb_of(order: str) -> str:
    return re.split(r"[^a-z]", order.lower(), maxsplit=1)[0]


def split_orders(text: str) -> list[tuple[Faction | None, str]]:
    """List the orders of a text, each with the faction that was typed before it, if any."""
    Words(Faction.NORDIC, text)  # refuses an overlong text as a whole
    named = (split_faction(part, _OPENINGS) for part in _parts(bare_line(text)))
    return [(faction, _respelled(order)) for faction, order in named]


def _parts(line: str) -> Iterator[str]:
    """Break the line at each comma, semicolon, full stop, "and" or "then" that a new order follows."""
    order, *rest = _BREAK.split(line)
    for gap, piece in zip(rest[::2], rest[1::2], strict=True):
        own = _respelled(split_faction(order, _OPENINGS)[1])
        complete = len(_BREAK.sub(" ", own).split()) >= _WORDS_NEEDED.get(verb_of(own), 1)
        if own.lower() == "move" and verb_of(piece) in (*Unit, *UNITS, "gain"):  # "move, worker D7 E7"
            order += f" {piece}"
        elif complete and _begins_an_order(piece):
            yield order
            order = piece
        else:
            order += gap + piece
    yield order


def _begins_an_order(piece: str) -> bool:
    if re.fullmatch(r"(?:workers?|mechs?|factory)\W*", piece, re.IGNORECASE):  # a part of a load, or a territory
        return False
    return verb_of(re.sub(r"^[a-z ]+: *(?=[a-z]{3})", "", piece.lower())) in _OPENINGS


def _respelled(order: str) -> str:
    if _LEAVING.match(order):
        raise UnreadableOrderError("Nobody resigns from the first half. To stop playing, use /game leave.")
    for said, meant in _OTHER_WORDS:
        if found := said.match(order):
            return found.expand(meant) + order[found.end() :]
    return order


def read_one(faction: Faction, text: str) -> Order:
    """Read one order that is written out in full. It is the faction's, unless it begins with another."""
    (named, order), *further = split_orders(text)
    if further:
        raise UnreadableOrderError(f"That is {len(further) + 1} orders. Give them one at a time.")
    return read_order(named or faction, order)
