"""Building a placement, or a set of territories, tap by tap. The draft is one token: a letter for each territory."""

import string
from collections.abc import Mapping, Sequence

from bot.chat.presenter import Answer, Question, Trail
from bot.chat.war.screens.wording import place_label
from bot.chat.war.words import pieces
from bot.chat.war.words.position import about
from bot.games.types import StaleError
from rules import SeatView
from rules.core.board import Hex
from rules.core.phrases import count, series
from rules.core.tree import Node, Several, Spread
from rules.war.placement import evenly

_DIGITS = string.digits + string.ascii_letters
_OPEN, _DONE = "~", "="


def is_draft(token: str) -> bool:
    return token.startswith((_OPEN, _DONE))


def _pack(places: Sequence[Hex], counts: Mapping[Hex, int], mark: str = _OPEN) -> str:
    return mark + "".join(_DIGITS[counts.get(place, 0)] for place in places)


def _unpack(places: Sequence[Hex], rest: Trail) -> dict[Hex, int]:
    letters = rest[0][1:] if rest else "0" * len(places)
    if len(letters) != len(places) or not set(letters) <= set(_DIGITS):
        raise StaleError
    return {place: _DIGITS.index(letter) for place, letter in zip(places, letters, strict=True) if letter != "0"}


def spread(view: SeatView, node: Spread, done: Trail, rest: Trail) -> Question | Node:
    """Where next, then how many, until all are placed."""
    land, placed = node.territories, _unpack(node.territories, rest)
    left = node.total - sum(placed.values())
    if left < 0 or not set(rest[1:]) <= set(land):
        raise StaleError
    if not left:
        return node.then(tuple(placed.items()))

    def adding(more: Mapping[Hex, int]) -> Trail:
        return (*done, _pack(land, {place: placed.get(place, 0) + more.get(place, 0) for place in land}))

    if rest[1:]:
        sizes = [Answer(f"All {n}" if n == left else str(n), adding({rest[1]: n})) for n in range(left, 0, -1)]
        return Question(f"**How many on {rest[1]}?**", sizes)
    gates = [gate for gate in view.public.gates(view.faction) if gate in land]
    places = [
        Answer(place_label(view, place), adding({place: 1}) if left == 1 else (*adding({}), place), about(view, place))
        for place in sorted(land, key=lambda place: place not in gates)
    ]
    so_far = f"\nSo far: {pieces.placement(tuple(placed.items()))}." if placed else ""
    shortcut = [Answer(f"Spread {left} over my gates", adding(dict(evenly(gates, left))))] if gates else []
    return Question(f"**{count(left, 'division')} to place. Where?**{so_far}", places, shortcut)


def several(view: SeatView, node: Several, done: Trail, rest: Trail) -> Question | Node:
    """Each tap adds a territory or takes it out again."""
    land, chosen = node.territories, _unpack(node.territories, rest)
    if chosen and rest[0].startswith(_DONE):
        return node.then(tuple(chosen))
    places = [
        Answer(
            f"{place} ✓" if place in chosen else place,
            (*done, _pack(land, {**chosen, place: int(place not in chosen)})),
            about(view, place),
        )
        for place in land
    ]
    finish = [Answer("These are all", (*done, _pack(land, chosen, _DONE)))] if chosen else []
    text = (
        "**Which territories does the truce cover?**\n-# Neither side may enter or bombard one that the other controls."
    )
    return Question(text + (f"\nSo far: {series(chosen)}." if chosen else ""), places, finish)
