"""The actions other than moving, each with what it gains."""

from collections.abc import Iterator
from dataclasses import replace

from bot.computer.outlook import Outlook
from bot.computer.placing import place
from rules.actions import PRODUCE_COST, bolster_gain
from rules.battle.bids import MAX_BID
from rules.limits import MAX_POWER
from rules.orders import Bolster, Gain, Order, Produce
from rules.state import Army
from rules.tree import Pick

_FIRST_POWER = 0.12  # each, up to one full bid
_MORE_POWER = 0.04
_CARD = 0.08
_FULL_HAND = 6
_NEW_DIVISION = 0.07
_LAST_COINS = 0.3  # the cost of producing with the coins that would pay for bolstering
_RESERVE = 2
_COIN = 0.01


def supplies(outlook: Outlook, menu: Pick[type[Order]]) -> Iterator[tuple[float, Order]]:
    """The gains are small beside a territory's, unless the action makes a gate safer."""
    army, risk = outlook.army, outlook.guard.total_risk(outlook.army)
    if Produce in menu.options:
        order = place(outlook, menu.then(Produce))
        assert isinstance(order, Produce)
        after, gain = _produced(army, order)
        yield gain + risk - outlook.guard.total_risk(after), order
    if Bolster in menu.options:
        gains = menu.then(Bolster)
        assert isinstance(gains, Pick)
        for bolster in map(gains.then, gains.options):
            assert isinstance(bolster, Bolster)
            after, gain = _bolstered(army, bolster)
            yield gain + risk - outlook.guard.total_risk(after), bolster
    if Gain in menu.options:
        yield _COIN, Gain(outlook.view.faction)


def _produced(army: Army, order: Produce) -> tuple[Army, float]:
    placed = {territory: army.divisions.get(territory, 0) + count for territory, count in order.placement}
    gain = _NEW_DIVISION * sum(count for _, count in order.placement)
    last_coins = army.coins < PRODUCE_COST + _RESERVE
    return replace(army, divisions={**army.divisions, **placed}), gain - _LAST_COINS * last_coins


def _bolstered(army: Army, order: Bolster) -> tuple[Army, float]:
    amount = bolster_gain(army, order.gain)
    if order.gain == "cards":
        return replace(army, hand_size=army.hand_size + amount), _CARD * amount * (army.hand_size < _FULL_HAND)
    power = min(MAX_POWER, army.power + amount)
    gain = sum(_FIRST_POWER if level < MAX_BID else _MORE_POWER for level in range(army.power, power))
    return replace(army, power=power), gain
