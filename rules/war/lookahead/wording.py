"""Say a planned turn's orders in plain words, for the seat that planned them."""

from collections.abc import Sequence

from rules.core.orders import Order
from rules.core.phrases import count, series
from rules.war import orders
from rules.war.notation import write_order


def in_words(order: Order) -> str:
    """Word an order as a command. One that goes without saying has no words."""
    match order:
        case orders.March() | orders.MoveCharacter() | orders.MoveMech() | orders.Fly():
            return _move(order)
        case orders.Bolster(gain=gain):
            return f"bolster for {gain}"
        case orders.Produce(placement=placement):
            return "produce " + series(f"{number} on {place}" for place, number in placement)
        case orders.Gain():
            return "gain coins"
        case orders.Fight(territory=place):
            return f"fight at {place}"
        case orders.Engage(enemy=enemy):
            return f"attack {enemy.label}'s airship"
    return _in_battle(order)


def _in_battle(order: Order) -> str:
    if isinstance(order, orders.Artillery):
        return "fire the artillery" if order.fire else "hold fire"
    return "" if isinstance(order, orders.End) else write_order(order)


def _move(order: orders.March | orders.MoveCharacter | orders.MoveMech | orders.Fly) -> str:
    if isinstance(order, orders.March):
        return f"march {count(order.divisions, 'division')} {order.origin} → {order.to}"
    if isinstance(order, orders.MoveCharacter):
        return f"move your character {' → '.join(order.path)}"
    if isinstance(order, orders.MoveMech):
        return f"move a mech {_path(order.path)}"
    arriving = ["bombard"] * order.bombard + [f"drop {order.drop}"] * bool(order.drop)
    return series([f"fly {_path(order.path)}", *arriving])


def _path(stops: Sequence[orders.Stop]) -> str:
    return " → ".join(stop.place + f" (load {stop.load})" * bool(stop.load) for stop in stops)
