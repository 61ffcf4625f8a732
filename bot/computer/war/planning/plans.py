"""The best plans for the units that may still move in this turn."""

from collections import defaultdict
from random import Random

from bot.computer.war.moves import Menu, Move, Plan, order_for
from bot.computer.war.planning.appraisal import Appraisal
from bot.computer.war.planning.combinations import combinations
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.planning.sampling import MoveSampler
from rules.core.board import Hex
from rules.core.factions import Unit
from rules.war.movement.action import moves_left

WORTHWHILE = 0.03
"""The least gain for which a unit moves."""
_WHIM = 0.02  # the most that chance adds to a move's gain
_SHORTLIST = 36
_FOR_EACH_UNIT = 6


def best_plans(outlook: Outlook, menu: Menu, random: Random, openings: int = 4) -> list[tuple[float, Plan]]:
    """List the worthwhile plans with their gains, the best first. The first move of each is on the menu."""
    left = moves_left(outlook.public, outlook.faction)
    if not left:
        return []
    appraisal = Appraisal(outlook)
    gains = {move: appraisal.gain((move,)) + _WHIM * random.random() for move in MoveSampler(outlook).moves()}
    shortlist = _shortlist(gains)
    begun: list[Plan] = [(move,) for move, _ in shortlist[:openings]]
    if left > 1:
        begun += sorted(combinations(outlook, appraisal, gains, left), key=appraisal.gain, reverse=True)[:openings]
    plans = [_completed(appraisal, plan, shortlist, left) for plan in dict.fromkeys(begun)]
    plans.sort(key=lambda found: -found[0])
    return [(gain, plan) for gain, plan in plans if gain >= WORTHWHILE and order_for(menu, plan[0])]


def _shortlist(gains: dict[Move, float]) -> list[tuple[Move, float]]:
    """Keep the best moves, but only one for each unit and end, and only a few for each unit."""
    ends: defaultdict[tuple[Unit, Hex], list[Hex]] = defaultdict(list)
    found = []
    for move, gain in sorted(gains.items(), key=lambda one: -one[1]):
        taken = ends[move.unit, move.origin]
        if len(taken) < _FOR_EACH_UNIT and move.to not in taken:
            taken.append(move.to)
            found.append((move, gain))
    return found[:_SHORTLIST]


def _completed(appraisal: Appraisal, plan: Plan, shortlist: list[tuple[Move, float]], left: int) -> tuple[float, Plan]:
    """Extend a plan greedily. A move seldom gains more after a plan than alone, unless it follows the plan."""
    gain = appraisal.gain(plan)
    while len(plan) < left:
        touched = {place for move in plan for place, _ in move.changes}
        most, best = WORTHWHILE, plan
        for move, alone in shortlist:
            promising = alone > most or move.to in touched
            if promising and appraisal.fits(plan, move) and (more := appraisal.gain((*plan, move)) - gain) > most:
                most, best = more, (*plan, move)
        if best is plan:
            break
        gain, plan = gain + most, best
    return gain, plan
