"""Estimate a seat's chance of winning from a position's features."""

from collections.abc import Mapping
from math import exp, log
from operator import mul

from bot.computer.war.judging.features import PERIL, STANDING, peril, perils, pressure, standing
from bot.computer.war.model.clash import logistic
from bot.computer.war.model.danger import danger
from bot.computer.war.model.position import Position
from bot.computer.war.model.turns import Outcomes

_NEIGHBOURS = 2  # at a large table, the enemies whose gates a seat has an eye on
_SPOILS = 0.5  # with a third faction in the war, how much of a threat's weight is its maker's gain
_HASTE = 0.002  # for each round by which a victory comes sooner, or a defeat later
_SUREST = 0.97  # the value of the best position that is not yet won
_PATIENCE, _TIRING = 10, 0.98  # after so many rounds, that value falls with each, so that no war stands still


class Judge:
    """Judges the positions of one search, and counts them: that count is what bounds the search.

    `edges` has the log-odds by which a seat expects to outplay the others. The more, the less it stakes on a gamble.
    """

    def __init__(self, root: Position, weights: Mapping[str, float], edges: Mapping[int, float] | None = None) -> None:
        self._edges = edges or {}
        self._standing, self._peril = [weights[name] for name in STANDING], [weights[name] for name in PERIL]
        self._round, self.count = root.round, 0
        self._span = (2 * _SUREST - 1) * _TIRING ** max(0, root.round - _PATIENCE)
        self._prey = {seat: _nearest(root, seat) for seat in root.hosts}

    def mean(self, outcomes: Outcomes, seat: int) -> float:
        return sum([chance * self.value(position, seat) for chance, position in outcomes])

    def value(self, position: Position, seat: int) -> float:
        """Give the chance of winning. A draw is shared."""
        self.count += 1
        if position.winners or seat not in position.hosts:
            share = (seat in position.winners) / max(1, len(position.winners))
            return share + _HASTE * (position.round - self._round) * (1 - 2 * share)
        return 1 - _SUREST + self._span * logistic(self.odds(position, seat) + self._edges.get(seat, 0.0))

    def odds(self, position: Position, seat: int) -> float:
        """Give the log-odds of winning a war that goes on."""
        own: float = sum(map(mul, self._standing, standing(position, seat)))
        rivals, spoils, duel = 0.0, 0.0, len(position.hosts) == 2
        for enemy in position.hosts:
            if enemy == seat:
                continue
            if duel or enemy in self._prey[seat]:
                suffered, made = perils(position, seat, enemy)
            else:
                suffered, made = peril(position, seat, enemy, danger(position, seat, enemy)), []
            own += sum(map(mul, self._peril, suffered))
            threat: float = sum(map(mul, self._peril, made))
            rivals += exp(sum(map(mul, self._standing, standing(position, enemy))) + threat)
            spoils = max(spoils, -threat)
        return own - log(rivals) + (0.0 if duel else _SPOILS * spoils)


def _nearest(position: Position, seat: int) -> list[int]:
    """List the enemies whose gates the seat presses hardest."""
    host, enemies = position.hosts[seat], [other for other in position.hosts if other != seat]

    def weakness(enemy: int) -> float:
        victim = position.hosts[enemy]
        return max([pressure(host, gate) - sum(victim.layout.units(gate)) for gate in victim.kit.gates], default=0)

    return sorted(enemies, key=weakness, reverse=True)[:_NEIGHBOURS] if len(enemies) > _NEIGHBOURS else enemies
