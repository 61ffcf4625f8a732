"""Estimate a faction's chance of winning the war from public facts."""

from math import exp

from rules.core.board import TERRAIN
from rules.core.factions import Action, Faction
from rules.war.actions import repeat_bar
from rules.war.state import PublicView

# In log-odds. They are rounded from a logistic fit to the winners of wars among easy players.
_POINT = 0.12
_CLOSING_POINT = 0.2  # more, for each of the last few before victory
_CLOSING = 6
_LAST_ROUND_POINT = 0.6  # more, as a round limit nears
_DIVISION = 0.09  # beyond the garrisons
_SPEARHEAD = 0.04  # more, for each in the largest corps or aboard
_MECH = 0.3
_CHARACTER = 0.12
_AIRSHIP = 0.4
_COIN = 0.025
_POWER = 0.055
_CARD = 0.18
_READY = 0.2  # it may take the Move action next
_MOST_COINS, _MOST_CARDS, _MOST_SPEARHEAD = 60, 6, 12  # beyond which more are of little use


def win_chance(public: PublicView, faction: Faction) -> float:
    if public.result:
        return float(public.result.winner is faction) if public.result.winner else 0.5 * public.armies[faction].in_war
    weights = {one: exp(strength(public, one)) for one in public.survivors()}
    return weights.get(faction, 0) / sum(weights.values())


def strength(public: PublicView, faction: Faction) -> float:
    army, house_rules, points = public.armies[faction], public.house_rules, public.points(faction)
    urgency = _LAST_ROUND_POINT / (1 + house_rules.round_limit - public.round) if house_rules.round_limit else 0
    return (
        (_POINT + urgency) * points
        + _CLOSING_POINT * max(0, min(_CLOSING, points - house_rules.victory_points + _CLOSING))
        + _DIVISION * (sum(army.divisions.values()) - len(army.divisions) + army.aboard)
        + _SPEARHEAD * min(_MOST_SPEARHEAD, max([army.aboard, *army.divisions.values()]))
        + _MECH * len(army.mechs)
        + _CHARACTER * (army.character in TERRAIN)
        + _AIRSHIP * (army.airship is not None)
        + _COIN * min(_MOST_COINS, army.coins)
        + _POWER * army.power
        + _CARD * min(_MOST_CARDS, army.hand_size)
        + _READY * (repeat_bar(public, faction, Action.MOVE) is None)
    )
