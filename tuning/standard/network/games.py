"""Play first halves in the model, each faction by the turn that the network likes best, and record them."""

import zlib
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from bot.computer.standard.judging.appraiser import Appraiser
from bot.computer.standard.judging.inputs import ALWAYS, Inputs
from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.judging.network import Network
from bot.computer.standard.judging.payoff import FOR_SCORE
from bot.computer.standard.judging.weights import tuned
from bot.computer.standard.model.rivals import STAR, Rivals
from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning.turns import Turns
from rules.core.position.limits import MAX_STARS
from rules.standard.components import ENCOUNTER_CARDS
from tuning.standard.table import Table

MOST_INPUTS = 896

_LAST_ROUND = 32
_ROOM = 5000
_EXPLORES, _WHIM = 0.25, 2.0  # how often a turn is chosen with noise on the worths, and how much
_BREADTHS = (2, 2, 2, 2, 3)  # of such a turn
_SURPRISES = 0.03  # how often a turn ends with an encounter's real option, which the model never brings about
_HANDICAPS = (0, 0, 0, 0, 0, 0, 0, 1, 2, 4)  # the rounds that a faction sits out at first


class Step(NamedTuple):
    """One turn. `taken` and `best` number the game's positions, and each comes with the points known for sure."""

    taken: int
    score: int
    best: int | None  # None if that turn would have ended the half
    best_score: float  # less its risks


@dataclass
class Line:
    """One faction's turns, the stars that it gave away after each, in points, and what it came to."""

    steps: list[Step] = field(default_factory=list)
    conceded: list[float] = field(default_factory=list)
    end: float = 0


class Game(NamedTuple):
    """A game that has been played. `positions` holds each input's count as a byte, position by position, compressed."""

    positions: bytes
    lines: list[Line]
    rounds: int
    winning_score: int


class Recorder:
    """Plays games, and numbers the inputs in `names` as it first meets them."""

    def __init__(self, names: list[str]) -> None:
        self.names = names or [ALWAYS]
        self._counts = Inputs(cache(self._counter), _ROOM)
        self._network: tuple[Network, Inputs] | None = None

    def use(self, network: Network) -> None:
        """Play by this network from now on. Until there is one, the tuned weights choose."""
        self._network = network, Inputs(network.row, _ROOM)

    def _counter(self, name: str) -> int:
        if name not in self.names:
            self.names.append(name)
        return 1 << 8 * self.names.index(name)

    def play(self, random: Random) -> Game:
        table, positions = Table(random), list[int]()
        lines = [Line() for _ in table.sketches]
        handicaps = [random.choice(_HANDICAPS) for _ in lines]
        rounds, ender = 0, None
        while ender is None and rounds < _LAST_ROUND:
            rounds += 1
            for seat in range(len(lines)):
                if rounds > handicaps[seat] and self._turn(table, seat, lines, positions, random):
                    ender = seat
                    break
        for seat, line in enumerate(lines):
            if seat != ender:
                line.end = table.sketches[seat].score()
        packed = zlib.compress(b"".join(counts.to_bytes(MOST_INPUTS, "little") for counts in positions), 1)
        return Game(packed, lines, rounds, max(own.score() for own in table.sketches))

    def _turn(self, table: Table, seat: int, lines: list[Line], positions: list[int], random: Random) -> bool:
        """Play one turn, record it, and say whether it ends the half."""
        own, rivals = table.seen_from(seat)
        explores, line = random.random() < _EXPLORES, lines[seat]
        turns = Turns(rivals, _judge(min(own.effort(), rivals.horizon)), random.choice(_BREADTHS) if explores else 1)
        ends = turns.whole(own)
        worths = self._worths(ends, rivals, turns.judge)
        felt = [worth + random.gauss(0, _WHIM) for worth in worths] if explores else worths
        best, taken = ends[worths.index(max(worths))], ends[felt.index(max(felt))]
        if taken.stars() < MAX_STARS - 1 and random.random() < _SURPRISES:
            taken = surprised(taken, turns, random)
        if taken.won > own.won:
            for place in rivals.guarded - taken.forces.around.guarded:
                if conceded := lines[table.sketches.index(rivals.on[place])].conceded:
                    conceded[-1] += STAR / len(rivals.sketches)
        if taken.stars() >= MAX_STARS:
            line.end = max(worths)
        else:
            counter, first = Appraiser(self._counts, rivals), len(positions)
            going = [taken] if best is taken or best.stars() >= MAX_STARS else [taken, best]
            positions += [counter.total(end, rivals.horizon) for end in going]
            number = len(positions) - 1 if best.stars() < MAX_STARS else None
            line.steps.append(Step(first, taken.score(), number, best.score() - best.risk))
            line.conceded.append(0)
        table.settle(seat, taken, rivals)
        return taken.stars() >= MAX_STARS

    def _worths(self, ends: list[Sketch], rivals: Rivals, judge: Judge) -> list[float]:
        if self._network is None:
            return [(judge.worth(end) if end.stars() < MAX_STARS else end.score()) - end.risk for end in ends]
        network, inputs = self._network
        appraiser = Appraiser(inputs, rivals)
        to_come = [
            network.output(appraiser.total(end, rivals.horizon)) if end.stars() < MAX_STARS else 0.0 for end in ends
        ]
        return [end.score() + more - end.risk for end, more in zip(ends, to_come, strict=True)]


@cache
def _judge(horizon: int) -> Judge:
    return Judge(FOR_SCORE, tuned(), horizon, _ROOM)


def surprised(own: Sketch, turns: Turns, random: Random) -> Sketch:
    """Add a random option of an encounter to the end of a turn."""
    option = random.choice(ENCOUNTER_CARDS[random.choice(list(ENCOUNTER_CARDS))])
    ways = turns.bargain(own, option.cost, option.gain, own.forces.character)
    return random.choice([way for way in ways if way.stars() < MAX_STARS] or [own])
