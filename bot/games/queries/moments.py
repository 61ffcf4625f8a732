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
_NUMBER = re.compile(r"[0-9]{1,9}")
_TURN_START = ": the start of "
_BEGINNING = {"start", "beginning"}
_FILLERS = {"the", "of", "in", "to", "s", "game", "very", "last", "this"}
_EXAMPLES = 3
_FIRST_HALF, _WAR = "First half", "War"
_HALVES = {
    _FIRST_HALF: re.compile(r"\b(?:(?:first|1st) half|scythe|standard(?: game)?)\b"),
    _WAR: re.compile(r"\b(?:(?:second|2nd) half|war|handover)\b"),
}


@dataclass(frozen=True)
class Moment:
    """A named step: an order's own, or the one that a rewind would go back to."""

    step: int
    within_half: str
    half: str = ""  # named only once the game has had both, since each counts its rounds from 1
    hidden: int = 0

    @property
    def number(self) -> int:
        """The number that people see and type. It counts no private step, since a gap would give one away."""
        return self.step - self.hidden

    @property
    def name(self) -> str:
        return f"{self.half}, {self.within_half[0].lower()}{self.within_half[1:]}" if self.half else self.within_half


def given(line: list[Link]) -> list[Moment]:
    """List the orders and the overrides, the newest first."""
    named = _named(_public(line))
    return _in_halves(line, {link.number: f"{when}: {what}" for link, when, what in named if what})


def moments(line: list[Link]) -> list[Moment]:
    """List where a rewind can go, the newest first: the start of each turn, and just before each order."""
    found: dict[int, str] = {}
    line = _public(line)
    for before, (link, when, what) in zip(line, list(_named(line))[1:], strict=False):
        if before.begins:
            found[before.number] = f"Round {before.begins.round}{_TURN_START}{before.begins.faction.label}'s turn"
        elif what and link.source is not Source.FORCED:
            found[before.number] = f"{when}: before {what}"
    return _in_halves(line, found)


def _in_halves(line: list[Link], names: dict[int, str]) -> list[Moment]:
    handover = next((link.number for link in line[1:] if link.source is Source.START), None)
    hidden = {link.number: link.hidden for link in line}
    return [
        Moment(step, name, "" if handover is None else _FIRST_HALF if step < handover else _WAR, hidden[step])
        for step, name in reversed(names.items())
    ]


def narrowed(found: list[Moment], typed: str) -> list[Moment]:
    """List the moments that have every word that was typed, in any order, with the one that is meant first.

    "round 1" is not round 12, and a lone number is also a moment's own.
    """
    same = [one for one in found if str(one.number) == with_digits(typed).strip()]
    meant, fitting = _search(found, typed)
    return list(dict.fromkeys([*same, *meant, *fitting]))


def chosen(found: list[Moment], typed: str, what: str) -> int:
    """Find the step of the one moment that the words mean, or raise `GameError`. `what` goes into the error."""
    if _NUMBER.fullmatch(typed):
        meant = fitting = [one for one in found if one.number == int(typed)]
    else:
        meant, fitting = _search(found, typed)
    if len(fitting := meant or fitting) == 1:
        return fitting[0].step
    if not fitting:
        raise GameError(f"{quote(typed)} names no earlier moment of this game. Choose {what} from the list.")
    examples = "; ".join(f"{one.number} is {one.name}" for one in fitting[:_EXAMPLES])
    raise GameError(f"{quote(typed)} fits {len(fitting)} moments. Choose from the list, or type a number: {examples}.")


def _search(found: list[Moment], typed: str) -> tuple[list[Moment], list[Moment]]:
    """Find the moment that the words mean, if any, and all that fit them. With no half named, the war comes first."""
    typed = with_digits(typed).strip()
    if half := next((name for name, words in _HALVES.items() if words.search(typed)), None):
        found, typed = [one for one in found if one.half in ("", half)], _HALVES[half].sub("", typed).strip(" ,:")
        if not _ROUND.search(typed) and _words(typed) in (set(), {"end"}):
            return found[:1] if _words(typed) else found[-1:], found
    in_war = [] if "game" in typed else [one for one in found if one.half == _WAR]
    return _meant(in_war, typed) or _meant(found, typed), _fitting(found, typed)


def _words(typed: str) -> set[str]:
    return set(re.findall(r"\w+", _ROUND.sub("", typed, count=1))) - _FILLERS


def _fitting(found: list[Moment], typed: str) -> list[Moment]:
    if in_round := _ROUND.search(typed):
        found = [one for one in found if one.within_half.startswith(f"Round {int(in_round[1])}:")]
    return [one for one in found if all(_has(one, word) for word in _words(typed))]


def _has(moment: Moment, word: str) -> bool:
    """Say whether a name has the word. A number must be one of the order's own, not the round or part of a hex."""
    name = moment.within_half.casefold()
    return word in (re.findall(r"\w+", name.partition(": ")[2]) if word.isdigit() else name)


def _meant(found: list[Moment], typed: str) -> list[Moment]:
    """Find what words with no order in them mean: the very start, or that of a round, or of a faction's latest turn."""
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
