"""The actions other than moving, and where new divisions go."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from bot.computer.war.moves import Menu
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.worth import Style
from rules.core.board import NEIGHBOURS, POINTS, TUNNELS, Hex
from rules.core.combat import MAX_BID
from rules.core.tree import Node, Pick, Spread, follow
from rules.war.lookahead.imagining import before_turn_ends
from rules.war.orders import Bolster, Gain, Order, Pass, Produce
from rules.war.state import Army
from rules.war.views import SeatView

_BATCHES = (1, 2, 3, 5, 8, 13)  # a gate may need several divisions before any of them helps
_BESIDE_GATE = 2.0
_STRUCTURE = 0.75
_TUNNEL = 0.5


def place(outlook: Outlook, spread: Node) -> Order:
    """Place divisions batch by batch, where each adds the most."""
    assert isinstance(spread, Spread)
    placed: Counter[Hex] = Counter()
    gates = outlook.guard.stakes

    def worth(territory: Hex, more: int) -> float:
        return outlook.hold(territory, outlook.stacks[territory] + more)

    @cache
    def best_batch(territory: Hex, there: int, sizes: tuple[int, ...]) -> tuple[float, int]:
        gains = [(round((worth(territory, there + size) - worth(territory, there)) / size, 6), size) for size in sizes]
        return max(gains, key=lambda gain: gain[0])

    while left := spread.total - placed.total():
        sizes = tuple(sorted({min(size, left) for size in _BATCHES}))
        batches = {one: best_batch(one, placed[one], sizes if one in gates else (1,)) for one in spread.territories}
        territory = max(batches, key=lambda one: batches[one][0])
        placed[territory] += batches[territory][1]
    order = spread.then(tuple(sorted(placed.items())))
    assert isinstance(order, Order)
    return order


def exchange(view: SeatView, gates: Node) -> Order:
    """Take back a gate for the territory that costs least."""
    assert isinstance(gates, Pick)
    gifts = gates.then(gates.options[0])
    assert isinstance(gifts, Pick)
    order = gifts.then(min(gifts.options, key=lambda gift: _loss(view, gift) if gift else 0))
    assert isinstance(order, Order)
    return order


def _loss(view: SeatView, gift: Hex) -> float:
    """Value a territory to give away: its points, and more if the intruder could do harm from there."""
    beside_gate = not NEIGHBOURS[gift].isdisjoint(view.public.gates(view.faction))
    built = gift in view.army.structures.values()
    return POINTS[gift] + _BESIDE_GATE * beside_gate + _STRUCTURE * built + _TUNNEL * (gift in TUNNELS)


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
