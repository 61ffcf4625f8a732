"""Name a game's orders and the moments between them without their secrets, and find the one that was typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.games.errors import GameError
from bot.store.log import Link, Source
from rules.core.names import find_faction
from rules.core.notation.hexes import with_digits
from rules.core.phrases import quote

_ROUND = re.compile(r"(?:\b(?:round|r) *|^)([0-9]{1,9})\b")
_STEP = re.compile(r"[0-9]{1,9}")
_TURN_START = ": the start of "
_BEGINNING = {"start", "beginning"}
_FILLERS = {"the", "of", "in", "to", "s", "war", "game", "very", "last", "this"}
_EXAMPLES = 3


@dataclass(frozen=True)
class Moment:
    """A named step: an order's own, or the one that a rewind would go back to."""

    step: int
    name: str


def given(line: list[Link]) -> list[Moment]:
    """List the orders and the overrides, the newest first."""
    return [Moment(link.number, f"{when}: {what}") for link, when, what in _named(_public(line)) if what][::-1]


def moments(line: list[Link]) -> list[Moment]:
    """List where a rewind can go, the newest first: the start of each turn, and just before each order."""
    found: dict[int, str] = {}
    line = _public(line)
    for before, (link, when, what) in zip(line, list(_named(line))[1:], strict=False):
        if before.begins:
            found[before.number] = f"Round {before.begins.round}{_TURN_START}{before.begins.faction.label}'s turn"
        elif what and link.source is not Source.FORCED:
            found[before.number] = f"{when}: before {what}"
    return [Moment(step, name) for step, name in reversed(found.items())]


def narrowed(found: list[Moment], typed: str) -> list[Moment]:
    """List the moments that have every word that was typed, in any order, with the one that is meant first.

    "round 1" is not round 12, and a lone number is also a step.
    """
    typed = with_digits(typed).strip()
    same = [one for one in found if str(one.step) == typed]
    fitting = _fitting(found, typed)
    return list(dict.fromkeys([*same, *_meant(found, typed), *fitting]))


def chosen(found: list[Moment], typed: str, what: str) -> int:
    """Find the step of the one moment that the words mean, or raise `GameError`. `what` goes into the error."""
    if _STEP.fullmatch(typed):
        return int(typed)
    fitting = _meant(found, with_digits(typed)) or _fitting(found, with_digits(typed))
    if len(fitting) == 1:
        return fitting[0].step
    if not fitting:
        raise GameError(f"{quote(typed)} names no earlier moment of this war. Choose {what} from the list.")
    examples = "; ".join(f"{one.step} is {one.name}" for one in fitting[:_EXAMPLES])
    raise GameError(f"{quote(typed)} fits {len(fitting)} moments. Choose from the list, or type a number: {examples}.")


def _words(typed: str) -> set[str]:
    return set(re.findall(r"\w+", _ROUND.sub("", typed, count=1))) - _FILLERS


def _fitting(found: list[Moment], typed: str) -> list[Moment]:
    if in_round := _ROUND.search(typed):
        found = [one for one in found if one.name.startswith(f"Round {int(in_round[1])}:")]
    return [one for one in found if all(_has(one, word) for word in _words(typed))]


def _has(moment: Moment, word: str) -> bool:
    """Say whether a name has the word. A number must be one of the order's own, not the round or part of a hex."""
    name = moment.name.casefold()
    return word in (re.findall(r"\w+", name.partition(": ")[2]) if word.isdigit() else name)


def _meant(found: list[Moment], typed: str) -> list[Moment]:
    """Find what words with no order in them mean: the start of the war, of a round, or of a faction's latest turn."""
    words, in_round = _words(typed), _ROUND.search(typed)
    faction = find_faction(" ".join(words - _BEGINNING - {"turn"}))
    if not (faction or words <= _BEGINNING | {"turn"}) or not (words or in_round):
        return []
    if not (faction or in_round or "turn" in words):
        return found[-1:]
    starts = [
        one for one in _fitting(found, f"{in_round[0] if in_round else ''} {faction or ''}") if _TURN_START in one.name
    ]
    return starts[-1:] if in_round else starts[:1]


def _public(line: list[Link]) -> list[Link]:
    return [link for link in line if link.source is not Source.PRIVATE]


def _named(line: list[Link]) -> Iterator[tuple[Link, str, str]]:
    """Yield each step with when it was given, and for an order or an override, whose it was and what it said."""
    when = ""
    for link in line:
        when = link.engine.prelude if link.source is Source.START else when
        who = f"{link.faction.label}'s" if link.faction else "the override"
        notation = link.notation if link.source is not Source.START and link.follows is None else None
        yield link, when, f'{who} "{link.engine.redact(notation)}"' if notation else ""
        when = f"Round {link.begins.round}" if link.begins else when
