"""A quick estimate of a battle, from public facts, if both sides bid all they could in every round."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.board import Hex
from rules.core.combat import ABILITY_POWER, ARTILLERY_COST, power_shift
from rules.core.factions import Ability
from rules.core.limits import DECK
from rules.war.battle.bids import MAX_BID, cards_for
from rules.war.battle.rounds import DRAW_FROM, survivors
from rules.war.movement.airships import BOMBARD_COST, kills_among
from rules.war.state import Army, Force

MEAN_CARD = sum(value * copies for value, copies in DECK.items()) / sum(DECK.values())
_LUCK = ((-0.9, 0.1), (-0.4, 0.2), (0.0, 0.4), (0.4, 0.2), (0.9, 0.1))
"""By how much each of the attacker's cards is above the mean, and each of the defender's below it; and how often."""


class Side(NamedTuple):
    """What a faction fights a battle with."""

    divisions: int
    mechs: int
    character: bool
    power: int
    cards: int

    @property
    def units(self) -> int:
        return self.divisions + self.mechs + self.character


class Estimate(NamedTuple):
    """The attacker's chance of taking the territory, and how many units each side can expect to lose."""

    chance: float
    attacker_losses: float
    defender_losses: float
    mech_balance: float  # the defender's mechs among those losses, less the attacker's


def side_of(army: Army, force: Force) -> Side:
    return Side(force.divisions, force.mechs, force.character, army.power, army.hand_size)


def bombarded(attack: Side, defence: Side) -> tuple[Side, Side]:
    """Give the two sides after a bombardment."""
    kills = kills_among(defence.divisions)
    return _powered(attack, -BOMBARD_COST), defence._replace(divisions=defence.divisions - kills)


def opened(place: Hex, attacker: Army, attack: Side, defender: Army, defence: Side) -> tuple[Side, Side]:
    """Give the two sides once both have applied their abilities."""
    attack, defence = _with_abilities(place, attacker, attack, defence, attacking=True)
    return answered(place, attack, defender, defence)


def answered(place: Hex, attack: Side, defender: Army, defence: Side) -> tuple[Side, Side]:
    """Give the two sides once the defender has applied its abilities."""
    defence, attack = _with_abilities(place, defender, defence, attack, attacking=False)
    return attack, defence


def _with_abilities(place: Hex, army: Army, own: Side, other: Side, *, attacking: bool) -> tuple[Side, Side]:
    """Apply one side's abilities. Artillery is taken to fire whenever it can hurt."""
    if not (own.mechs or own.character):
        return own, other
    alone = own.units == 1
    for ability in army.abilities:
        if ability is Ability.ARTILLERY and own.power and other.power:
            own, other = _powered(own, -ARTILLERY_COST), _powered(other, -ABILITY_POWER)
        elif ability is Ability.SCOUT and other.cards:
            own, other = own._replace(cards=own.cards + 1), other._replace(cards=other.cards - 1)
        elif shift := power_shift(ability, army, place, attacking=attacking, alone=alone):
            own, other = _powered(own, shift[0]), _powered(other, shift[1])
    return own, other


def _powered(side: Side, change: int) -> Side:
    return Side(side.divisions, side.mechs, side.character, max(0, side.power + change), side.cards)


def after_round(attack: Side, defence: Side, lead: int, stacked_attrition: bool) -> tuple[Side, Side]:
    """Give the two sides after a round in which the attacker leads by so much. The bids are already paid."""
    _, attackers, defenders = survivors(attack[:3], defence[:3], lead, stacked_attrition)
    return Side(*attackers, *attack[3:]), Side(*defenders, *defence[3:])


def _fought_out(attack: Side, defence: Side, luck: float, stacked_attrition: bool) -> tuple[int, int, int]:
    """Fight to the end with full bids. Return each side's units left, and the attacker's lead in mechs."""
    attackers, (power, cards) = attack[:3], attack[3:]
    guards, (guard_power, guard_cards) = defence[:3], defence[3:]
    while any(attackers) and any(guards):
        cards, guard_cards = cards + (attackers[0] >= DRAW_FROM), guard_cards + (guards[0] >= DRAW_FROM)
        bid, played = min(power, MAX_BID), min(cards, cards_for(*attackers))
        answer, shown = min(guard_power, MAX_BID), min(guard_cards, cards_for(*guards))
        thrust, parry = bid + round(played * (MEAN_CARD + luck)), answer + round(shown * (MEAN_CARD - luck))
        won, attackers, guards = survivors(attackers, guards, thrust - parry, stacked_attrition)
        power, cards = power - bid, cards - played + (not won and thrust > 0)
        guard_power, guard_cards = guard_power - answer, guard_cards - shown + (won and parry > 0)
    return sum(attackers), sum(guards), attackers[1] - guards[1]


@lru_cache(maxsize=1 << 15)
def estimate(attack: Side, defence: Side, stacked_attrition: bool) -> Estimate:
    """Estimate a battle as the weighted mean over a few degrees of luck with the cards."""
    chance = attackers = defenders = mechs = 0.0
    for luck, share in _LUCK:
        left, standing, lead = _fought_out(attack, defence, luck, stacked_attrition)
        chance += share * (left > 0)
        attackers += share * (attack.units - left)
        defenders += share * (defence.units - standing)
        mechs += share * (lead - attack.mechs + defence.mechs)
    return Estimate(round(chance, 2), attackers, defenders, mechs)
