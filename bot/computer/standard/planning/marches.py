"""Propose a few good ways to use a Move action, out of the many thousands.

Each unit's moves get a rough price. A march begins with one of the best of each kind, and is filled up greedily.
"""

from operator import itemgetter
from typing import NamedTuple, TypeAlias

from bot.computer.standard.judging.judge import CREWS, Judge
from bot.computer.standard.model import objectives
from bot.computer.standard.model.forces import PRODUCT, SIZE, Forces
from bot.computer.standard.model.reach import Reach
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch
from rules.core.board import FACTORY, LAKES, Hex
from rules.standard.terms import Unit

Move: TypeAlias = tuple[float, Unit, Hex, Hex, int, Hex, float]
"""A unit's whole move: its rough price, the unit, its origin and its destination, the workers that change place, where
its first step leads, and the part of the price that no other move changes."""

March: TypeAlias = tuple[Move, ...]

_CHARACTER, _MECH, _WORKER = Unit.CHARACTER, Unit.MECH, Unit.WORKER
_PRICE = itemgetter(0)
_NO_YIELD = [0.0] * len(CREWS)
_ENCOUNTER, _FACTORY_CARD, _FIND, _DRIVING_OFF, _WANTED, _ESCAPE = 6.0, 4.0, 0.8, 2.0, 3.0, 20.0  # rough prices
_LEAST_TERRITORY, _LAST_TERRITORY = 0.1, 4.0
_GOOD_CHANCE, _SURE = 0.6, 0.95
_NEAR_THE_END = 4  # turns
_RAIDS = 2


class Allowance(NamedTuple):
    """What is left of a movement."""

    units: int
    further: int = 0  # the steps that each unit has beyond its usual ones
    character: bool = False  # whether it has moved
    mechs: tuple[Hex, ...] = ()  # where those that have moved stand
    workers: tuple[Hex, ...] = ()
    toka_used: bool = False


