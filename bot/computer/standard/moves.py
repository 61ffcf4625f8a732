"""Moving: list what each unit could do, and take the step that leads to the best placement."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bot.computer.standard.actions import Option
from bot.computer.standard.placement import Placement
from bot.computer.standard.prices import Prices
from rules.core.board import BASE_OWNER, Hex
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.position.frozen import evolve
from rules.standard import orders
from rules.standard.movement import moving, steps
from rules.standard.movement.units import shifted
from rules.standard.state import Player, PublicView
from rules.standard.terms import Column, Resource, Unit

FIRST_STEPS = {kind.unit: kind for kind in (orders.MoveCharacter, orders.MoveMech, orders.MoveWorker)}
_WORTHWHILE = 0.05
_SHORTLIST = 12  # the best moves, which are priced again to follow another


class _Move(NamedTuple):
    """One unit's whole move, of which only the first step is ever ordered at once."""

    unit: Unit
    origin: Hex
    via: Hex  # where the first step leads
    to: Hex
    workers: int  # carried

    def made_by(self, player: Player) -> Player:
        """Imagine the player's units after this move."""
        changes: dict[str, object] = {}
        if self.unit is Unit.CHARACTER:
            changes["character"] = self.to
        elif self.unit is Unit.MECH:
            changes["mechs"] = shifted(player.mechs, self.origin, self.to, 1)
        if self.walkers:
            changes["workers"] = shifted(player.workers, self.origin, self.to, self.walkers)
        return evolve(player, changes)

    @property
    def walkers(self) -> int:
        """The workers that change place."""
        return 1 if self.unit is Unit.WORKER else self.workers

    def is_left_to(self, player: Player) -> bool:
        """Decide whether the units are still there after other moves."""
        force = player.force(self.origin)
        return force.has(self.unit) and force.workers >= self.walkers


class Mover:
    """Plans the Move action, or the Factory card's movement, whether or not that column is chosen yet."""

    def __init__(self, prices: Prices, placement: Placement, column: Column) -> None:
        self._faction, self._player, self._placement = prices.view.faction, prices.player, placement
        self._public = evolve(prices.view.public, {"column": column}, keep_derived=True)
        movement = self._public.movement
        self._units_left = moving.unit_limit(self._public) - (movement.units if movement else 0)
        self._steps: dict[tuple[Unit, Hex], list[Hex]] = {}
        self._present_worth = placement.worth(self._player)

    def begin(self) -> Option | None:
        """Find the first step of the best move, with the worth of moving as many units as may."""
        ranked = self._ranked(self._fresh_moves, self._units_left - 1)
        if not ranked:
            return None
        first = ranked[0][1]
        player, rest = first.made_by(self._player), [move for _, move in ranked[1:]]
        for _ in range(self._units_left - 1):
            rest = [move for move in rest if move.is_left_to(player)]
            options = [move.made_by(player) for move in rest[:_SHORTLIST]]
            player = max([player, *options], key=self._placement.worth)
        return Option(self._placement.worth(player) - self._present_worth, self._first_step(first))

    def carry_on(self) -> Order:
        """Step onward, or move another unit, or halt if nothing is to be gained."""
        movement = self._public.movement
        assert movement is not None
        onward = list(self._moves(*movement.last, movement.steps_left)) if movement.last else []
        if ranked := self._ranked(onward, self._units_left):
            move = ranked[0][1]
            return orders.Onward(self._faction, move.via, self._load(move))
        if ranked := self._ranked(self._fresh_moves, self._units_left - 1):
            return self._first_step(ranked[0][1])
        return orders.Halt(self._faction)

    def _ranked(self, moves: list[_Move], spare_units: int) -> list[tuple[float, _Move]]:
        """List the moves that gain something, the best first."""
        gains = [(self._gain(move, spare_units), move) for move in moves]
        return sorted((one for one in gains if one[0] > _WORTHWHILE), key=lambda one: -one[0])

    def _gain(self, move: _Move, spare_units: int) -> float:
        """Price a move. An attack that a second fighter can join gets half of what both would gain, if that is more."""
        after = move.made_by(self._player)
        gain = self._placement.worth(after) - self._present_worth
        if spare_units > 0 and self._placement.is_defended(move.to):
            for other in self._fresh_moves:
                if other.to == move.to and other.is_left_to(after):
                    gain = max(gain, (self._placement.worth(other.made_by(after)) - self._present_worth) / 2)
        return gain

    @cached_property
    def _fresh_moves(self) -> list[_Move]:
        """The moves of the units that have not moved yet."""
        return [
            move
            for unit in (FIRST_STEPS if self._units_left > 0 else ())
            for origin in moving.unmoved(self._public, unit)
            for move in self._moves(unit, origin, moving.step_limit(self._public, unit))
        ]

    def _moves(self, unit: Unit, origin: Hex, most_steps: int) -> Iterator[_Move]:
        """List one unit's moves, with each useful number of workers aboard. Workers are not taken into a combat."""
        present = self._player.workers.count(origin) if unit is Unit.MECH else 0
        least = present if steps.must_take_workers(self._player, unit, origin) else 0
        loads = sorted({number for number in (0, 1, present // 2, present - 1, present) if least <= number <= present})
        for to, via in self._destinations(unit, origin, most_steps).items():
            for workers in loads:
                if not (workers and self._placement.is_defended(to)):
                    yield _Move(unit, origin, via, to, workers)

    def _destinations(self, unit: Unit, origin: Hex, most_steps: int) -> dict[Hex, Hex]:
        """Find where a unit can get to, and by which first step."""
        found, frontier = dict[Hex, Hex](), [origin]
        for _ in range(most_steps):
            reached = []
            for place in frontier:
                for to in self._open_steps(unit, place):
                    if to not in found and to != origin and to not in BASE_OWNER:
                        found[to] = found.get(place, to)
                        reached.append(to)
            frontier = [place for place in reached if not moving.ends_move(self._public, self._faction, unit, place)]
        return found

    def _open_steps(self, unit: Unit, origin: Hex) -> list[Hex]:
        if (unit, origin) not in self._steps:
            self._steps[unit, origin] = steps.open_steps(self._public, self._faction, unit, origin)
        return self._steps[unit, origin]

    def _first_step(self, move: _Move) -> Order:
        return FIRST_STEPS[move.unit](self._faction, move.origin, move.via, self._load(move))

    def _load(self, move: _Move) -> orders.Load:
        return load(self._public, self._faction, move.origin, move.workers)


def load(public: PublicView, faction: Faction, origin: Hex, workers: int) -> orders.Load:
    """Load a unit that leaves with so many workers: it takes the resources along if nobody stays to hold them."""
    pile, player = public.resources.get(origin, {}), public.factions[faction]
    if player.force(origin).units == 1 + workers or steps.must_take_resources(player, origin):
        return orders.Load(workers, tuple((kind, pile[kind]) for kind in Resource if kind in pile))
    return orders.Load(workers)
