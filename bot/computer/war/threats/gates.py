"""Which gates are in danger, and what the computer player makes of that."""

from dataclasses import dataclass, replace

from bot.computer.war import worth
from bot.computer.war.battles.estimate import Estimate, bombarded, estimate, opened, side_of
from bot.computer.war.threats.strikes import Reach
from bot.computer.war.worth import Style
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.war.lookahead.next_turn import at_next_turn, has_another_turn, next_allowance, next_round
from rules.war.movement.action import unit_allowance
from rules.war.movement.airships import BOMBARD_COST
from rules.war.state import Army, Force, Phase, PublicView

# Which gates an enemy's next move would probably take, from public facts only.

WEAK_FROM = 0.5
"""The enemy's chance of taking a gate from which the gate is weak."""


@dataclass(frozen=True)
class Threat:
    """A weak gate, what the enemy could bring onto it in one Move action, and what holds it."""

    gate: Hex
    enemy: Faction
    attackers: Force
    defenders: Force


@dataclass(frozen=True)
class Approach:
    """What a faction could bring onto a territory."""

    territory: Hex
    faction: Faction
    attackers: Force
    airship: bool

    def odds_against(self, public: PublicView, army: Army, defenders: Force) -> Estimate:
        return max(self._estimates(public, army, defenders), key=_promise)

    def bombards(self, public: PublicView, army: Army, defenders: Force) -> bool:
        """Say whether the attacker can bombard first, and does better by it."""
        plain, *shelled = map(_promise, self._estimates(public, army, defenders))
        return any(promise > plain for promise in shelled)

    def _estimates(self, public: PublicView, army: Army, defenders: Force) -> list[Estimate]:
        attacker = public.armies[self.faction]
        starts = [(side_of(attacker, self.attackers), side_of(army, defenders))]
        if self.airship and attacker.power >= BOMBARD_COST and defenders.divisions > 1:
            starts.append(bombarded(*starts[0]))
        battles = [opened(self.territory, attacker, attack, army, defence) for attack, defence in starts]
        return [estimate(*battle, public.house_rules.stacked_attrition) for battle in battles]


def _promise(odds: Estimate) -> tuple[float, float]:
    return odds.chance, -odds.attacker_losses


def weak_gates(public: PublicView, faction: Faction) -> list[Threat]:
    """List the faction's gates that are weak against an enemy's next move, each with its worst enemy.

    A move in a round of grace makes nobody surrender, so then only a gate that an enemy stands on is listed.
    """
    if public.house_rules.surrender == "off" or public.phase is Phase.OVER or not public.armies[faction].in_war:
        return []
    found = [
        approach
        for enemy in public.enemies(faction)
        for approach in approaches(public, faction, enemy, next_allowance(public, enemy))
        if approach.territory in public.armies[enemy].ground or _can_force_surrender(public, faction, enemy)
    ]
    threats = []
    for gate in public.gates(faction):
        weak = [one for one in found if one.territory == gate and _chance(public, faction, one) >= WEAK_FROM]
        if weak:
            worst = max(weak, key=lambda one: _gravity(public, faction, one))
            threats.append(Threat(gate, worst.faction, worst.attackers, public.armies[faction].force(gate)))
    return threats


def _can_force_surrender(public: PublicView, faction: Faction, enemy: Faction) -> bool:
    """Say whether a gate that the enemy takes with its next move would be judged after the rounds of grace."""
    judged = max(1, next_round(public, enemy))  # mobilization is round 0
    if public.house_rules.surrender == "siege":  # as the faction's own turn ends
        judged += public.turn_order.index(faction) < public.turn_order.index(enemy)
    return judged > public.house_rules.grace_rounds


def gates_to_take(public: PublicView, faction: Faction) -> list[tuple[Hex, Faction]]:
    """List the enemy gates that are weak against the faction's next move, each with its owner."""
    if public.house_rules.surrender == "off" or not (allowance := next_allowance(public, faction)):
        return []
    reach = Reach(at_next_turn(public, faction), faction, allowance)
    return [
        (approach.territory, enemy)
        for enemy in public.enemies(faction)
        for approach in (Approach(gate, faction, *reach.strike(gate)) for gate in public.gates(enemy))
        if approach.attackers != Force() and _chance(public, enemy, approach) >= WEAK_FROM
    ]


