"""Play first halves in the planner's own model, a hundred times faster than it plays real ones, and record them.

Each faction takes the turn that its judge likes best, and now and then another, so that it learns what that is worth.
"""

from dataclasses import dataclass, field
from random import Random

from bot.computer.standard.judging import features
from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.judging.payoff import FOR_SCORE, GROWTH
from bot.computer.standard.judging.weights import Weights
from bot.computer.standard.planning.turns import Turns
from rules.core.position.limits import MAX_STARS
from tuning.standard.table import Table

_LAST_ROUND = 32
_ROOM = 5000  # in each judge's memory
_EXPLORES, _WHIM = 0.2, 2.0  # how often a turn is chosen with noise on the worths, and how much
_HANDICAPS = (0, 0, 0, 0, 0, 2)  # the rounds that a faction sits out at first, so that some games are lopsided
_TRUST = 0.5  # the share of a target that comes from what really followed, and not from the next turn's estimate


@dataclass
class Sample:
    """A sketch at the end of a turn, and what it turned out to be worth."""

    horizon: int
    names: list[str]
    worth: float  # as judged
    best: float  # of the turns that it could have taken, less their risks
    target: float = 0


@dataclass
class Record:
    """What a game teaches, and how it went."""

    rounds: int = 0
    winning_score: int = 0
    samples: list[Sample] = field(default_factory=list)


class SelfPlay:
    """Plays games with one set of weights."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self._judges = weights, dict[int, Judge]()

    def play(self, random: Random) -> Record:
        table, record = Table(random), Record()
        lines: list[list[Sample]] = [[] for _ in table.sketches]
        handicaps = [random.choice(_HANDICAPS) for _ in lines]
        while record.rounds < _LAST_ROUND:
            record.rounds += 1
            for seat, line in enumerate(lines):
                if record.rounds > handicaps[seat] and (best := self._turn(table, seat, line, random)) is not None:
                    record.samples = self._learn(table, lines, seat, best)
                    record.winning_score = max(own.score() for own in table.sketches)
                    return record
        record.samples = self._learn(table, lines, None, 0)
        return record

    def _turn(self, table: Table, seat: int, line: list[Sample], random: Random) -> float | None:
        """Play one turn, and record it. If it ends the half, give the worth of the best turn that there was."""
        own, rivals = table.seen_from(seat)
        horizon = min(own.effort(), rivals.horizon)
        if horizon not in self._judges:
            self._judges[horizon] = Judge(FOR_SCORE, self._weights, horizon, _ROOM)
        judge, explores = self._judges[horizon], random.random() < _EXPLORES
        ends = Turns(rivals, judge, 1 + explores).whole(own)
        worths = [judge.worth(end) if end.stars() < MAX_STARS else end.score() for end in ends]
        net = [worth - end.risk for worth, end in zip(worths, ends, strict=True)]
        felt = [worth + random.gauss(0, _WHIM) for worth in net] if explores else net
        chosen = felt.index(max(felt))
        end = ends[chosen]
        table.settle(seat, end, rivals)
        if end.stars() >= MAX_STARS:
            return max(net)
        line.append(Sample(horizon, features.of_sketch(end), worths[chosen], max(net)))
        return None

    def _learn(self, table: Table, lines: list[list[Sample]], ender: int | None, best: float) -> list[Sample]:
        """Work out each sample's target backward from the end, with temporal differences that discount exploring."""
        for seat, line in enumerate(lines):
            following = best if seat == ender else table.sketches[seat].score()
            for sample in reversed(line):
                came_to = following - GROWTH
                sample.target = came_to
                following = sample.best + _TRUST * (came_to - sample.worth)
        return [sample for line in lines for sample in line]
