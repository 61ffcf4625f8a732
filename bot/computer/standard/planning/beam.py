"""A beam search over a faction's own next turns, while its rivals stand still and may end the half at any time."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple

from bot.computer.standard.judging.judge import Judge, tuned_judge
from bot.computer.standard.judging.payoff import GROWTH, Payoff
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning.turns import Turns
from rules.core.position.limits import MAX_STARS

_ENDS_NEXT = (0.0, 0.55, 0.4, 0.25, 0.12, 0.05, 0.02)
"""By a rival's estimated turns to its sixth star: the chance that it ends the half in its very next turn."""

_PROGRESS = 0.85  # how far an estimate of the turns to a sixth star falls in one turn
_DOUBT_PER_TURN = 2.5  # in points of the lead
_SAME = 1e-6  # lines whose worths are so close are one position, reached in two ways


class Effort(NamedTuple):
    """How much a search may do: the turns that it plans, the lines that it follows, and the ways to take an action."""

    turns: int
    width: int
    breadth: int  # in the present turn


class _Line(NamedTuple):
    worth: float
    option: int  # with which it began
    sketch: Sketch
    banked: float  # from the chances that a rival has ended the half or spoiled the line before now


class Search:
    """Plans for one decision. `to_beat` is the best payoff that a rival has now."""

    growth = GROWTH  # what a turn costs
    upset = 0.0  # the chance in each turn that the rivals spoil a line, which is then worth what it had come to
    drift = 0.0  # the points that it costs, for each turn until then, to count on finding an enemy where it is
    hopeless = 9.0  # a line that is so many points behind the best is dropped
    screened = 4  # the ends of the present turn whose exposure it weighs, for each line that it follows
    wary = False  # whether it tries a march that keeps its fighters out of the rivals' reach

    def __init__(self, own: Sketch, rivals: Rivals, payoff: Payoff, to_beat: float, effort: Effort) -> None:
        self._rivals, self._payoff, self._to_beat, self._effort = rivals, payoff, to_beat, effort
        self._own, self._first_horizon = own, self._rivals_end(own, rivals)
        self._left = min(own.effort(), self._first_horizon)
        self.turns = self._turns(0)

    def best(self, options: Sequence[Iterable[Sketch]]) -> int:
        """Find which option leads furthest. Each is given as the sketches in which it could end the present turn."""
        fresh = [(option, end, 0.0) for option, ends in enumerate(options) for end in ends]
        finishes: list[tuple[float, int]] = []  # the confidence in each line that ends the half, with its option
        turn, going = 0, 1.0  # and the chance that the line is still being followed
        lines = self._kept(self._exposed(self._judged(fresh, turn, going, finishes)), 2 * self._effort.width)
        while lines and turn + 1 < self._effort.turns and not _agree(lines, finishes):
            horizon = self._horizon(turn)
            going *= 1 - self.upset
            ends = going * (_ENDS_NEXT[horizon] if horizon < len(_ENDS_NEXT) else 0)
            turn, going, fresh = turn + 1, going - ends, []
            turns = self._turns(turn)
            for worth, option, own, banked in lines:
                paid = banked + self.upset * (worth + own.risk - banked) + (ends and ends * self._final(own, turn))
                enemies, drift = len(own.forces.around.blocked), self.drift * turn
                for end in turns.whole(own):
                    fresh.append((option, end, paid - drift * (enemies - len(end.forces.around.blocked))))
            lines = self._kept(self._judged(fresh, turn, going, finishes), self._effort.width)
        if lines:
            left = min(self._horizon(turn), lines[0].sketch.effort())
            finishes.append((self._confidence(lines[0].worth, turn + left), lines[0].option))
        return max(finishes, key=itemgetter(0))[1]

    def _judged(
        self, fresh: list[tuple[int, Sketch, float]], turn: int, going: float, finishes: list[tuple[float, int]]
    ) -> list[_Line]:
        """Price the ends of a turn, the best first. Those with a sixth star go to `finishes`."""
        judge, lines = self._judge(turn), []
        kept = judge.discounted(self._own) + self._payoff.of_leads(self._own, self._rivals.sketches, 0) / 2
        worth, lost = self._pricing(turn), self.growth * turn - kept
        for option, own, banked in fresh:
            if own.stars() < MAX_STARS:
                lines.append(_Line(banked + going * (worth(own) - lost) - own.risk, option, own, banked))
            else:
                finishes.append((self._ending(own, banked + going * self._final(own, turn) - own.risk, turn), option))
        lines.sort(key=itemgetter(0), reverse=True)
        return lines

    def _exposed(self, lines: list[_Line]) -> list[_Line]:
        """Charge the best ends of the present turn with what the rivals' next turns may do to them."""
        charged, best = list[_Line](), -inf
        for worth, option, own, _ in lines[: self.screened * self._effort.width]:
            if worth < best - self.hopeless:
                break
            loss = self._exposure(own)
            charged.append(_Line(worth - loss, option, own, -loss))
            best = max(best, worth - loss)
        return sorted(charged, key=itemgetter(0), reverse=True)

    def _exposure(self, own: Sketch) -> float:
        return self._rivals.exposure(own)

    def _rivals_end(self, own: Sketch, rivals: Rivals) -> int:
        """Estimate the turns until a rival ends the half."""
        return rivals.horizon

    def _pricing(self, turn: int) -> Callable[[Sketch], float]:
        """Choose how to price the ends of a turn."""
        return self._judge(turn).worth

    def _ending(self, own: Sketch, worth: float, turn: int) -> float:
        """Find the confidence in a line that places the sixth star."""
        return self._confidence(worth, turn)

    def _kept(self, lines: list[_Line], most: int) -> list[_Line]:
        """Keep the best different lines. While there is another option, it gets a share of them."""
        kept: list[_Line] = []
        share, taken = max(1, most * 2 // 3), dict[int, int]()
        for line in lines:
            if len(kept) == most or line.worth < lines[0].worth - self.hopeless:
                break
            if taken.get(line.option, 0) < share and not (kept and kept[-1].worth - line.worth < _SAME):
                kept.append(line)
                taken[line.option] = taken.get(line.option, 0) + 1
        return kept

    def _final(self, own: Sketch, turns: int) -> float:
        """Price the end of the half, when the rivals have had so many more turns."""
        payoff, grown = self._payoff, self.growth * turns
        return payoff.total(own) + payoff.of_leads(own, self._rivals.sketches, grown) - grown

    def _confidence(self, worth: float, turns: int) -> float:
        """Measure a lead against all that could change in so many turns: a leader hurries, and a loser plays on."""
        return (worth - self._to_beat) / (self._payoff.doubt + _DOUBT_PER_TURN * turns)

    def _horizon(self, turn: int) -> int:
        return max(1, self._first_horizon - round(_PROGRESS * turn))

    def _judge(self, turn: int) -> Judge:
        return tuned_judge(self._payoff, max(1, self._left - round(_PROGRESS * turn)))

    def _turns(self, turn: int) -> Turns:
        to_beat, breadth = self._to_beat + self.growth * turn, 1 if turn else self._effort.breadth
        return Turns(self._rivals, self._judge(turn), breadth, turn > 0, to_beat, self.wary and not turn)


def _agree(lines: list[_Line], finishes: list[tuple[float, int]]) -> bool:
    """Say whether looking further could not change the choice."""
    option = lines[0].option
    return all(line.option == option for line in lines) and (not finishes or max(finishes)[1] == option)
