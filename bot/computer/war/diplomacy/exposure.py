"""What one faction could take from another while a truce would run, with and without it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from math import prod

from bot.computer.war.threats.gates import Approach
from bot.computer.war.threats.strikes import Reach
from rules.core.board import LAND, POINTS, Hex, hexes_between
from rules.core.factions import Faction
from rules.war.lookahead.next_turn import next_allowance
from rules.war.movement.action import unit_allowance
from rules.war.state import Force, PublicView, Truce

_LATER = 0.15  # the chance that a territory which is safe now falls to a later Move
_FADING = 0.7  # of that, with each hex to cross. A gate is worth any journey
_ACROSS = 7  # hexes from one side of the board to the other
_WARNED = 0.6  # of an attack's chance, if the defender has a turn before it
_RETAKEN = 0.4  # the chance that newly taken land, which is thinly held, would be lost again


class Exposure:
    """A defender's chances of losing its land and the war to one attacker, up to the end of a round."""

    def __init__(self, public: PublicView, attacker: Faction, defender: Faction, last_round: int) -> None:
        self._public, self._attacker, self._defender, self._last_round = public, attacker, defender, last_round
        self._army = public.armies[attacker]
        ready = next_allowance(public, attacker) > 0
        first = _next_turn(public, attacker)[0] + (not ready) * (1 + (public.turn is attacker and bool(public.move)))
        self._moves = max(0, (last_round - first) // 2 + 1)  # only every other turn can be a Move
        self.captures = self._moves * unit_allowance(self._army)
        """The most territories that the attacker could take."""
        self._surprise = 1 if ready and _next_turn(public, attacker) < _next_turn(public, defender) else _WARNED
        self._later = 1 - (1 - _LATER) ** self._moves
        self.chances = cache(self._chances)

    def _chances(self, covered: frozenset[Hex]) -> dict[Hex, float]:
        """Give the chance of losing each territory and open gate, under a truce over those that are `covered`."""
        public, defender = self._public, self._public.armies[self._defender]
        truce = Truce((self._attacker, self._defender), dict.fromkeys(covered, self._last_round))
        reach = Reach(replace(public, move=None, truces=(truce,)), self._attacker, unit_allowance(self._army))
        held, gates, found = public.territories(self._defender), public.gates(self._defender), {}
        for place in sorted(LAND.intersection(held).union(gates)):
            approach, under_way = Approach(place, self._attacker, *reach.strike(place)), place in self._army.ground
            if not under_way and (not self._moves or (place in covered and place in held)):
                found[place] = 0.0
                continue
            now = (
                approach.attackers != Force() and approach.odds_against(public, defender, defender.force(place)).chance
            )
            later = self._later * (1 if place in gates else _FADING ** (self._distance(self._attacker, place) - 1))
            found[place] = now if under_way else max(later, self._surprise * now)
        return found

    def knockout(self, covered: frozenset[Hex]) -> float:
        """Give the chance that the defender is made to surrender. One open gate is as good as two, if any will do."""
        if self._public.house_rules.surrender == "off" or self._last_round < self._public.house_rules.grace_rounds:
            return 0
        chances = [self.chances(covered)[gate] for gate in self._public.gates(self._defender)]
        return prod(chances) if self._public.house_rules.surrender == "all" else max(chances)

    def held_land(self, before: frozenset[Hex], after: frozenset[Hex]) -> list[float]:
        """List the points that the defender can expect to keep by a wider truce, for each territory."""
        return [(chance - self.chances(after)[one]) * POINTS[one] for one, chance in self.chances(before).items()]

    def new_land(self, places: Iterable[Hex]) -> list[float]:
        """List the same for land that neither holds: whoever gets there first keeps it."""
        found = []
        for place in sorted(LAND.intersection(places)):
            if self._public.control.get(place) not in (self._attacker, self._defender):
                own, theirs = (_FADING ** self._distance(one, place) for one in (self._defender, self._attacker))
                found.append(_RETAKEN * POINTS[place] * own / (own + theirs))
        return found

    def _distance(self, faction: Faction, place: Hex) -> int:
        """Count the hexes from the faction's nearest unit that could move."""
        army = self._public.armies[faction]
        corps = [one for one, divisions in army.divisions.items() if divisions > 1]
        units = [one for one in (*corps, *army.mechs, army.character, army.airship) if one]
        return max(1, min((hexes_between(unit, place) for unit in units), default=_ACROSS))


def _next_turn(public: PublicView, faction: Faction) -> tuple[int, int]:
    """Give the round and the place in it of the faction's turn under way, or else of its next."""
    place = public.turn_order.index(faction)
    return public.round + (place < public.turn_order.index(public.turn)), place
