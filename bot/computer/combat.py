"""A quick estimate of a battle, from public facts, if both sides bid all they could in every round."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.board import Hex
from rules.core.factions import Ability
from rules.core.limits import DECK
from rules.war.battle.bids import MAX_BID
from rules.war.battle.opening import ABILITY_POWER, ARTILLERY_COST
from rules.war.battle.rounds import DRAW_FROM
from rules.war.movement.abilities import tunnels
from rules.war.movement.airships import BOMBARD_COST, BOMBARD_KILLS
from rules.war.state import Army, Force

MEAN_CARD = sum(value * copies for value, copies in DECK.items()) / sum(DECK.values())
_LUCK = ((-0.9, 0.1), (-0.4, 0.2), (0.0, 0.4), (0.4, 0.2), (0.9, 0.1))
"""By how much each of the attacker's cards is above the mean, and each of the defender's below it; and how often."""

_IN_BATTLE = {Ability.ARTILLERY, Ability.SCOUT, Ability.DISARM, Ability.SWORD, Ability.SHIELD, Ability.RONIN}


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
    """Rule 5.3."""
    kills = max(0, min(BOMBARD_KILLS, defence.divisions - 1))
    return _powered(attack, -BOMBARD_COST), defence._replace(divisions=defence.divisions - kills)


def opened(place: Hex, attacker: Army, attack: Side, defender: Army, defence: Side) -> tuple[Side, Side]:
    """Rule 6.2: the two sides once their abilities are applied."""
    attack, defence = _with_abilities(place, attacker, attack, defence, attacking=True)
    return answered(place, attack, defender, defence)


def answered(place: Hex, attack: Side, defender: Army, defence: Side) -> tuple[Side, Side]:
    """The second half of rule 6.2: the defender's abilities."""
    defence, attack = _with_abilities(place, defender, defence, attack, attacking=False)
    return attack, defence


def _with_abilities(place: Hex, army: Army, own: Side, other: Side, *, attacking: bool) -> tuple[Side, Side]:
    for ability in filter(_IN_BATTLE.__contains__, army.abilities) if own.mechs or own.character else ():
        if ability is Ability.ARTILLERY and own.power and other.power:
            own, other = _powered(own, -ARTILLERY_COST), _powered(other, -ABILITY_POWER)
        elif ability is Ability.SCOUT and other.cards:
            own, other = own._replace(cards=own.cards + 1), other._replace(cards=other.cards - 1)
        elif (ability is Ability.SWORD and attacking) or (ability is Ability.DISARM and place in tunnels(army)):
            other = _powered(other, -ABILITY_POWER)
        elif (ability is Ability.SHIELD and not attacking) or (ability is Ability.RONIN and own.units == 1):
            own = _powered(own, ABILITY_POWER)
    return own, other


def _powered(side: Side, change: int) -> Side:
    return Side(side.divisions, side.mechs, side.character, max(0, side.power + change), side.cards)


def after_round(attack: Side, defence: Side, lead: int, stacked_attrition: bool) -> tuple[Side, Side]:
    """Rules 6.5 to 6.8, when the attacker's total is `lead` above the defender's. The bids are already paid."""
    margin = abs(lead) if attack.divisions and defence.divisions else 0
    if lead > 0 or (lead == 0 and attack.mechs):
        return _thinned(attack, 1) if attack.divisions else attack, _thinned(defence, 1 + margin)
    return _thinned(attack, 1 + margin + stacked_attrition), defence


def _thinned(side: Side, lost: int) -> Side:
    divisions, mechs, character, power, cards = side
    divisions, mechs = (max(0, divisions - lost), mechs) if divisions else (0, max(0, mechs - 1))
    return Side(divisions, mechs, character and divisions + mechs > 0, power, cards)


def _fought_out(attack: Side, defence: Side, luck: float, stacked_attrition: bool) -> tuple[int, int, int]:
    """Each side's units left, and the attacker's lead in mechs. It is `after_round` over and over, on bare numbers."""
    divisions, mechs, character, power, cards = attack
    guards, guard_mechs, guard_character, guard_power, guard_cards = defence
    while (divisions or mechs or character) and (guards or guard_mechs or guard_character):
        cards, guard_cards = cards + (divisions >= DRAW_FROM), guard_cards + (guards >= DRAW_FROM)
        bid, played = min(power, MAX_BID), min(cards, mechs + character + (divisions > 0))
        answer, shown = min(guard_power, MAX_BID), min(guard_cards, guard_mechs + guard_character + (guards > 0))
        power, cards, guard_power, guard_cards = power - bid, cards - played, guard_power - answer, guard_cards - shown
        thrust, parry = bid + round(played * (MEAN_CARD + luck)), answer + round(shown * (MEAN_CARD - luck))
        lost = 1 + abs(thrust - parry) if divisions and guards else 1
        if thrust > parry or (thrust == parry and mechs):
            guards, guard_mechs = (max(0, guards - lost), guard_mechs) if guards else (0, max(0, guard_mechs - 1))
            guard_character, guard_cards = guard_character and guards + guard_mechs > 0, guard_cards + (parry > 0)
            if divisions:
                divisions, character = divisions - 1, character and divisions + mechs > 1
        else:
            lost += stacked_attrition
            divisions, mechs = (max(0, divisions - lost), mechs) if divisions else (0, max(0, mechs - 1))
            character, cards = character and divisions + mechs > 0, cards + (thrust > 0)
    return divisions + mechs + character, guards + guard_mechs + guard_character, mechs - guard_mechs


@lru_cache(maxsize=1 << 15)
def estimate(attack: Side, defence: Side, stacked_attrition: bool) -> Estimate:
    chance = attackers = defenders = mechs = 0.0
    for luck, share in _LUCK:
        left, standing, lead = _fought_out(attack, defence, luck, stacked_attrition)
        chance += share * (left > 0)
        attackers += share * (attack.units - left)
        defenders += share * (defence.units - standing)
        mechs += share * (lead - attack.mechs + defence.mechs)
    return Estimate(round(chance, 2), attackers, defenders, mechs)
