"""The actions other than moving, each with what it gains."""

from collections.abc import Iterator
from dataclasses import replace

from bot.computer.moves import Menu
from bot.computer.outlook import Outlook
from bot.computer.placing import place
from bot.computer.style import Style
from rules.core.limits import MAX_POWER
from rules.core.tree import Pick
from rules.war.actions import PRODUCE_COST, bolster_gain
from rules.war.battle.bids import MAX_BID
from rules.war.orders import Bolster, Gain, Order, Pass, Produce
from rules.war.state import Army

_FULL_HAND = 6
_LAST_COINS = 0.3  # the cost of producing with the coins that would pay for bolstering
_COIN = 0.01


def supplies(outlook: Outlook, menu: Menu) -> list[tuple[float, Order]]:
    """The best first. The gains are small beside a territory's, unless the action makes a gate safer."""
    return sorted([(0.0, Pass(outlook.faction)), *_actions(outlook, menu)], key=lambda action: -action[0])


def _actions(outlook: Outlook, menu: Menu) -> Iterator[tuple[float, Order]]:
    army, risk = outlook.army, outlook.guard.total_risk(outlook.army)
    if Produce in menu.options:
        order = place(outlook, menu.then(Produce))
        assert isinstance(order, Produce)
        after, gain = _produced(army, order, outlook.style)
        yield gain + risk - outlook.guard.total_risk(after), order
    if Bolster in menu.options:
        gains = menu.then(Bolster)
        assert isinstance(gains, Pick)
        for bolster in map(gains.then, gains.options):
            assert isinstance(bolster, Bolster)
            after, gain = _bolstered(army, bolster, outlook.style)
            yield gain + risk - outlook.guard.total_risk(after), bolster
    if Gain in menu.options:
        yield _COIN, Gain(outlook.faction)


def _produced(army: Army, order: Produce, style: Style) -> tuple[Army, float]:
    placed = {territory: army.divisions.get(territory, 0) + count for territory, count in order.placement}
    gain = style.new_division * sum(count for _, count in order.placement) + style.riches * army.coins
    last_coins = army.coins < PRODUCE_COST + style.reserve
    return replace(army, divisions={**army.divisions, **placed}), gain - _LAST_COINS * last_coins


def _bolstered(army: Army, order: Bolster, style: Style) -> tuple[Army, float]:
    amount = bolster_gain(army, order.gain)
    if order.gain == "cards":
        return replace(army, hand_size=army.hand_size + amount), style.new_card * amount * (army.hand_size < _FULL_HAND)
    power = min(MAX_POWER, army.power + amount)
    gain = sum(style.first_power if level < MAX_BID else style.more_power for level in range(army.power, power))
    return replace(army, power=power), gain
