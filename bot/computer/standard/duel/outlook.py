"""A side's chance of winning at the end of its turn, by a network that sees both sides."""

from collections.abc import Callable
from functools import cache
from math import tanh
from typing import NamedTuple

from bot.computer.standard.duel.sides import Aftermath
from bot.computer.standard.judging.appraiser import Appraiser, Outline
from bot.computer.standard.judging.features import STAGES, Names, steps
from bot.computer.standard.judging.inputs import Inputs
from bot.computer.standard.judging.memo import Memo
from bot.computer.standard.judging.network import Network, trained
from bot.computer.standard.model.arriving import TRAP
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch
from rules.core.position.limits import MAX_STARS

THEIR = "their "
"""Begins the name of each input that describes the rival."""

SCALE = 14.0
"""The points of the network's output that multiply the odds of winning by e."""

LEAD_STEP, LEAD_STEPS = 3, 12

_DEFEAT = 35.0  # in points: losing a combat that the turn counts on
_STILL_WINS = 0.35  # the chance of winning the half after losing the combat that should have ended it
_MISCOUNTS = 1e-6  # the doubt in a win by one point, so that it prefers a win by more
_ROOM = 300


class Outlook(NamedTuple):
    """One end of a turn. `chance` allows for losing its combats, and `if_won` does not."""

    chance: float
    if_won: float
    own: Sketch
    rival: Sketch

    @property
    def is_last(self) -> bool:
        return max(self.own.stars(), self.rival.stars()) >= MAX_STARS


class DuelInputs:
    """The inputs for the side that is judged, for its rival, and for the lead."""

    def __init__(self, row: Callable[[str], int], room: int) -> None:
        self.own, self.their = Inputs(row, room), Inputs(lambda name: row(THEIR + name), room)
        self.lead: Memo[int] = Memo(lambda stage, size: sum(map(row, of_lead(stage, size))), room)


def of_lead(stage: str, size: int) -> Names:
    """Describe a lead in steps, which are negative for the side that is behind."""
    name = "ahead" if size > 0 else "behind"
    return steps(name, abs(size)) + steps(f"{stage} {name}", abs(size))


class Describer:
    """Adds up the inputs for the ends of one turn. `handicap` is the rival's lead in what no sketch shows."""

    def __init__(self, inputs: DuelInputs, rivals: Rivals, handicap: float = 0) -> None:
        self._inputs, self._handicap = inputs, handicap
        self._appraiser, self._outline = Appraiser(inputs.own, rivals), Outline(inputs.their, duel=True)
        self._rivals: dict[tuple[Sketch, int], tuple[int, int]] = {}

    def lead(self, own: Sketch, rival: Sketch) -> float:
        return own.score() - rival.score() - self._handicap

    def total(self, own: Sketch, rival: Sketch, lead: float) -> int:
        effort = own.effort()
        known = self._rivals.get((rival, effort))
        if known is None:
            known = self._rivals[rival, effort] = self._outline.total(rival, effort), rival.effort()
        theirs, horizon = known
        size = max(-LEAD_STEPS, min(LEAD_STEPS, round(lead / LEAD_STEP)))
        return theirs + self._appraiser.total(own, horizon) + self._inputs.lead[STAGES[min(effort, horizon)], size]


class Forecaster:
    """Judges the ends of one turn, which begins with `own` and `rivals`."""

    def __init__(self, network: Network, inputs: DuelInputs, own: Sketch, rivals: Rivals, handicap: float = 0) -> None:
        self._network, self._describer = network, Describer(inputs, rivals, handicap)
        self._aftermath, self._traps, self._last_pay = Aftermath(own, rivals), rivals.traps, rivals.last_pay

    def outlook(self, end: Sketch) -> Outlook:
        rival, sure = self._aftermath.of(end), end.chance
        lead = self._describer.lead(end, rival)
        if end.stars() >= MAX_STARS or end.paid in self._last_pay:
            won = 1 - _MISCOUNTS / lead if lead > 0 else 0
            return Outlook(won * (sure + (1 - sure) * _STILL_WINS), won, end, rival)
        points = lead + self._network.output(self._describer.total(end, rival, lead))
        if self._traps:
            points -= TRAP * len(self._traps & end.forces.held)
        if_won = _chance(points)
        return Outlook(
            if_won if sure == 1 else sure * if_won + (1 - sure) * _chance(points - _DEFEAT), if_won, end, rival
        )


def _chance(points: float) -> float:
    return (1 + tanh(points / (2 * SCALE))) / 2


@cache
def _trained_inputs() -> DuelInputs:
    return DuelInputs(trained("duel").row, _ROOM)


def trained_forecaster(own: Sketch, rivals: Rivals, handicap: float) -> Forecaster:
    return Forecaster(trained("duel"), _trained_inputs(), own, rivals, handicap)
