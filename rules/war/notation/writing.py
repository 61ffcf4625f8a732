"""Write an order in the notation."""

from rules.war import orders
from rules.war.orders import Order, Placement, Stop


def write_order(order: Order) -> str:
    """Write an order without its faction, as `read_order` takes it."""
    return " ".join(str(word) for word in (order.verb, *_details(order)) if word is not None)


def write_placement(placement: Placement) -> str:
    return " ".join(f"{place}={divisions}" for place, divisions in placement)


def _path(path: tuple[Stop, ...]) -> str:
    return " ".join(f"{stop.place}+{stop.load}" if stop.load else stop.place for stop in path)


def _details(order: Order) -> tuple[object, ...]:  # noqa: C901 (one flat case for each type of order)
    match order:
        case orders.Exchange(_, gate, give):
            return gate, give
        case orders.Deploy(_, placement) | orders.Produce(_, placement):
            return (write_placement(placement),)
        case orders.March(_, divisions, origin, to):
            return divisions, origin, to
        case orders.MoveMech(_, path):
            return (_path(path),)
        case orders.MoveCharacter(_, places):
            return places
        case orders.Fly(_, path, bombard, drop):
            return _path(path), "bombard" if bombard else None, f"drop {drop}" if drop else None
        case orders.Bolster(_, word) | orders.Fight(_, word) | orders.Raze(_, word):
            return (word,)
        case orders.Artillery(_, fire):
            return ("fire" if fire else "hold",)
        case orders.Bid(_, power, cards):
            return power, "cards" if cards else None, *cards
        case orders.Vote(_, agree):
            return ("yes" if agree else "no",)
        case orders.OfferTruce(_, other, territories, rounds):
            return other, *territories, "rounds", rounds
        case orders.Engage(_, other) | orders.AcceptTruce(_, other) | orders.DeclineTruce(_, other):
            return (other,)
        case orders.WithdrawTruce(_, other):
            return (other,)
    return ()
