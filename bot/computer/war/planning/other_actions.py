"""The actions other than moving, each with what it gains."""

from collections.abc import Iterator

from bot.computer.war.moves import Menu
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.planning.placing import place
from bot.computer.war.style import Style
from rules.core.tree import Pick, follow
from rules.war.battle.bids import MAX_BID
from rules.war.orders import Bolster, Gain, Order, Pass, Produce
from rules.war.preview import before_turn_ends
from rules.war.state import Army

_FULL_HAND = 6
_LAST_COINS = 0.3  # the cost of producing with the coins that would pay for bolstering
_COIN = 0.01


def other_actions(outlook: Outlook, menu: Menu) -> list[tuple[float, Order]]:
    """Rank the actions, the best first. Their gains are small unless they make a gate safer."""
    return sorted([(0.0, Pass(outlook.faction)), *_actions(outlook, menu)], key=lambda action: -action[0])


def _actions(outlook: Outlook, menu: Menu) -> Iterator[tuple[float, Order]]:
    """Yield each action with its own gain plus the risk that it takes off the gates."""
    army, risk, found = outlook.army, outlook.guard.total_risk(outlook.army), []
    if Produce in menu.options:
        found.append(place(outlook, menu.then(Produce)))
    if isinstance(gains := follow(menu, Bolster), Pick):
        found += [order for order in map(gains.then, gains.options) if isinstance(order, Order)]
    for order in found:
        after = before_turn_ends(outlook.public, order).armies[outlook.faction]
        yield _gain(army, after, order, outlook.style) + risk - outlook.guard.total_risk(after), order
    if Gain in menu.options:
        yield _COIN, Gain(outlook.faction)


def _gain(army: Army, after: Army, order: Order, style: Style) -> float:
    """Value what a Produce or a Bolster has added to the army."""
    if isinstance(order, Produce):
        gain = style.new_division * (army.recruitment_pool - after.recruitment_pool) + style.riches * army.coins
        return gain - _LAST_COINS * (after.coins < style.reserve)
    if drawn := after.hand_size - army.hand_size:
        return style.new_card * drawn * (army.hand_size < _FULL_HAND)
    return sum(style.first_power if level < MAX_BID else style.more_power for level in range(army.power, after.power))
