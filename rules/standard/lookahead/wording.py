"""Say a planned turn's orders in plain words, for the seat that planned them."""

from collections import Counter
from collections.abc import Iterable

from rules.core.board import Hex
from rules.core.orders import Order
from rules.core.phrases import count, series
from rules.standard import orders
from rules.standard.notation import write_order
from rules.standard.terms import Unit

_PLAIN: dict[type[Order], str] = {
    orders.Gain: "gain coins",
    orders.PlaceFlag: "place a flag",
    orders.Activate: "use your Factory card",
    **dict.fromkeys((orders.Choose, orders.Halt, orders.Pay, orders.Decline, orders.End), ""),
}


def in_words(order: Order) -> str:
    """Word an order as a command. One that goes without saying has no words."""
    match order:
        case orders.Bolster(gain=gain):
            return f"bolster for {gain}"
        case orders.Trade(resources=delivery):
            return f"trade for {_goods(delivery) if delivery else 'popularity'}"
        case orders.Produce(territories=named):
            return "produce " + series(f"{'' if size is None else f'{size} '}on {place}" for place, size in named)
        case orders.FirstStep(origin=origin, to=to, load=load):
            unit = "your character" if order.unit is Unit.CHARACTER else f"a {order.unit}"
            return f"move {unit} {origin} → {to}{_carrying(load)}"
        case orders.Onward(to=to, load=load):
            return f"go on to {to}{_carrying(load)}"
        case orders.Fight(territory=place):
            return f"fight at {place}"
    return _PLAIN[type(order)] if type(order) in _PLAIN else _after_moving(order)


def _after_moving(order: Order) -> str:
    match order:
        case orders.Upgrade(slot=slot, action=action):
            return f"upgrade {slot} and make {action} cheaper"
        case orders.Deploy(ability=ability, territory=place):
            return f"deploy the {ability} mech on {place}"
        case orders.Build(structure=structure, territory=place):
            return f"build the {structure} on {place}"
        case orders.Enlist(action=action, bonus=bonus):
            return f"enlist the {action} recruit for {bonus}"
        case orders.TakeResources(resources=delivery):
            return f"take {_goods(delivery)}"
        case orders.RevealObjective(card=card):
            return f"reveal objective {card}"
        case orders.PlaceTrap(penalty=penalty):
            return f"set the {penalty} trap"
    return _in_combat(order)


def _in_combat(order: Order) -> str:
    match order:
        case orders.Artillery(fire=fire):
            return "fire the artillery" if fire else "hold fire"
        case orders.Flee(_, refuge):
            return f"flee to {refuge}"
    return write_order(order)


def _goods(delivery: Iterable[tuple[str, Hex]]) -> str:
    return series(f"{number} {resource} on {place}" for (resource, place), number in Counter(delivery).items())


def _carrying(load: orders.Load) -> str:
    carried = [count(load.workers, "worker")] * bool(load.workers)
    carried += [f"{number} {resource}" for resource, number in load.resources]
    return f" with {series(carried)}" if carried else ""
