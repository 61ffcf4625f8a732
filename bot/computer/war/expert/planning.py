"""Find the best Move actions in one position, by a beam search over the units' moves."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.computer.war.expert.options import Options, Trip
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.model.masks import BIT, mask_of
from bot.computer.war.model.muster import muster
from bot.computer.war.model.turns import Draft, Outcomes, after_moving, battle_on
from bot.computer.war.moves import Move, Plan
from rules.core.board import Hex


class Breadth(NamedTuple):
    """How much of a position a search looks at."""

    beam: int  # plans that are taken further
    shortlist: int  # trips that did well alone, and are tried after other moves
    varied: int  # trips that are tried with other loads
    aimless: bool  # whether it tries trips that have no plain purpose


WIDE, NARROW = Breadth(4, 20, 8, aimless=True), Breadth(1, 9, 3, aimless=False)

_PROMISING = 15  # trips
_RASH, _GAMBLE = 0.45, 0.1  # the chances below which it tries no battle, and none for a gate


class Planned(NamedTuple):
    """Some moves, and the value of ending the turn after them."""

    value: float
    draft: Draft
    outcomes: Outcomes


def best_plans(start: Draft, judge: Judge, breadth: Breadth, poor: set[Trip]) -> list[Planned]:
    """List the plans that were tried, the best first, and only one for each position that they lead to.

    `poor` has the trips that did badly in like positions. They are left out unless they fight or guard, and it grows.
    """
    return _Planner(start, judge, breadth).plans(poor)


class _Planner:
    def __init__(self, start: Draft, judge: Judge, breadth: Breadth) -> None:
        self._start, self._judge, self._breadth, self._seat = start, judge, breadth, start.position.turn
        self._foes = start.position.foes(self._seat)
        self._gates = mask_of(gate for host in start.position.hosts.values() for gate in host.kit.gates)
        self._tried: dict[object, Planned] = {}

    def plans(self, poor: set[Trip]) -> list[Planned]:
        start, breadth = self._start, self._breadth
        options = Options(start)
        trips = [trip for trip in options.trips() if trip not in poor or BIT[trip[2]] & (self._foes | self._gates)]
        ranked = self._extend(start, options, trips if breadth.aimless else filter(options.has_aim, trips))
        shortlist = set(_spread(ranked, breadth.shortlist))
        poor.update(set(ranked).difference(_spread(ranked, _PROMISING)))
        for plan in self._strikes(options):
            self._follow(plan)
        for length in range(1, start.left):
            for draft in self._beam(length):
                options, touched = Options(draft), {move.to for move in draft.plan}
                trips = [trip for trip in options.trips() if trip in shortlist or not touched.isdisjoint(trip[1:])]
                self._extend(draft, options, trips if breadth.aimless else filter(options.has_aim, trips))
        return sorted(self._tried.values(), key=lambda one: -one.value)

    def _beam(self, length: int) -> list[Draft]:
        """Choose the best plans of this length, no two of them to the same hexes."""
        ranked = sorted(
            (one for one in self._tried.values() if len(one.draft.plan) == length), key=lambda one: one.value
        )
        by_ends = {tuple(sorted(move.to for move in one.draft.plan)): one for one in ranked}
        return [one.draft for one in sorted(by_ends.values(), key=lambda one: -one.value)[: self._breadth.beam]]

    def _extend(self, draft: Draft, options: Options, trips: Iterable[Trip]) -> list[Trip]:
        """Try each trip in its natural way and the best in all ways. Return the trips, the best first."""
        values: dict[Trip, float] = {}
        others: dict[Trip, Iterator[Move]] = {}
        for trip in trips:
            others[trip] = options.moves(trip)
            if move := next(others[trip], None):
                values[trip] = self._try(draft.then(move))
        for trip in _spread(sorted(values, key=values.__getitem__, reverse=True), self._breadth.varied):
            values[trip] = max([values[trip], *(self._try(draft.then(move)) for move in others[trip])])
        return sorted(values, key=values.__getitem__, reverse=True)

    def _try(self, draft: Draft) -> float:
        host, to = draft.position.hosts[self._seat], draft.plan[-1].to
        layout = host.layout
        attacks = BIT[to] & layout.ground & self._foes & ~host.kit.gate_mask
        if attacks and battle_on(draft.position, to).chance() < (_GAMBLE if attacks & self._gates else _RASH):
            return -1
        key = (
            frozenset(layout.divisions.items()),
            *sorted(layout.mechs),
            layout.character,
            layout.airship,
            layout.aboard,
            host.power,
            draft.left,
        )
        if (found := self._tried.get(key)) is None:
            outcomes = after_moving(draft.position)
            found = self._tried[key] = Planned(self._judge.mean(outcomes, self._seat), draft, outcomes)
        return found.value

    def _follow(self, plan: Plan) -> None:
        draft = self._start
        for move in plan:
            if not draft.allows(move):
                return
            self._try(draft := draft.then(move))

    def _strikes(self, options: Options) -> Iterator[Plan]:
        """Yield all-out moves onto each gate and each enemy force, which a search move by move would miss."""
        start, kit = self._start, self._start.position.hosts[self._seat].kit
        for target in self._targets(options):
            if force := muster(kit, options.units, target, options.blocked, start.left):
                yield (plan := force.plan())
                if force.airship and (shelling := tuple(map(options.with_bombardment, plan))) != plan:
                    yield shelling

    def _targets(self, options: Options) -> list[Hex]:
        targets: list[Hex] = []
        for seat, host in self._start.position.hosts.items():
            targets += host.kit.gates
            if seat != self._seat:
                targets += [place for place in (*host.layout.spare, *host.layout.mechs) if BIT[place] & options.foes]
        return [place for place in dict.fromkeys(targets) if place not in options.barred]


def _spread(trips: list[Trip], most: int) -> Iterator[Trip]:
    """Take the first so many trips, but no more than a third of them for one unit."""

    def fair() -> Iterator[Trip]:
        taken: dict[object, int] = {}
        for trip in trips:
            taken[trip[:2]] = count = taken.get(trip[:2], 0) + 1
            if count <= (most + 2) // 3:
                yield trip

    return islice(fair(), most)
