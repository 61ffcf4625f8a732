"""The decisions around the bids: whether to fire, to press on and to engage."""

from bot.computer.war import worth
from bot.computer.war.battles.estimate import Estimate, estimate, side_of
from bot.computer.war.style import Style
from rules.core.factions import Faction
from rules.core.limits import DECK
from rules.war.battle.bids import power_limit
from rules.war.battle.retreat import stranded
from rules.war.battle.ships import FATAL_MARGIN
from rules.war.views import SeatView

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
