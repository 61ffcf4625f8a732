"""The expert's search, which prices positions by the network and looks closely at who could end the half."""

from collections.abc import Callable
from dataclasses import replace
from statistics import NormalDist

from bot.computer.standard.judging import network
from bot.computer.standard.judging.appraiser import trained_appraiser
from bot.computer.standard.judging.payoff import FOR_SCORE, Payoff
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning import endings
from bot.computer.standard.planning.beam import Effort, Search

_FACTORY_CARD = 8  # a middling one, which stands for the card that the offer will give
_CERTAIN = 1000.0  # more confidence than any lead gives
_DEFEAT = 25.0  # in points: leaving a rival a turn that wins the half
_STILL_WINS = 0.35  # the chance of winning the half after losing the combat that should have ended it
_SPREAD = 1.5  # a standard deviation, in confidence


class ExpertSearch(Search):
    """Plans for one decision of `expert`."""

    upset, drift, hopeless = 0.1, 1.0, 6.0
    screened, wary = 8, True

    def __init__(self, own: Sketch, rivals: Rivals, payoff: Payoff, to_beat: float, effort: Effort) -> None:
        self.growth, self._appraiser = network.growth(len(rivals.sketches)), trained_appraiser(rivals)
        super().__init__(own, replace(rivals, factory_card=_FACTORY_CARD), payoff, to_beat, effort)

    def _rivals_end(self, own: Sketch, rivals: Rivals) -> int:
        table = (own, *rivals.sketches)
        return min(
            endings.turns_to_end(rival, Rivals([one for one in table if one is not rival], rivals.tile))
            for rival in rivals.sketches
        )

    def _exposure(self, own: Sketch) -> float:
        near = filter(endings.is_near, self._rivals.sketches) if self._payoff is FOR_SCORE else ()
        defeat = max((endings.wins_in_reply(rival, own, self._rivals) for rival in near), default=0)
        return super()._exposure(own) + _DEFEAT * defeat

    def _pricing(self, turn: int) -> Callable[[Sketch], float]:
        output, total, horizon = network.trained().output, self._appraiser.total, self._horizon(turn)
        counted = self._judge(turn).counted
        return lambda own: own.score() + counted(own) + output(total(own, horizon))

    def _ending(self, own: Sketch, worth: float, turn: int) -> float:
        """Take a sure win at once, and never end the half without a lead. Before a war, a lead is only a lead."""
        if turn or self._payoff is not FOR_SCORE:
            return super()._ending(own, worth, turn)
        lead = endings.lead(own, self._rivals) + max(one.score() for one in self._rivals.sketches) - self._to_beat
        if lead <= 0 or own.chance == 1:
            return lead + (_CERTAIN if lead > 0 else -_CERTAIN)
        return _SPREAD * NormalDist().inv_cdf(own.chance + (1 - own.chance) * _STILL_WINS) + lead / _CERTAIN
