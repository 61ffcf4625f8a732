"""Choose among candidate turns by playing each on, the better ones further, with every faction's best replies."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from bot.computer.war.expert.candidates import whole_turns
from bot.computer.war.expert.planning import NARROW
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.model.position import Position
from bot.computer.war.model.turns import Outcomes

Choice = TypeVar("Choice")

_LIKELY = 0.2  # the chance from which an outcome is played on, and not only judged
_LATER = 0.55  # how much the position after one more turn counts against all those before it
_HOPELESS = 0.25  # a line so far behind the best is dropped


class Line(Generic[Choice]):
    """A choice, and how the war would go on after it."""

    def __init__(self, choice: Choice, outcomes: Outcomes, judge: Judge, seat: int, cost: float = 0) -> None:
        self.choice, self._judge, self._seat = choice, judge, seat
        self._open: Outcomes = []
        self._closed = -cost  # what no further turn changes
        self.value = self._reach(outcomes)

    def play_on(self, weight: float) -> None:
        """Play one more turn in each likely outcome. The new position has this weight in the line's value."""
        outcomes = [
            (chance * more, after)
            for chance, position in self._open
            for more, after in whole_turns(position, self._judge, NARROW)[0].outcomes
        ]
        self.value += weight * (self._reach(outcomes) - self.value)

    def _reach(self, outcomes: Outcomes) -> float:
        self._open, total, likeliest = [], 0.0, max((chance for chance, _ in outcomes), default=0)
        for chance, position in outcomes:
            value = chance * self._judge.value(position, self._seat)
            if chance >= min(_LIKELY, likeliest) and chance > _LIKELY**2 and self._goes_on(position):
                self._open.append((chance, position))
                total += value
            else:
                self._closed += value
        return self._closed + total

    def _goes_on(self, position: Position) -> bool:
        return not position.winners and self._seat in position.hosts


def best_line(lines: Sequence[Line[Choice]], judge: Judge, factions: int, widths: Sequence[int], budget: int) -> Choice:
    """Play the best `widths[n]` lines on for one more round each time, while the judge's count is within the budget."""
    ranked = list(lines)
    weight = 1 - (1 - _LATER) ** (2 / factions)
    for stage, width in enumerate(widths):
        ranked.sort(key=lambda line: -line.value)
        ranked = [line for line in ranked[:width] if line.value >= ranked[0].value - _HOPELESS]
        if len(ranked) == 1 or judge.count >= budget:
            break
        for index, line in enumerate(ranked):
            if index > 1 and judge.count >= budget:
                del ranked[index:]
                break
            for _ in range(factions + (not stage)):
                line.play_on(weight)
    return max(ranked, key=lambda line: line.value).choice
