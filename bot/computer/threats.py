"""Which gates an enemy's next move would probably take, from public facts only."""

from dataclasses import dataclass, replace

from bot.computer.odds import Odds, bombarded, odds, opened, side_of
from bot.computer.strikes import Reach
from rules.actions import repeat_bar
from rules.board import Hex
from rules.factions import Action, Faction
from rules.movement.action import move_bar, unit_allowance
from rules.movement.airships import BOMBARD_COST
from rules.state import Army, Force, Phase, PublicView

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
    """What an enemy could bring onto a gate."""

    gate: Hex
    enemy: Faction
    attackers: Force
    airship: bool

    def odds_against(self, public: PublicView, army: Army, defenders: Force) -> Odds:
        """With a bombardment first, if the enemy has the means and does better by it."""
        enemy = public.armies[self.enemy]
        starts = [(side_of(enemy, self.attackers), side_of(army, defenders))]
        if self.airship and enemy.power >= BOMBARD_COST:
            starts.append(bombarded(*starts[0]))
        battles = [opened(self.gate, enemy, attack, army, defence) for attack, defence in starts]
        found = [odds(*battle, public.house_rules.stacked_attrition) for battle in battles]
        return max(found, key=lambda one: (one.chance, -one.attacker_losses))


def weak_gates(public: PublicView, faction: Faction) -> list[Threat]:
    """The faction's gates that are weak against an enemy's next move, each with its worst enemy."""
    if public.house_rules.surrender == "off" or public.phase is Phase.OVER or not public.armies[faction].in_war:
        return []
    found = [
        approach
        for enemy in public.enemies(faction)
        for approach in approaches(public, faction, enemy, next_allowance(public, enemy))
    ]
    threats = []
    for gate in public.gates(faction):
        weak = [one for one in found if one.gate == gate and _chance(public, faction, one) >= WEAK_FROM]
        if weak:
            worst = max(weak, key=lambda one: _gravity(public, faction, one))
            threats.append(Threat(gate, worst.enemy, worst.attackers, public.armies[faction].force(gate)))
    return threats


def approaches(public: PublicView, faction: Faction, enemy: Faction, allowance: int) -> list[Approach]:
    """One for each of the faction's gates that the enemy stands on, or could reach by moving so many units."""
    reach = Reach(_at_next_turn(public, enemy), enemy, allowance)
    found = [Approach(gate, enemy, *reach.strike(gate)) for gate in public.gates(faction)]
    return [approach for approach in found if approach.attackers != Force()]


def next_allowance(public: PublicView, enemy: Faction) -> int:
    """How many units the enemy may move when it is next to act (rules 3.1 and 3.4)."""
    allowance = unit_allowance(public.armies[enemy])
    if public.turn is enemy and public.move is not None:
        if move_bar(public, enemy) is None:
            return allowance - len(public.move.moved)
        public = public.with_army(enemy, last_action=Action.MOVE)
    too_late = 0 < public.house_rules.round_limit < _next_round(public, enemy)
    return 0 if too_late or repeat_bar(public, enemy, Action.MOVE) else allowance


def _next_round(public: PublicView, enemy: Faction) -> int:
    if public.turn is enemy:
        return public.round + (public.move is not None and move_bar(public, enemy) is not None)
    return public.round + (public.turn_order.index(enemy) < public.turn_order.index(public.turn))


def _at_next_turn(public: PublicView, enemy: Faction) -> PublicView:
    """The position with no Move action under way, and with only the truces that will still run."""
    then = _next_round(public, enemy)
    truces = tuple(
        replace(truce, last_rounds={place: last for place, last in truce.last_rounds.items() if last >= then})
        for truce in public.truces
    )
    return replace(public, move=None, truces=truces) if public.move or truces else public


def _chance(public: PublicView, faction: Faction, approach: Approach) -> float:
    army, enemy, gate = public.armies[faction], public.armies[approach.enemy], approach.gate
    if public.turn is faction and gate in enemy.ground:  # the faction has to win it back
        sides = opened(gate, army, side_of(army, army.force(gate)), enemy, side_of(enemy, enemy.force(gate)))
        if odds(*sides, public.house_rules.stacked_attrition).chance <= 1 - WEAK_FROM:
            return 1
        approach = replace(approach, attackers=_without(approach.attackers, enemy.force(gate)))
    return approach.odds_against(public, army, army.force(gate)).chance


def _without(force: Force, part: Force) -> Force:
    return Force(force.divisions - part.divisions, force.mechs - part.mechs, force.character and not part.character)


def _gravity(public: PublicView, faction: Faction, approach: Approach) -> tuple[bool, float, int]:
    enemy = public.armies[approach.enemy]
    return approach.gate in enemy.ground, _chance(public, faction, approach), side_of(enemy, approach.attackers).units
