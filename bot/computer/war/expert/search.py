"""Choose among candidate turns by playing each on, the better ones further, with every faction's best replies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.computer.war.expert.candidates import whole_turns
from bot.computer.war.expert.options import Trip
from bot.computer.war.expert.planning import NARROW, Breadth
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.model.position import Position
from bot.computer.war.model.turns import Outcomes

Choice = TypeVar("Choice")

_LIKELY = 0.3  # the chance from which an outcome is played on, and not only judged; the likeliest always is
_LATER = 0.8  # how much the positions of one more round count in a line's value, against all those before
_BEHIND = 0.06  # a line so far behind the best is dropped, and before it has been played on, twice as far
_CLOSING = 7  # points from victory, within which a faction's replies are searched more widely
_MIDDLING = Breadth(2, 18, 3, aimless=False)


@dataclass
class _Line(Generic[Choice]):
    """A choice, and how the war would go on after it."""

    choice: Choice
    closed: float  # the part of its worth that no further turn changes
    open: Outcomes = field(default_factory=list)
    value: float = 0


class Search:
    """One seat's search. It begins no new line once the judge has counted `budget` more positions."""

    def __init__(self, judge: Judge, seat: int, factions: int, budget: int) -> None:
        self._judge, self._seat, self._factions, self._limit = judge, seat, factions, judge.count + budget
        self._poor: defaultdict[int, set[Trip]] = defaultdict(set)

    def best(self, choices: Iterable[tuple[Choice, Outcomes, float]], widths: Sequence[int]) -> Choice:
        """Choose among choices that come with their outcomes and a cost.

        All are played on for a round and a turn, and then the best `widths[n]` for one more round each time.
        A choice may come more than once, and the search ends when only one is left.
        """
        lines = []
        for choice, outcomes, cost in choices:
            lines.append(line := _Line(choice, -cost))
            line.value = self._reach(line, outcomes)
        for stage, width in enumerate((len(lines), *widths)):
            lines.sort(key=lambda line: -line.value)
            lines = [line for line in lines[:width] if line.value >= lines[0].value - _BEHIND * (1 if stage else 2)]
            if all(line.choice == lines[0].choice for line in lines) or self._judge.count >= self._limit:
                break
            lines = self._played_on(lines, self._factions + (not stage))
        return max(lines, key=lambda line: line.value).choice

    def worth(self, position: Position, turns: int) -> float:
        """Value one position by playing it on for so many turns, whatever the budget."""
        line = _Line("", 0.0)
        line.value = self._reach(line, [(1.0, position)])
        return self._played_on([line], turns)[0].value

    def _played_on(self, lines: list[_Line[Choice]], turns: int) -> list[_Line[Choice]]:
        """Play on as many of the lines as the budget allows, but at least two, and return those."""
        weight = 1 - (1 - _LATER) ** (1 / self._factions)
        for index, line in enumerate(lines):
            if index > 1 and self._judge.count >= self._limit:
                return lines[:index]
            for _ in range(turns):
                outcomes = [(chance * more, after) for chance, now in line.open for more, after in self._reply(now)]
                line.value += weight * (self._reach(line, outcomes) - line.value)
        return lines

    def _reply(self, position: Position) -> Outcomes:
        seat = position.turn
        closing = position.targets[position.round] - position.points(seat) <= _CLOSING
        breadth, poor = (_MIDDLING, set[Trip]()) if closing else (NARROW, self._poor[seat])
        return whole_turns(position, self._judge, breadth, poor)[0].outcomes

    def _reach(self, line: _Line[Choice], outcomes: Outcomes) -> float:
        """Bring a line to these outcomes, and give its worth there."""
        line.open, total, likeliest = [], 0.0, max((chance for chance, _ in outcomes), default=0)
        for chance, position in outcomes:
            value = chance * self._judge.value(position, self._seat)
            goes_on = not position.winners and self._seat in position.hosts
            if goes_on and chance >= min(_LIKELY, likeliest) and chance > _LIKELY**2:
                line.open.append((chance, position))
                total += value
            else:
                line.closed += value
        return line.closed + total
