"""What the rest of a Move action would gain, if it were made of the given moves."""

from collections.abc import Mapping
from math import prod
from typing import TypeAlias

from bot.computer import worth
from bot.computer.moves import Move
from bot.computer.outlook import Means, Outlook, Prospect
from rules.board import POINTS, Hex
from rules.factions import Unit
from rules.movement import garrison
from rules.state import Force

Plan: TypeAlias = tuple[Move, ...]
_NOBODY = Force()
_MOST_POINTS = max(POINTS.values())


class Appraisal:
    """Judges plans by the few hexes that they change."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._public, self._army = outlook, outlook.public, outlook.army
        public, faction = outlook.public, outlook.view.faction
        self._contested = {place: self._army.force(place) for place in public.contested}
        self._means = Means(max(1, len(self._contested)))
        self._now: dict[Hex, Prospect] = {}
        self._short = public.house_rules.victory_points - public.points(faction)
        self._owned = set(public.territories(faction))
        self._occupied = self._owned.difference(self._army.structures.values())
        self._knockout = worth.knockout_worth(public, faction)
        enemies = () if public.house_rules.surrender == "off" else public.enemies(faction)
        self._gates = {gate: public.gates(enemy) for enemy in enemies for gate in public.gates(enemy)}
        self._victory_now = self._victory({place: self._before(place) for place in self._contested})

    def fits(self, plan: Plan, move: Move) -> bool:
        """Whether a move that is legal now will still have its unit and its divisions after the plan."""
        alike = [other for other in plan if other.unit is move.unit and other.origin == move.origin]
        if move.unit is not Unit.CORPS and len(alike) >= self._ready(move):
            return False
        if move.toka and any(other.toka for other in plan):
            return False
        taken = [load for other in (*plan, move) for load in other.loads]
        return all(
            sum(count for source, count in taken if source == place) <= garrison.spare(self._army, place)
            for place, _ in move.loads
        )

    def _ready(self, move: Move) -> int:
        moved = self._public.move.moved if self._public.move else ()
        if move.unit is not Unit.MECH:
            return 1
        return self._army.mechs.count(move.origin) - moved.count((Unit.MECH, move.origin))

    def gain(self, plan: Plan) -> float:
        forces = self._forces(plan)
        battles = sum(place in self._outlook.foes and force != _NOBODY for place, force in forces.items())
        means = Means(max(1, battles), next((move.to for move in plan if move.bombards), None))
        after = {place: self._outlook.prospect(place, force, means) for place, force in forces.items()}
        gain = sum(prospect.worth - self._before(place).worth for place, prospect in after.items())
        flights = sum(self._flight(move) for move in plan if move.unit is Unit.AIRSHIP)
        return gain + flights + self._knockouts(after) + self._victory(after) - self._victory_now

    def victory_within(self, moves: int) -> bool:
        """Whether so many moves and the battles already caused could bring the winning points."""
        return self._short <= _MOST_POINTS * (moves + len(self._contested))

    def points(self, move: Move) -> float:
        """The points that one move can expect to win, less those of the territory that it gives up."""
        means = Means(bombards=move.to if move.bombards else None)
        held = {
            place: self._outlook.prospect(place, force, means).held for place, force in self._forces((move,)).items()
        }
        won = 0 if move.to in self._owned else POINTS.get(move.to, 0) * held[move.to]
        return won - sum(POINTS[place] for place in self._occupied.intersection(held) if not held[place])

    def _forces(self, plan: Plan) -> dict[Hex, Force]:
        forces = dict(self._contested)

        def add(place: Hex, divisions: int, mechs: int = 0, character: int = 0) -> None:
            force = forces.get(place) or self._army.force(place)
            forces[place] = Force(force.divisions + divisions, force.mechs + mechs, force.character + character > 0)

        for move in plan:
            mech, character = move.unit is Unit.MECH, move.unit is Unit.CHARACTER
            for place, load in move.loads:
                add(place, -load)
            if mech or character:
                add(move.origin, 0, -mech, -character)
            add(move.to, move.set_down, mech, character)
        return forces

    def _before(self, place: Hex) -> Prospect:
        if place not in self._now:
            self._now[place] = self._outlook.prospect(place, self._army.force(place), self._means)
        return self._now[place]

    def _flight(self, move: Move) -> float:
        aboard = self._army.aboard + sum(load for _, load in move.loads) - move.set_down
        return self._outlook.airship(move.to, aboard) - self._outlook.airship(move.origin, self._army.aboard)

    def _knockouts(self, after: Mapping[Hex, Prospect]) -> float:
        gain, seized = 0.0, prod if self._public.house_rules.surrender == "all" else max
        for gates in sorted({self._gates[place] for place in after if place in self._gates}):
            gain += seized([after.get(gate, self._before(gate)).held for gate in gates])
            gain -= seized([self._before(gate).held for gate in gates])
        return self._knockout * gain

    def _victory(self, after: Mapping[Hex, Prospect]) -> float:
        """The worth of ending the turn with the winning points, by the chance of it."""
        if self._short > _MOST_POINTS * len(after):
            return 0
        left = [place for place in self._occupied.intersection(after) if not after[place].held]
        short, chance = self._short + sum(POINTS[place] for place in left), 1.0
        won = [(after[place].held, POINTS.get(place, 0)) for place in after.keys() - self._owned]
        for held, points in sorted(won, reverse=True):
            if short > 0:
                short, chance = short - points, chance * held
        return worth.VICTORY * chance if short <= 0 else 0