class Marches:
    """The marches that are open to one sketch."""

    def __init__(self, own: Sketch, rivals: Rivals, judge: Judge, allowance: Allowance) -> None:
        forces = own.forces
        self._own, self._forces, self._rivals, self._judge, self._allowance = own, forces, rivals, judge, allowance
        self._reach = Reach(forces, toka=not allowance.toka_used)
        self._yields = [judge.supply[need, held] for need, held in zip(own.economy.needs, own.stock, strict=True)]
        self._yields += judge.villagers[len(forces.workers)], _NO_YIELD
        self._territory = max(_LEAST_TERRITORY, judge.territory(own))
        self._wanted = objectives.wanted_land(own, allowance.units) if own.objectives else frozenset()
        self._units = units = dict(forces.stacks)
        for place in (forces.character, *forces.mechs):
            units[place] = units.get(place, 0) + 1
        for place in forces.estate.claims:  # held even when the last unit leaves
            units[place] = units.get(place, 0) + (place not in forces.around.blocked)
        self._attacks: dict[Hex, list[Move]] = {}

    def fresh(self, breadth: int, *, wary: bool = False, raids: bool = False) -> list[March]:
        """List about so many marches of the units that have not moved, and the attacks that should win."""
        moves = self._moves()
        marches = [self._filled((move,), moves) for move in _best_of_each_kind(moves, breadth)]
        marches += [self._filled(attack, moves) for attack in self._good_attacks()]
        if wary:
            marches.append(self._filled((), self._safe(moves)))
        if raids:
            marches += [self._filled((move,), moves) for move in self._raids(moves)]
        if moves and self._judge.horizon <= _NEAR_THE_END:
            marches.append(self._spread())
        return [march for march in marches if march]

    def onward(self, unit: Unit, origin: Hex, steps: int, breadth: int) -> list[March]:
        """List marches that begin with further steps of the unit that stepped last."""
        first: list[Move] = []
        self._add_moves(first, unit, origin, steps)
        first.sort(key=_PRICE, reverse=True)
        attacks, self._attacks = [move for found in self._attacks.values() for move in found], {}
        moves = self._moves()
        openings: list[March] = [(move,) for move in _best_of_each_kind(first, breadth)]
        for attack in attacks:
            joining = self._attacks.get(attack[3], [])[: self._allowance.units]
            openings += [(attack, *joining[:more]) for more in range(len(joining) + 1)]
        return [self._filled(opening, moves, free=1) or opening[:1] for opening in openings]

    def _moves(self) -> list[Move]:
        """List the moves that start no combat, the best first, and note those that do."""
        forces, allowance = self._forces, self._allowance
        moves: list[Move] = []
        self._attacks = {}
        if allowance.units:
            steps = forces.routes.pace + allowance.further
            if not allowance.character:
                self._add_moves(moves, _CHARACTER, forces.character, steps)
            for origin in dict.fromkeys(forces.mechs):
                if forces.mechs.count(origin) > allowance.mechs.count(origin):
                    self._add_moves(moves, _MECH, origin, steps)
            for origin, workers in forces.stacks.items():
                if workers > allowance.workers.count(origin):
                    self._add_moves(moves, _WORKER, origin, 1 + allowance.further)
        moves.sort(key=_PRICE, reverse=True)
        return moves

    def _add_moves(self, moves: list[Move], unit: Unit, origin: Hex, steps: int) -> None:
        if origin in self._forces.around.guarded:  # no unit leaves before the combat
            return
        forces, units, yields, crews = self._forces, self._units, self._yields, self._forces.crews
        around, source, wanted, territory = forces.around, PRODUCT[origin], self._wanted, self._territory
        loads = []  # each with the price of leaving, and of what its workers no longer make
        for walkers in self._loads(unit, origin):
            leaves = units[origin] == walkers + (unit is not _WORKER)
            stops = yields[source][crews[source] - walkers] - yields[source][crews[source]]
            loads.append((walkers, -self._land(origin) if leaves else 0.0, stops))
        here = self._judge.prospects(forces, origin, self._own.economy) if unit is _CHARACTER else 0.0
        for to, via in self._reach.destinations(unit, origin, steps).items():
            fixed = self._entering(to) if to in around.finds or to in around.blocked else 0.0
            if unit is _CHARACTER:
                fixed += self._exploring(to) - here
            if to in around.guarded:
                self._attacks.setdefault(to, []).append((fixed, unit, origin, to, loads[0][0], via, fixed))
                continue
            arriving = fixed if units.get(to) else fixed + territory * SIZE[to] + _WANTED * (to in wanted)
            product = PRODUCT[to]
            for walkers, leaving, stops in loads[:1] if to in LAKES else loads:
                price = arriving + leaving
                if walkers and product != source:
                    price += stops + yields[product][crews[product] + walkers] - yields[product][crews[product]]
                moves.append((price, unit, origin, to, walkers, via, fixed))

    def _loads(self, unit: Unit, origin: Hex) -> tuple[int, ...]:
        """List the useful numbers of workers that change place with a unit, the least first."""
        if unit is not _MECH:
            return (int(unit is _WORKER),)
        present = self._forces.stacks.get(origin, 0)
        if origin in LAKES:
            return (present,)
        return tuple(range(present + 1)) if present <= 3 else (0, 1, present // 2, present - 1, present)

    def _land(self, place: Hex) -> float:
        return self._territory * SIZE[place] + _WANTED * (place in self._wanted)

    def _entering(self, place: Hex) -> float:
        rivals, around = self._rivals, self._forces.around
        price = 0.0
        if place in around.finds:
            price += _FIND * sum(rivals.piles.get(place, ())) - _WANTED * (place in rivals.traps)
        if place in around.blocked:
            price += rivals.harm(place) / 2 - _DRIVING_OFF * rivals.on[place].forces.stacks.get(place, 0)
        return price

    def _exploring(self, place: Hex) -> float:
        forces, economy = self._forces, self._own.economy
        price = self._judge.prospects(forces, place, economy)
        if place in forces.around.encounters:
            return price + _ENCOUNTER
        return price + _FACTORY_CARD if place == FACTORY and not economy.made.card else price

    def _good_attacks(self) -> list[March]:
        """List, for each enemy in reach, the least forces that should win and that are sure to."""
        found: list[March] = []
        for place, moves in self._attacks.items():
            there, best = self._forces.fighters_on(place), _GOOD_CHANCE
            moves.sort(key=lambda move: move[0] - (self._units[move[2]] == 1), reverse=True)
            joining = [move for move in moves for _ in range(self._unmoved(move[1], move[2]))]
            for more in range(1, min(len(joining), self._allowance.units) + 1):
                chance = self._rivals.attack(self._own, there + more, place).chance
                if chance > best and best < _SURE:
                    found.append(tuple(joining[:more]))
                    best = chance
        return found

    def _raids(self, moves: list[Move]) -> list[Move]:
        """Take the best move onto each of the few most tempting territories that only workers hold."""
        best: dict[Hex, Move] = {}
        for move in moves:
            if move[3] in self._forces.around.blocked:
                best.setdefault(move[3], move)
        return list(best.values())[:_RAIDS]

    def _unmoved(self, unit: Unit, origin: Hex) -> int:
        if unit is _MECH:
            return self._forces.mechs.count(origin) - self._allowance.mechs.count(origin)
        return 1 if unit is _CHARACTER else self._forces.stacks[origin] - self._allowance.workers.count(origin)

    def _safe(self, moves: list[Move]) -> list[Move]:
        """Leave out the moves that put a fighter within a rival's reach, and put first those that save one."""
        rivals, forces = self._rivals, self._forces
        perils = [place for place in (forces.character, *forces.mechs) if rivals.could_beat(self._own, place)]
        safe: list[Move] = []
        for price, unit, origin, to, walkers, via, fixed in moves:
            if unit is _WORKER or to not in rivals.threats:
                saved = _ESCAPE if unit is not _WORKER and origin in perils else 0.0
                safe.append((price + saved, unit, origin, to, walkers, via, fixed + saved))
        return sorted(safe, key=_PRICE, reverse=True)

    def _spread(self) -> March:
        """Find the march that takes most territories, whatever the workers would make there."""
        usual = self._yields, self._territory
        self._yields, self._territory = [_NO_YIELD] * len(self._yields), _LAST_TERRITORY
        march = self._filled((), self._moves())
        self._yields, self._territory = usual
        return march

    def _filled(self, opening: March, moves: list[Move], free: int = 0) -> March:
        """Add the best moves that are still open and keep most of their price. The first `free` use up no unit."""
        tally = _Tally(self._forces, self._units, self._reach)
        for index, move in enumerate(opening):
            if not tally.allows(move):
                return ()
            tally.make(move, counted=index >= free)
        march, room = list(opening), self._allowance.units + free
        for move in moves:
            if move[0] <= 0 or len(march) >= room:
                break
            while (
                len(march) < room
                and tally.moved.get(move[1:3], 0) < self._unmoved(move[1], move[2])
                and tally.allows(move)
                and self._price(move, tally) > move[0] / 2
            ):
                tally.make(move, counted=True)
                march.append(move)
        return tuple(march)

    def _price(self, move: Move, tally: "_Tally") -> float:
        """Price a move again, after others."""
        _, unit, origin, to, walkers, _, price = move
        if not tally.units.get(to):
            price += self._land(to)
        elif not self._units.get(to):
            price = min(price, 0.0) if unit is not _CHARACTER else price  # what lay there has been taken
        if tally.units[origin] == walkers + (unit is not _WORKER):
            price -= self._land(origin)
        source, product, crews, yields = PRODUCT[origin], PRODUCT[to], tally.crews, self._yields
        if walkers and source != product:
            price += yields[source][crews[source] - walkers] - yields[source][crews[source]]
            price += yields[product][crews[product] + walkers] - yields[product][crews[product]]
        return price


class _Tally:
    """Where the units stand while a march is put together."""

    def __init__(self, forces: Forces, units: dict[Hex, int], reach: Reach) -> None:
        self.units, self.crews, self.moved = dict(units), forces.crews[:], dict[tuple[Unit, Hex], int]()
        self._workers, self._reach, self._crossed = dict(forces.stacks), reach, False

    def allows(self, move: Move) -> bool:
        return self._workers.get(move[2], 0) >= move[4] and not (self._crossed and self._crosses(move))

    def make(self, move: Move, *, counted: bool) -> None:
        _, unit, origin, to, walkers, _, _ = move
        size = walkers + (unit is not _WORKER)
        self.units[origin] -= size
        self.units[to] = self.units.get(to, 0) + size
        self.moved[unit, origin] = self.moved.get((unit, origin), 0) + counted
        self._crossed = self._crossed or self._crosses(move)
        if walkers:
            self._workers[origin] -= walkers
            self.crews[PRODUCT[origin]] -= walkers
            self.crews[PRODUCT[to]] += walkers

    def _crosses(self, move: Move) -> bool:
        return move[1] is not _WORKER and self._reach.needs_toka(move[2], move[5])


def _best_of_each_kind(moves: list[Move], most: int) -> list[Move]:
    """Take the best moves that differ in what they are for: where the character goes, or what workers will make."""
    best: dict[object, Move] = {}
    for move in moves:
        best.setdefault(move[3] if move[1] is _CHARACTER else (PRODUCT[move[3]] if move[4] else -1, move[4] > 1), move)
        if len(best) == most:
            break
    return list(best.values())


def after(forces: Forces, march: March) -> Forces:
    """Put the units where a march takes them."""
    character, mechs, workers = forces.character, list(forces.mechs), list(forces.workers)
    for _, unit, origin, to, walkers, _, _ in march:
        if unit is _CHARACTER:
            character = to
        elif unit is _MECH:
            mechs[mechs.index(origin)] = to
        for _ in range(walkers):
            workers[workers.index(origin)] = to
    return forces.moved(character, tuple(mechs), tuple(workers))
