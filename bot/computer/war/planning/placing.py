"""Where new divisions go, and which territory is given for a gate."""

from collections import Counter
from functools import cache

from bot.computer.war.planning.outlook import Outlook
from rules.core.board import NEIGHBOURS, POINTS, TUNNELS, Hex
from rules.core.tree import Node, Pick, Spread
from rules.war.orders import Order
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
