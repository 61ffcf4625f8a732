"""The choice of a move: the first of the best plan for the units that may still move in this turn."""

from collections import defaultdict
from random import Random

from bot.computer.appraisal import Appraisal, Plan
from bot.computer.combinations import combinations
from bot.computer.moves import Move, sample_moves
from bot.computer.outlook import Outlook
from rules.board import Hex
from rules.factions import Unit
from rules.movement.action import unit_allowance
from rules.orders import Order
from rules.tree import Pick

WORTHWHILE = 0.03
"""The least gain for which a unit moves."""
_WHIM = 0.02  # the most that chance adds to a move's gain
_OPENINGS = 5
_SHORTLIST = 36
_FOR_EACH_UNIT = 6


def best_move(outlook: Outlook, menu: Pick[type[Order]], random: Random) -> tuple[float, Order] | None:
    """The move and what its whole plan gains, unless no move is worthwhile."""
    surplus = {gate: outlook.guard.surplus(outlook.army, gate) for gate in outlook.guard.stakes}
    orders = sample_moves(outlook.view, menu, surplus)
    if not orders:
        return None
    appraisal, action = Appraisal(outlook), outlook.public.move
    left = unit_allowance(outlook.army) - (len(action.moved) if action else 0)
    gains = {move: appraisal.gain((move,)) + _WHIM * random.random() for move in orders}
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    shortlist = _shortlist(ranked)
    combined = sorted(combinations(outlook, appraisal, gains, left), key=appraisal.gain, reverse=True)
    openings = [(move,) for move in shortlist[:_OPENINGS]] + combined[:_OPENINGS]
    gain, plan = max((_completed(appraisal, plan, shortlist, left) for plan in openings), key=lambda found: found[0])
    return (gain, orders[plan[0]]) if gain >= WORTHWHILE else None


def _shortlist(ranked: list[Move]) -> list[Move]:
    """The best moves, but only one for each unit and end, and only a few for each unit."""
    ends: defaultdict[tuple[Unit, Hex], list[Hex]] = defaultdict(list)
    found = []
    for move in ranked:
        taken = ends[move.unit, move.origin]
        if move.to not in taken and len(taken) < _FOR_EACH_UNIT:
            taken.append(move.to)
            found.append(move)
    return found[:_SHORTLIST]


def _completed(appraisal: Appraisal, plan: Plan, shortlist: list[Move], left: int) -> tuple[float, Plan]:
    gain = appraisal.gain(plan)
    while len(plan) < left:
        longer = [(*plan, move) for move in shortlist if appraisal.fits(plan, move)]
        more, best = max(((appraisal.gain(one), one) for one in longer), key=lambda one: one[0], default=(gain, plan))
        if more < gain + WORTHWHILE:
            break
        gain, plan = more, best
    return gain, plan
