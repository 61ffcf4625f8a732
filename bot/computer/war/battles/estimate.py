"""Estimate a battle quickly, and decide by that whether to fire, to press on and to engage."""

from functools import lru_cache
from typing import NamedTuple

from bot.computer.war import worth
from bot.computer.war.worth import Style
from rules.core.board import Hex
from rules.core.combat import ABILITY_POWER, ARTILLERY_COST, MAX_BID, power_limit, power_shift
from rules.core.factions import Ability, Faction
from rules.core.position.limits import DECK, MAX_POWER
from rules.war.battle.bids import cards_for
from rules.war.battle.rounds import DRAW_FROM, Units, stranded, survivors
from rules.war.battle.ships import FATAL_MARGIN
from rules.war.movement.airships import BOMBARD_COST, kills_among
from rules.war.state import Army, Force
from rules.war.views import SeatView

# A quick estimate of a battle, from public facts, if both sides bid all they could in every round.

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
    return _powered(attack, -BOMBARD_COST), Side(defence.divisions - kills, *defence[1:])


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
    power = max(0, min(MAX_POWER, side.power + change))
    return Side(side.divisions, side.mechs, side.character, power, side.cards)


def after_round(attack: Side, defence: Side, lead: int, stacked_attrition: bool) -> tuple[Side, Side]:
    """Give the two sides after a round in which the attacker leads by so much. The bids are already paid."""
    _, attackers, defenders = survivors(attack[:3], defence[:3], lead, stacked_attrition)
    return Side(*attackers, *attack[3:]), Side(*defenders, *defence[3:])


def fought_out(attack: Side, defence: Side, luck: float, stacked_attrition: bool) -> tuple[int, int, int]:
    """Fight to the end with full bids. Return each side's units left, and the attacker's lead in mechs."""
    attackers, (power, cards) = attack[:3], attack[3:]
    guards, (guard_power, guard_cards) = defence[:3], defence[3:]
    while any(attackers) and any(guards):
        thrust, power, cards = _full_bid(attackers, power, cards, luck)
        parry, guard_power, guard_cards = _full_bid(guards, guard_power, guard_cards, -luck)
        won, attackers, guards = survivors(attackers, guards, thrust - parry, stacked_attrition)
        if won:
            guard_cards += parry > 0
        else:
            cards += thrust > 0
    return sum(attackers), sum(guards), attackers[1] - guards[1]


@lru_cache(maxsize=1 << 14)
def _full_bid(units: Units, power: int, cards: int, luck: float) -> tuple[int, int, int]:
    """Draw for the round, and bid all. Return the total, and the power and cards that are left."""
    cards += units[0] >= DRAW_FROM
    bid, played = min(power, MAX_BID), min(cards, cards_for(*units))
    return bid + round(played * (MEAN_CARD + luck)), power - bid, cards - played


@lru_cache(maxsize=1 << 15)
def estimate(attack: Side, defence: Side, stacked_attrition: bool) -> Estimate:
    """Estimate a battle as the weighted mean over a few degrees of luck with the cards."""
    chance = attackers = defenders = mechs = 0.0
    attacking, defending = attack.units, defence.units
    for luck, share in _LUCK:
        left, standing, lead = fought_out(attack, defence, luck, stacked_attrition)
        chance += share * (left > 0)
        attackers += share * (attacking - left)
        defenders += share * (defending - standing)
        mechs += share * (lead - attack.mechs + defence.mechs)
    return Estimate(round(chance, 2), attackers, defenders, mechs)


# The decisions around the bids: whether to fire, to press on and to engage.

_LAST_HOPE = 0.1  # the chance that a defender errs, where the odds give none
_PRIZE = 3  # divisions aboard for which an airship is worth engaging


def should_fire(view: SeatView) -> bool:
    """Fire only if that costs the opponent more power than it costs to fire."""
    assert view.public.battle is not None
    return view.public.armies[view.public.battle.opponent(view.faction)].power > 1


def should_press(view: SeatView, style: Style) -> bool:
    public, battle = view.public, view.public.battle
    assert battle is not None
    place, foe = battle.territory, public.armies[battle.defender]
    attack, defence = side_of(view.army, view.army.force(place)), side_of(foe, foe.force(place))
    odds = estimate(attack, defence, public.house_rules.stacked_attrition)
    if worth.gate_owner(public, place) is view.faction and public.round >= public.house_rules.grace_rounds:
        odds = odds._replace(chance=max(odds.chance, _LAST_HOPE))
    gain, lost = gain_of(odds, worth.stake(public, view.faction, place), style), stranded(public, place)
    return lost == attack.units or (odds.chance > 0 and gain + style.division * lost > 0)


def gain_of(odds: Estimate, stake: float, style: Style) -> float:
    """Value what an attacker can expect from fighting on to the end."""
    losses = odds.defender_losses - odds.attacker_losses
    return odds.chance * stake + style.division * losses + style.mech * odds.mech_balance


def should_engage(view: SeatView, enemy: Faction) -> bool:
    """Engage only when sure to win, and to destroy either the airship or a fair load."""
    foe = view.public.armies[enemy]
    lead = power_limit(view.army) + max(view.hand, default=0) - power_limit(foe) - max(DECK) * (foe.hand_size > 0)
    return lead >= (0 if foe.aboard >= _PRIZE else FATAL_MARGIN)
