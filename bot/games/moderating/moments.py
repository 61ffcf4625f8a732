"""The orders of a war and the moments between them, named without their secrets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.store.lineage import Link
from bot.store.log import Source
from rules.war import orders
from rules.war.overrides.armies import KEYS
from rules.war.overrides.kinds import Set, Shuffle

_ROUND = re.compile(r"(?:\b(?:round|r) *|^)([0-9]+)\b")


@dataclass(frozen=True)
class Moment:
    """An order's own step, or for a rewind the step that it would go back to."""

    step: int
    name: str


def in_public(notation: str) -> str:
    words = notation.split()
    if words[0] in (orders.Bid.verb, orders.Deploy.verb, Shuffle.verb):
        return words[0]
    return " ".join(words[:3]) if words[0] == Set.verb and KEYS[words[2]].secret else notation


def given(line: list[Link]) -> list[Moment]:
    """The orders and the overrides, the newest first."""
    return [Moment(link.number, f"{when}: {deed}") for link, when, deed in _named(line) if deed][::-1]


def moments(line: list[Link]) -> list[Moment]:
    """Where a rewind can go, the newest first: the start of each turn, and just before each order."""
    found: dict[int, str] = {}
    for before, (link, when, deed) in zip(line, list(_named(line))[1:], strict=False):
        if before.begins:
            found[before.number] = f"Round {before.begins.round}: the start of {before.begins.faction.label}'s turn"
        elif deed and link.source is not Source.FORCED:
            found[before.number] = f"{when}: before {deed}"
    return [Moment(step, name) for step, name in reversed(found.items())]


def narrowed(found: list[Moment], typed: str) -> list[Moment]:
    """Those with every word that was typed, in any order. "round 1" is not round 12; a lone number is also a step."""
    typed = typed.casefold().strip()
    same = [one for one in found if str(one.step) == typed]
    if in_round := _ROUND.search(typed):
        found = [one for one in found if one.name.startswith(f"Round {in_round[1]}:")]
    words = re.findall(r"\w+", _ROUND.sub("", typed, count=1))
    return same + [one for one in found if one not in same and all(word in one.name.casefold() for word in words)]


def _named(line: list[Link]) -> Iterator[tuple[Link, str, str]]:
    when = "Mobilization"
    for link in line:
        who = f"{link.faction.label}'s" if link.faction else "the override"
        is_deed = link.number and link.notation and link.follows is None
        yield link, when, f'{who} "{in_public(link.notation or "")}"' if is_deed else ""
        when = f"Round {link.begins.round}" if link.begins else when
