"""What the rest of a Move action would gain, if it were made of the given moves."""

from collections.abc import Mapping
from math import prod

from bot.computer.war import worth
from bot.computer.war.moves import Move, Plan, Stack
from bot.computer.war.planning.outlook import Outlook
from rules.core.board import POINTS, Hex
from rules.core.factions import Unit

_MOST_POINTS = max(POINTS.values())


class Appraisal:
    """Judges plans by the few hexes that they change."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._public, self._army = outlook, outlook.public, outlook.army
        public, faction = outlook.public, outlook.faction
        self._contested = {place: outlook.stacks[place] for place in public.contested}
        self._short = public.target - public.points(faction)
        self._owned = set(public.territories(faction))
        self._occupied = self._owned.difference(self._army.structures.values())
        self._prizes = {
            public.gates(one): worth.knockout_worth(public, faction, one) for one in public.enemies(faction)
        }
        self._gates = worth.enemy_gates(public, faction)
        self._gates_held = {gate: 1.0 for gate in self._gates if gate in self._owned and outlook.stacks[gate]}
        self._now = 0.0
        self._now = self.gain(())

    def fits(self, plan: Plan, move: Move) -> bool:
        """Say whether a move that is legal now will still have its unit and its divisions after the plan."""
        alike = [other for other in plan if other.unit is move.unit and other.origin == move.origin]
        if alike and move.unit is not Unit.CORPS and len(alike) >= self._ready(move):
            return False
        if move.toka and any(other.toka for other in plan):
            return False
        for place, load in move.loads:
            taken = sum([count for other in plan for source, count in other.loads if source == place])
            if taken + load > self._outlook.spare[place]:
                return False
        return True

    def _ready(self, move: Move) -> int:
        moved = self._public.move.moved if self._public.move else ()
        if move.unit is not Unit.MECH:
            return 1
        return self._army.mechs.count(move.origin) - moved.count((Unit.MECH, move.origin))

    def gain(self, plan: Plan) -> float:
        outlook, stacks, shelled, gain = self._outlook, self._stacks(plan), None, -self._now
        for move in plan:
            if move.unit is Unit.AIRSHIP:
                gain, shelled = gain + self._flight(move), move.to if move.bombards else None
        held: dict[Hex, float] = {}
        fronts = []
        for place, stack in stacks.items():
            if place in outlook.foes:
                fronts.append(place)
            else:
                gain += outlook.hold(place, stack) - outlook.hold(place, outlook.stacks[place])
                held[place] = stack > 0
        battles = len([place for place in fronts if stacks[place]]) if fronts else 0
        for place in fronts:
            value, held[place] = outlook.contest(place, stacks[place], battles, shelled)
            gain += value
        if not self._gates.keys().isdisjoint(held):
            gain += self._knockouts(self._gates_held | held) - self._knockouts(self._gates_held)
        return gain + self._victory(held) if self._short <= _MOST_POINTS * len(held) else gain

    def victory_within(self, moves: int) -> bool:
        """Say whether so many moves and the battles already caused could bring the winning points."""
        return self._short <= _MOST_POINTS * (moves + len(self._contested))

    def points(self, move: Move) -> float:
        """Give the points that one move can expect to win, less those of the territory that it gives up."""
        if move.to in self._owned:
            return 0
        stacks, shelled = self._stacks((move,)), move.to if move.bombards else None
        there = stacks[move.to]
        held = self._outlook.contest(move.to, there, 1, shelled).held if move.to in self._outlook.foes else there > 0
        left = sum([POINTS[place] for place, stack in stacks.items() if not stack and place in self._occupied])
        return POINTS.get(move.to, 0) * held - left

    def _stacks(self, plan: Plan) -> dict[Hex, Stack]:
        stacks, now = dict(self._contested), self._outlook.stacks
        for move in plan:
            for place, change in move.changes:
                stacks[place] = stacks.get(place, now[place]) + change
        return stacks

    def _flight(self, move: Move) -> float:
        aboard = self._army.aboard + sum([load for _, load in move.loads]) - move.set_down
        return self._outlook.airship(move.to, aboard) - self._outlook.airship(move.origin, self._army.aboard)

    def _knockouts(self, held: Mapping[Hex, float]) -> float:
        seized = prod if self._public.house_rules.surrender == "all" else max
        targets = sorted({self._gates[place] for place in held if place in self._gates})
        return sum([self._prizes[gates] * seized([held.get(gate, 0.0) for gate in gates]) for gates in targets])

    def _victory(self, held: Mapping[Hex, float]) -> float:
        """Value ending the turn with the winning points, by the chance of it."""
        short, chance, won = self._short, 1.0, []
        for place, odds in held.items():
            if odds and place not in self._owned:
                won.append((odds, POINTS.get(place, 0)))
            elif not odds and place in self._occupied:
                short += POINTS[place]
        for odds, points in sorted(won, reverse=True):
            if short > 0:
                short, chance = short - points, chance * odds
        return worth.VICTORY * chance if short <= 0 else 0
