"""Walk an engine's tree of choices by taps. A trail is the answers so far, and fits in a button's id."""

import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.chat.messages.pictures import Reach
from bot.chat.presenter import Answer, Question, Trail
from bot.games.types import StaleError
from rules.core.board import Hex
from rules.core.orders import Order
from rules.core.tree import Node, Pick, Several, Spread

_DIGITS = string.digits + string.ascii_letters
_OPEN, _DONE = "~", "="


@dataclass(frozen=True)
class Way:
    """One answer of a `Fork`, and where it leads."""

    label: str
    then: Callable[[], "Fork | Node"]
    note: str = ""


@dataclass(frozen=True)
class Fork:
    """A worded question, with its answers by token. A `skippable` one is not asked if it has only one answer."""

    text: str
    ways: dict[str, Way]
    skippable: bool = False
    reach: Reach | None = None
    attack: tuple[Hex, int] | None = None
    bids: Mapping[str, Order] = field(default_factory=dict)


@dataclass(frozen=True)
class Draft:
    """A placement or a set of territories that is being built. In a trail it is one token, with a letter a place."""

    before: Trail
    places: Sequence[Hex]
    counts: Mapping[Hex, int]
    selected: Hex | None = None  # the place whose count is asked next

    def adding(self, more: Mapping[Hex, int], *, done: bool = False) -> Trail:
        """Build the trail of this draft with these counts added."""
        letters = (_DIGITS[self.counts.get(place, 0) + more.get(place, 0)] for place in self.places)
        return (*self.before, (_DONE if done else _OPEN) + "".join(letters))

    def toggling(self, place: Hex) -> Trail:
        return self.adding({place: -self.counts[place] if place in self.counts else 1})


class Asker(Protocol):
    """Words the questions that lead to one order."""

    def pick(self, node: Pick[Any]) -> Fork: ...

    def spread(self, draft: Draft, left: int) -> Question: ...

    def several(self, draft: Draft) -> Question: ...


def walk(asker: Asker | None, node: Fork | Node, trail: Trail) -> Question | Order:
    """Follow a trail, whose first token has led to `node`, to the next question or the finished order.

    A tree that is all forks is already worded, and needs no `asker`.
    """
    taken = 1
    while not isinstance(node, Order):
        done, rest = trail[:taken], trail[taken:]
        if not isinstance(node, Fork):
            assert asker is not None
            found = asker.pick(node) if isinstance(node, Pick) else _drafted(asker, node, done, rest)
            if isinstance(found, Question):
                return found
            node, taken = found, taken + (not isinstance(node, Pick))
        elif node.skippable and len(node.ways) == 1:
            node = next(iter(node.ways.values())).then()
        elif not rest:
            answers = [Answer(way.label, (*done, token), way.note) for token, way in node.ways.items()]
            return Question(node.text, answers, reach=node.reach, attack=node.attack, bids=node.bids)
        elif rest[0] in node.ways:
            node, taken = node.ways[rest[0]].then(), taken + 1
        else:
            raise StaleError
    if trail[taken:]:
        raise StaleError
    return node


def token_of(option: object) -> str:
    """Write an option of a `Pick` as a token of a trail."""
    return "".join(map(str, option)) or "none" if isinstance(option, tuple) else str(option)


def is_draft(token: str) -> bool:
    return token.startswith((_OPEN, _DONE))


def _drafted(asker: Asker, node: Spread | Several, done: Trail, rest: Trail) -> Question | Node:
    """Ask for more of a draft, or go on if it is complete."""
    counts = _unpack(node.territories, rest)
    if isinstance(node, Several):
        if counts and rest[0].startswith(_DONE):
            return node.then(tuple(counts))
        return asker.several(Draft(done, node.territories, counts))
    left = node.total - sum(counts.values())
    if left < 0 or not set(rest[1:]) <= set(node.territories):
        raise StaleError
    if not left:
        return node.then(tuple(counts.items()))
    return asker.spread(Draft(done, node.territories, counts, rest[1] if rest[1:] else None), left)


def _unpack(places: Sequence[Hex], rest: Trail) -> dict[Hex, int]:
    letters = rest[0][1:] if rest else "0" * len(places)
    if len(letters) != len(places) or not set(letters) <= set(_DIGITS):
        raise StaleError
    return {place: _DIGITS.index(context) for place, context in zip(places, letters, strict=True) if context != "0"}
