"""Who could end the half, how soon, and whether that would win it."""

from math import tanh

from bot.computer.standard.judging.judge import tuned_judge
from bot.computer.standard.judging.payoff import FOR_SCORE
from bot.computer.standard.model.forces import Around
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import MOST_EFFORT, RATES, Sketch
from bot.computer.standard.planning.turns import Turns
from rules.core.board import LAKES
from rules.core.position.limits import MAX_STARS

_LAST_SPURT, _CATCHES_UP = 5, 2  # the points that a rival gains on the leader as it ends the half, and in a turn
_OVERLOOKED = 3  # the points that its last turn may add to what the model finds
_BLUR = 8.0  # and the lead at which that hardly matters
_SOON, _LONGEST_WAIT = 3, 6  # turns: the fewest for a rival that cannot win in its next, and the most for catching up


def lead(own: Sketch, rivals: Rivals) -> int:
    """Find a sketch's lead over the best rival, once each has lost the land and resources that its units have taken."""

    def left(rival: Sketch) -> int:
        forces, (_, per_territory, per_pair) = rival.forces, RATES[rival.popularity]
        if not (places := forces.held & own.forces.held):
            return rival.score()
        stock, loot = sum(rival.stock), sum(sum(rivals.piles.get(place, ())) for place in places)
        around = forces.around._replace(blocked=forces.around.blocked - LAKES | places)
        land = forces.territories - forces.sent_home(own.forces.held).amid(around).territories
        return rival.score() - per_territory * land - per_pair * (stock // 2 - (stock - loot) // 2)

    return own.score() - max(map(left, rivals.sketches))


def turns_to_end(rival: Sketch, others: Rivals) -> int:
    """Estimate the turns until a rival ends the half. One that is behind keeps back its sixth star to catch up."""
    effort, best = rival.effort(), max(one.score() for one in others.sketches)
    if effort <= _SOON and any(lead(end, others) + _OVERLOOKED >= 0 for end in _endings(rival, others)):
        return 1
    wait = (best - rival.score() - _LAST_SPURT) // _CATCHES_UP - effort
    return min(MOST_EFFORT, max(_SOON, effort + min(_LONGEST_WAIT, max(0, wait))))


def is_near(rival: Sketch) -> bool:
    """Say whether one turn could bring a faction its sixth star."""
    lacking = MAX_STARS - rival.stars()
    return lacking == 1 or (lacking == 2 and (rival.combats > 0 or rival.effort() < _SOON))


def wins_in_reply(rival: Sketch, own: Sketch, rivals: Rivals) -> float:
    """Estimate the chance that a rival's next turn wins the half, when the faction's own has led to `own`."""
    stacks, workers = own.forces.stacks, len(own.forces.workers)
    piles = {place: [held * number // workers for held in own.stock] for place, number in stacks.items()}
    others = Rivals([own, *(one for one in rivals.sketches if one is not rival)], rivals.tile, piles)
    replying = rival.copy()
    replying.forces = rival.forces.sent_home(own.forces.held).amid(
        Around(frozenset(others.on), others.guarded, own.forces.around.encounters, own.forces.held.intersection(piles))
    )
    wins = [
        end.chance * (1 + tanh((lead(end, others) + _OVERLOOKED) / _BLUR)) / 2 for end in _endings(replying, others)
    ]
    return max(wins, default=0)


def _endings(own: Sketch, rivals: Rivals) -> list[Sketch]:
    return [end for end in Turns(rivals, tuned_judge(FOR_SCORE, 1), 1).whole(own) if end.stars() >= MAX_STARS]
