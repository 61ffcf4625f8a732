"""Plans whose moves pay only together, and which a search move by move would miss."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from bot.computer.war import worth
from bot.computer.war.moves import Move, Plan
from bot.computer.war.planning.appraisal import Appraisal
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.threats.strikes import UNIT_WEIGHT
from rules.core.board import Hex

_STRONGEST = 16  # moves onto each territory
_TRIES = 5  # moves for each gate, when all of an enemy's gates must be taken at once


def combinations(outlook: Outlook, appraisal: Appraisal, gains: Mapping[Move, float], left: int) -> Iterator[Plan]:
    """Yield such plans. `gains` has each move's own gain, and `left` is how many units may still move."""
    onto: defaultdict[Hex, list[Move]] = defaultdict(list)
    targets = {*outlook.foes, *outlook.guard.stakes, *worth.enemy_gates(outlook.public, outlook.faction)}
    strengths = [(_strength(move), gain, move) for move, gain in gains.items() if move.to in targets]
    for strength, _, move in sorted(strengths, key=lambda one: one[:2], reverse=True):
        if strength > 0:
            onto[move.to].append(move)
    for moves in onto.values():
        yield from _concentrations(outlook, appraisal, moves[:_STRONGEST], left)
    if outlook.public.house_rules.surrender == "all":
        yield from _pincers(outlook, appraisal, onto, left)
    if appraisal.victory_within(left):
        yield from _land_grabs(appraisal, list(gains), left)


def _strength(move: Move) -> int:
    return move.set_down + UNIT_WEIGHT[move.unit] + move.bombards - dict(move.loads).get(move.to, 0)


def _concentrations(outlook: Outlook, appraisal: Appraisal, moves: list[Move], left: int) -> Iterator[Plan]:
    """Yield plans that bring several units onto one territory, with and without the gates' divisions."""
    off_gates = [move for move in moves if outlook.guard.stakes.keys().isdisjoint(dict(move.loads))]
    for candidates in (moves, off_gates) if off_gates != moves else (moves,):
        plan: Plan = ()
        for move in candidates:
            if len(plan) < left and appraisal.fits(plan, move):
                plan = (*plan, move)
                if len(plan) > 1:
                    yield plan


def _pincers(outlook: Outlook, appraisal: Appraisal, onto: Mapping[Hex, list[Move]], left: int) -> Iterator[Plan]:
    """Yield plans that bring one unit onto each of an enemy's gates."""
    for enemy in outlook.public.enemies(outlook.faction):
        gates = [gate for gate in outlook.public.gates(enemy) if gate not in outlook.army.ground]
        if 1 < len(gates) <= left:
            for plan in product(*(onto.get(gate, [])[:_TRIES] for gate in gates)):
                if all(appraisal.fits(plan[:index], move) for index, move in enumerate(plan)):
                    yield plan


def _land_grabs(appraisal: Appraisal, moves: list[Move], left: int) -> Iterator[Plan]:
    """Yield plans for the most points, each taken with the fewest divisions so that enough are left."""
    points = {move: won for move in moves if (won := appraisal.points(move)) > 0}
    ranked = sorted(points, key=lambda move: (-points[move], move.set_down))
    for first in ranked[:_TRIES]:
        plan: Plan = (first,)
        for move in ranked:
            if len(plan) < left and all(move.to != other.to for other in plan) and appraisal.fits(plan, move):
                plan = (*plan, move)
        yield plan
