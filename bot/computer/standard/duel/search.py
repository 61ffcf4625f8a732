"""A beam search in which the rival answers each turn with the one that the network likes best for it."""

from collections.abc import Iterable, Sequence
from math import atanh
from operator import itemgetter
from typing import NamedTuple

from bot.computer.standard.duel.outlook import SCALE, Outlook, trained_forecaster
from bot.computer.standard.duel.sides import facing
from bot.computer.standard.judging.judge import tuned_judge
from bot.computer.standard.judging.payoff import FOR_SCORE, Payoff
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning.beam import Effort
from bot.computer.standard.planning.endings import is_near
from bot.computer.standard.planning.turns import Turns

_FACTORY_CARD = 8  # a middling one, which stands for the card that the offer will give
_STRAYS = 0.3  # the chance in each round that the game leaves a line, which is then worth what it had come to
_HOPELESS = 8.0  # a line that is so many points behind the best is dropped
_MOST_LEAD = 70  # a larger one counts as this, or every line would look as sure as the end
_LATER_BREADTH = 1
_SAME = 1e-9  # lines whose worths are so close are one position, reached in two ways
_NEVER_SURE = 0.9999


class _Line(NamedTuple):
    worth: float  # the chance of winning
    option: int  # with which it began
    outlook: Outlook
    banked: float  # from the chances that the game has left the line before now


class DuelSearch:
    """Plans for one decision against a single rival. `to_beat` is that rival's payoff now."""

    def __init__(self, own: Sketch, rivals: Rivals, payoff: Payoff, to_beat: float, effort: Effort) -> None:
        self._own, self._rivals, self._effort = own, rivals, effort
        lead = max(-_MOST_LEAD, min(_MOST_LEAD, payoff.total(own) - to_beat))
        self._handicap = own.score() - rivals.sketches[0].score() - lead
        self.turns = _turns(own, rivals, self._handicap, effort.breadth)

    def best(self, options: Sequence[Iterable[Sketch]]) -> int:
        """Find which option wins most often. Each is given as the sketches in which it could end the present turn."""
        forecaster = trained_forecaster(self._own, self._rivals, self._handicap)
        lines = [
            _Line(outlook.chance, option, outlook, 0.0)
            for option, ends in enumerate(options)
            for outlook in map(forecaster.outlook, ends)
        ]
        lines, going = self._answered(lines), 1.0  # and the chance that a line is still being followed
        for _ in range(self._effort.turns - 2):
            if _is_settled(lines):
                break
            going *= 1 - _STRAYS
            lines = _kept([longer for line in lines for longer in self._a_round_on(line, going)], self._effort.width)
        return lines[0].option

    def _answered(self, lines: list[_Line]) -> list[_Line]:
        """Extend the best lines by a first round, and more of them if the rival's answers spoil those."""
        width = self._effort.width
        first = _kept(lines, 2 * width)
        if _is_settled(first) and not is_near(self._rivals.sketches[0]):
            return first
        found = [longer for line in first for longer in self._a_round_on(line, 1.0)]
        best, tried = max(line.worth for line in found), {line.worth for line in first}
        if hopeful := [line for line in lines if line.worth > best and line.worth not in tried]:
            found += [longer for line in _kept(hopeful, 2 * width) for longer in self._a_round_on(line, 1.0)]
        return _kept(found, width)

    def _a_round_on(self, line: _Line, going: float) -> list[_Line]:
        """Extend a line by the rival's best turn, and by each turn that could follow it."""
        _, option, now, banked = line
        if now.is_last:
            return [line]
        stays = going * (1 - _STRAYS)
        answer = max(self._outlooks(now.rival, now.own, -self._handicap), key=itemgetter(0))
        unlucky = now.if_won - now.chance - (answer.if_won - answer.chance)  # the line has both sides win their attacks
        banked += (going - stays) * now.chance - stays * unlucky
        if answer.is_last:
            return [_Line(banked + stays * (1 - answer.if_won), option, answer, banked)]
        later = self._outlooks(answer.rival, answer.own, self._handicap)
        return [_Line(banked + stays * outlook.chance, option, outlook, banked) for outlook in later]

    def _outlooks(self, own: Sketch, rival: Sketch, handicap: float) -> list[Outlook]:
        """Judge the ends of a side's next turn."""
        own, rivals = facing(own, rival, self._rivals.tile, _FACTORY_CARD)
        ends = _turns(own, rivals, handicap, _LATER_BREADTH).whole(own)
        return list(map(trained_forecaster(own, rivals, handicap).outlook, ends))


def _turns(own: Sketch, rivals: Rivals, handicap: float, breadth: int) -> Turns:
    judge = tuned_judge(FOR_SCORE, min(own.effort(), rivals.horizon))
    return Turns(rivals, judge, breadth, to_beat=rivals.sketches[0].score() + handicap, wary=True, raids=True)


def _is_settled(lines: list[_Line]) -> bool:
    return all(line.option == lines[0].option for line in lines)


def _kept(lines: list[_Line], most: int) -> list[_Line]:
    """Keep the best different lines. While there is another option, it gets a share of them."""
    lines.sort(key=itemgetter(0), reverse=True)
    kept: list[_Line] = []
    share, taken, least = max(1, most * 2 // 3), dict[int, int](), _points(lines[0].worth) - _HOPELESS
    for line in lines:
        if len(kept) == most or _points(line.worth) < least:
            break
        if taken.get(line.option, 0) < share and not (kept and kept[-1].worth - line.worth < _SAME):
            kept.append(line)
            taken[line.option] = taken.get(line.option, 0) + 1
    return kept


def _points(chance: float) -> float:
    return 2 * SCALE * atanh(max(-_NEVER_SURE, min(_NEVER_SURE, 2 * chance - 1)))
