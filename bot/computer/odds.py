"""How a battle would probably go, if both sides bid all they could in every round."""

from functools import lru_cache
from typing import NamedTuple

from rules.battle.bids import MAX_BID
from rules.battle.opening import ABILITY_POWER, ARTILLERY_COST
from rules.battle.rounds import DRAW_FROM
from rules.board import Hex
from rules.factions import Ability
from rules.limits import DECK
from rules.movement.abilities import tunnels
from rules.movement.airships import BOMBARD_COST, BOMBARD_KILLS
from rules.state import Army, Force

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


class Odds(NamedTuple):
    """The attacker's chance of taking the territory, and how many units each side can expect to lose."""

    chance: float
    attacker_losses: float
    defender_losses: float


def side_of(army: Army, force: Force) -> Side:
    return Side(force.divisions, force.mechs, force.character, army.power, army.hand_size)


def bombarded(attack: Side, defence: Side) -> tuple[Side, Side]:
    """Rule 5.3."""
    kills = max(0, min(BOMBARD_KILLS, defence.divisions - 1))
    return _powered(attack, -BOMBARD_COST), defence._replace(divisions=defence.divisions - kills)


def opened(place: Hex, attacker: Army, attack: Side, defender: Army, defence: Side) -> tuple[Side, Side]:
    """Rule 6.2: the two sides once their abilities are applied."""
    attack, defence = _with_abilities(place, attacker, attack, defence, attacking=True)
    defence, attack = _with_abilities(place, defender, defence, attack, attacking=False)
    return attack, defence


def _with_abilities(place: Hex, army: Army, own: Side, other: Side, *, attacking: bool) -> tuple[Side, Side]:
    for ability in army.abilities if own.mechs or own.character else ():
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
    return side._replace(power=max(0, side.power + change))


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


def _all_in(side: Side, card: float) -> tuple[int, Side]:
    """The side's highest total after its draw (rules 6.3 and 6.4), and the side once it has paid."""
    divisions, mechs, character, power, cards = side
    cards += divisions >= DRAW_FROM
    bid, played = min(power, MAX_BID), min(cards, mechs + character + (divisions > 0))
    return bid + round(played * card), Side(divisions, mechs, character, power - bid, cards - played)


def _fought_out(attack: Side, defence: Side, luck: float, stacked_attrition: bool) -> tuple[Side, Side]:
    while attack.units and defence.units:
        (thrust, attack), (parry, defence) = _all_in(attack, MEAN_CARD + luck), _all_in(defence, MEAN_CARD - luck)
        if thrust > parry or (thrust == parry and attack.mechs):
            defence = _consoled(defence) if parry else defence
        elif thrust:
            attack = _consoled(attack)
        attack, defence = after_round(attack, defence, thrust - parry, stacked_attrition)
    return attack, defence


def _consoled(side: Side) -> Side:
    """Rule 6.7."""
    return Side(side.divisions, side.mechs, side.character, side.power, side.cards + 1)


@lru_cache(maxsize=1 << 14)
def odds(attack: Side, defence: Side, stacked_attrition: bool) -> Odds:
    chance = attackers = defenders = 0.0
    for luck, share in _LUCK:
        left, standing = _fought_out(attack, defence, luck, stacked_attrition)
        chance += share * (left.units > 0)
        attackers += share * (attack.units - left.units)
        defenders += share * (defence.units - standing.units)
    return Odds(round(chance, 2), attackers, defenders)
