"""Search for the best plans for a Move action."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from random import Random

from bot.computer.war import worth
from bot.computer.war.moves import Loads, Menu, Move, Plan, move_of, order_for
from bot.computer.war.planning.appraisal import Appraisal
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.threats.strikes import UNIT_WEIGHT
from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.factions import Unit
from rules.core.position.limits import AIRSHIP_CAPACITY, MECH_CAPACITY
from rules.war.movement import corps, steps
from rules.war.movement.action import moves_left
from rules.war.movement.airships import BOMBARD_COST, bombard_kills
from rules.war.movement.routes import Path, Routes

# A sample of the moves: every end that a unit can reach, with a few sizes of corps, load and drop.


class MoveSampler:
    """Sample moves from the routes. Walking the rules' whole tree would cost more than judging the moves."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._public, self._army = outlook, outlook.public, outlook.army
        self._routes = Routes(outlook.public, outlook.faction)
        self._spare = {place: count for place, count in outlook.spare.items() if count}
        guard = outlook.guard
        self._surplus = self._spare | {
            gate: min(self._spare[gate], guard.surplus(gate)) for gate in guard.stakes if gate in self._spare
        }

    def moves(self) -> list[Move]:
        return [*self._marches(), *self._walks(), *self._flights()]

    def _marches(self) -> Iterator[Move]:
        for origin, spare in sorted(self._spare.items()):
            most = min(spare, self._army.divisions[origin] - corps.marched(self._public, origin))
            sizes = sorted({min(size, most) for size in (1, max(1, most // 2), self._surplus[origin], most)} - {0})
            for to in steps.open_steps(self._public, self._outlook.faction, Unit.CORPS, origin):
                for size in sizes:
                    yield move_of(Unit.CORPS, (origin, to), ((origin, size),), size)

    def _walks(self) -> Iterator[Move]:
        """Yield moves of mechs and the character. Of paths that end alike and pass no spare divisions, only one."""
        walks = [walk for walk in self._routes.walks if walk.origin not in self._public.contested]
        seen = {(walk.unit, walk.origin, walk.first) for walk in walks}
        for unit, origin, first, onward, toka in walks:
            firsts = self._first_loads(origin) if unit is Unit.MECH and first not in BASE_OWNER else [0]
            yield from (_carry(unit, (origin, first), load, 0, toka) for load in firsts)
            more = self._surplus.get(first, 0) if unit is Unit.MECH else 0
            for to in sorted(onward.difference(BASE_OWNER)):
                if to != origin and (unit, origin, to) not in seen:
                    seen.add((unit, origin, to))
                    yield from (_carry(unit, (origin, first, to), load, 0) for load in firsts)
                if more and (load := firsts[-1] if to != origin else firsts[0]) < MECH_CAPACITY:
                    yield _carry(unit, (origin, first, to), load, min(more, MECH_CAPACITY - load))

    def _first_loads(self, origin: Hex) -> list[int]:
        least, most = corps.must_carry(self._army, origin), min(MECH_CAPACITY, self._spare.get(origin, 0))
        return sorted({max(least, min(load, most)) for load in (0, 1, self._surplus.get(origin, 0), most)})

    def _flights(self) -> Iterator[Move]:
        public, foes = self._public, self._outlook.foes
        for to, paths in self._routes.flights.items():
            at_peace = to in self._routes.barred
            armed = to in foes and self._army.power >= BOMBARD_COST and not at_peace
            shells = (False, True) if armed and bombard_kills(public, self._outlook.faction, to) else (False,)
            for loads, path in self._cargoes(paths).items():
                aboard = self._army.aboard + sum([load for _, load in loads])
                drops = {0} if at_peace or to in LAKES else {0, aboard, (aboard + 1) // 2 if to in foes else 1}
                for drop in sorted(drops):
                    if drop <= aboard:
                        yield from (move_of(Unit.AIRSHIP, path, loads, drop, bombards) for bombards in shells)

    def _cargoes(self, paths: list[Path]) -> dict[Loads, Path]:
        """Choose an airship's loads: nothing, what the gates can spare, and for a battle the most of all."""
        found: dict[Loads, Path] = {(): paths[0]}
        stocks = (self._surplus, self._spare) if paths[0][-1] in self._outlook.foes else (self._surplus,)
        for stock in stocks:
            path = max(paths, key=lambda path: sum([stock.get(place, 0) for place in set(path)]))
            room, loads = AIRSHIP_CAPACITY - self._army.aboard, []
            for place in dict.fromkeys(path):
                if load := min(room, stock.get(place, 0)):
                    loads.append((place, load))
                    room -= load
            found.setdefault(tuple(loads), path)
        return found


def _carry(unit: Unit, path: Path, first: int, second: int, toka: bool = False) -> Move:
    loads: Loads = ((path[0], first),) if first else ()
    return move_of(unit, path, (*loads, (path[1], second)) if second else loads, first + second, toka=toka)


# Plans whose moves pay only together, and which a search move by move would miss.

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


# The best plans for the units that may still move in this turn.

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