def approaches(public: PublicView, faction: Faction, enemy: Faction, allowance: int) -> list[Approach]:
    """List the enemy's approaches to the faction's gates: those it stands on, or reaches with so many units."""
    reach = Reach(at_next_turn(public, enemy), enemy, allowance)
    found = [Approach(gate, enemy, *reach.strike(gate)) for gate in public.gates(faction)]
    return [approach for approach in found if approach.attackers != Force()]


def _chance(public: PublicView, faction: Faction, approach: Approach) -> float:
    army, enemy, gate = public.armies[faction], public.armies[approach.faction], approach.territory
    if public.turn is faction and gate in enemy.ground:  # the faction has to win it back
        sides = opened(gate, army, side_of(army, army.force(gate)), enemy, side_of(enemy, enemy.force(gate)))
        if estimate(*sides, public.house_rules.stacked_attrition).chance <= 1 - WEAK_FROM:
            return 1
        approach = replace(approach, attackers=_without(approach.attackers, enemy.force(gate)))
    return approach.odds_against(public, army, army.force(gate)).chance


def _without(force: Force, part: Force) -> Force:
    return Force(force.divisions - part.divisions, force.mechs - part.mechs, force.character and not part.character)


def _gravity(public: PublicView, faction: Faction, approach: Approach) -> tuple[bool, float, int]:
    enemy = public.armies[approach.faction]
    return (
        approach.territory in enemy.ground,
        _chance(public, faction, approach),
        side_of(enemy, approach.attackers).units,
    )


# How the computer player sees the danger to its own gates.

_DESERTION = 0.15  # more for each unit that leaves a gate in danger: the enemy may yet bid badly
_WATCH = 3  # divisions that a gate should have even with no enemy near
_SAFE = 0.1


class GateRisk:
    """What each enemy could bring onto a faction's gates, soon or after one more turn."""

    def __init__(self, public: PublicView, faction: Faction, style: Style) -> None:
        self._public, self._army, self._style = public, public.armies[faction], style
        gates = () if public.house_rules.surrender == "off" else public.gates(faction)
        self.stakes = {gate: worth.gate_worth(public, faction, gate) for gate in gates}
        self._approaches: dict[Hex, list[tuple[float, Approach]]] = {gate: [] for gate in gates}
        for enemy in public.enemies(faction) if gates else ():
            if has_another_turn(public, enemy):
                urgency = 1 if next_allowance(public, enemy) else style.resting
                for approach in approaches(public, faction, enemy, unit_allowance(public.armies[enemy])):
                    self._approaches[approach.territory].append((urgency, approach))

    def risk(self, army: Army, gate: Hex, force: Force) -> float:
        """Give the loss to expect from holding a gate with this force, and with this army's power and cards."""
        units = side_of(army, force).units
        unwatched = max(0, _WATCH - force.divisions) * self._style.watch + (not units)
        if not self._approaches[gate]:
            return unwatched
        deserters = max(0, side_of(army, army.force(gate)).units - units)
        danger = self._danger(army, gate, force)
        return self._style.caution * self.stakes[gate] * danger * (1 + _DESERTION * deserters * danger) + unwatched

    def total_risk(self, army: Army) -> float:
        return sum(self.risk(army, gate, army.force(gate)) for gate in self.stakes)

    def surplus(self, gate: Hex) -> int:
        """Count the divisions that can leave a gate and leave it safe."""
        force = self._army.force(gate)
        least, most = min(_WATCH, force.divisions), force.divisions
        while least < most:
            kept = (least + most) // 2
            safe = self._danger(self._army, gate, Force(kept, force.mechs, force.character)) <= _SAFE
            least, most = (least, kept) if safe else (kept + 1, most)
        return force.divisions - least

    def _danger(self, army: Army, gate: Hex, force: Force) -> float:
        dangers, ease = [0.0], self._style.ease
        for urgency, approach in self._approaches[gate]:
            odds = approach.odds_against(self._public, army, force)
            survivors = 1 - odds.attacker_losses / side_of(army, approach.attackers).units
            dangers.append(urgency * ((1 - ease) * odds.chance + ease * survivors))
        return max(dangers)
