"""The expert's search, which prices positions by the network and looks closely at who could end the half."""

from collections.abc import Callable
from dataclasses import replace
from statistics import NormalDist

from bot.computer.standard.judging import network
from bot.computer.standard.judging.appraiser import trained_appraiser
from bot.computer.standard.judging.judge import tuned_judge
from bot.computer.standard.judging.payoff import FOR_SCORE, Payoff
from bot.computer.standard.model.forces import SIZE
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import MOST_EFFORT, RATES, Sketch
from bot.computer.standard.planning.beam import Effort, Search
from bot.computer.standard.planning.turns import Turns
from rules.core.position.limits import MAX_STARS

_FACTORY_CARD = 8  # a middling one, which stands for the card that the offer will give
_LAST_SPURT, _CATCHES_UP = 5, 2  # the points that a rival gains on the leader as it ends the half, and in a turn
_OVERLOOKED = 3  # the points that its last turn may add to what the model finds
_SOON, _LONGEST_WAIT = 3, 6  # turns: the fewest for a rival that cannot win in its next, and the most for catching up
_CERTAIN = 1000.0  # more confidence than any lead gives
_STILL_WINS = 0.35  # the chance of winning the half after losing the combat that should have ended it
_SPREAD = 1.5  # a standard deviation, in confidence


class ExpertSearch(Search):
    """Plans for one decision of `expert`."""

    upset, drift, hopeless = 0.1, 1.0, 6.0

    def __init__(self, own: Sketch, rivals: Rivals, payoff: Payoff, to_beat: float, effort: Effort) -> None:
        self.growth, self._appraiser = network.growth(len(rivals.sketches)), trained_appraiser(rivals)
        super().__init__(own, replace(rivals, factory_card=_FACTORY_CARD), payoff, to_beat, effort)

    def _rivals_end(self, own: Sketch, rivals: Rivals) -> int:
        table = (own, *rivals.sketches)
        return min(
            turns_to_end(rival, Rivals([one for one in table if one is not rival], rivals.tile))
            for rival in rivals.sketches
        )

    def _pricing(self, turn: int) -> Callable[[Sketch], float]:
        output, total, horizon = network.trained().output, self._appraiser.total, self._horizon(turn)
        counted = self._judge(turn).counted
        return lambda own: own.score() + counted(own) + output(total(own, horizon))

    def _ending(self, own: Sketch, worth: float, turn: int) -> float:
        """Take a sure win at once, and never end the half behind. Before a war, a lead is only a lead."""
        if turn or self._payoff is not FOR_SCORE:
            return super()._ending(own, worth, turn)
        rivals = self._rivals.sketches
        fall = max(rival.score() for rival in rivals) - max(rival.score() - self._taken(own, rival) for rival in rivals)
        lead = own.score() - self._to_beat + fall
        if not lead:
            return 0
        if lead < 0 or own.chance == 1:
            return lead + (_CERTAIN if lead > 0 else -_CERTAIN)
        return _SPREAD * NormalDist().inv_cdf(own.chance + (1 - own.chance) * _STILL_WINS) + lead / _CERTAIN

    def _taken(self, own: Sketch, rival: Sketch) -> int:
        """Count the points that a rival has lost to a sketch's units, in territories and resources."""
        places, piles = rival.forces.held & own.forces.held, self._rivals.piles
        _, per_territory, per_pair = RATES[rival.popularity]
        stock, loot = sum(rival.stock), sum(sum(piles.get(place, ())) for place in places)
        return per_territory * sum(SIZE[place] for place in places) + per_pair * (stock // 2 - (stock - loot) // 2)


def turns_to_end(rival: Sketch, others: Rivals) -> int:
    """Estimate the turns until a rival ends the half. One that is behind keeps back its sixth star to catch up."""
    effort, best = rival.effort(), max(one.score() for one in others.sketches)
    if effort <= _SOON:
        ends = Turns(others, tuned_judge(FOR_SCORE, effort), 1).whole(rival)
        if any(end.stars() >= MAX_STARS and end.score() + _OVERLOOKED >= best for end in ends):
            return 1
    wait = (best - rival.score() - _LAST_SPURT) // _CATCHES_UP - effort
    return min(MOST_EFFORT, max(_SOON, effort + min(_LONGEST_WAIT, max(0, wait))))
