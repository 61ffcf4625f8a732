"""Where new divisions go, and which territory is given for a gate."""

from collections import Counter
from dataclasses import replace

from bot.computer.outlook import Means, Outlook
from rules.board import NEIGHBOURS, POINTS, TUNNELS, Hex
from rules.orders import Order
from rules.tree import Node, Pick, Spread
from rules.views import SeatView

_BATCHES = (1, 2, 3, 5, 8, 13)  # a gate may need several divisions before any of them helps
_BESIDE_GATE = 2.0
_STRUCTURE = 0.75
_TUNNEL = 0.5


def place(outlook: Outlook, spread: Node) -> Order:
    """Batch by batch, where each division adds the most."""
    assert isinstance(spread, Spread)
    placed: Counter[Hex] = Counter()

    def worth(territory: Hex, more: int) -> float:
        force = outlook.army.force(territory)
        return outlook.prospect(territory, replace(force, divisions=force.divisions + more), Means()).worth

    def gain_each(batch: tuple[Hex, int]) -> float:
        territory, size = batch
        return round((worth(territory, placed[territory] + size) - worth(territory, placed[territory])) / size, 6)

    while left := spread.total - placed.total():
        sizes = sorted({min(size, left) for size in _BATCHES})
        territory, size = max(((one, size) for one in spread.territories for size in sizes), key=gain_each)
        placed[territory] += size
    order = spread.then(tuple(sorted(placed.items())))
    assert isinstance(order, Order)
    return order


def exchange(view: SeatView, gates: Node) -> Order:
    assert isinstance(gates, Pick)
    gifts = gates.then(gates.options[0])
    assert isinstance(gifts, Pick)
    order = gifts.then(min(gifts.options, key=lambda gift: _loss(view, gift) if gift else 0))
    assert isinstance(order, Order)
    return order


def _loss(view: SeatView, gift: Hex) -> float:
    """Its points, and more if the intruder could do harm from there."""
    beside_gate = not NEIGHBOURS[gift].isdisjoint(view.public.gates(view.faction))
    built = gift in view.army.structures.values()
    return POINTS[gift] + _BESIDE_GATE * beside_gate + _STRUCTURE * built + _TUNNEL * (gift in TUNNELS)
