"""Orders that may or may not be legal: legal ones with one thing changed, and ones made up from the board."""

from dataclasses import fields, replace

from rules import Faction
from rules.core import board
from rules.war import orders
from rules.war.orders import Bid, Stop

HEXES = sorted(board.COORDINATES)


def _near(place, random):
    return random.choice(HEXES if place is None or random.random() < 0.3 else sorted(board.NEIGHBOURS[place]))


def _changed(value, random):
    match value:
        case bool():
            return not value
        case int():
            return value + random.choice((-1, 1, 1, 2, 5))
        case Faction():
            return random.choice(tuple(Faction))
        case "power" | "cards":
            return random.choice(("power", "cards"))
        case str() | None:
            return _near(value, random)
        case Stop():
            return _with_one_field_changed(value, ("place", "load", "load"), random)
        case (str(place), int(count)):
            return (_near(place, random), count) if random.random() < 0.5 else (place, _changed(count, random))
    return _changed_series(value, random)


def _changed_series(items, random):
    if not items:
        return (random.randint(2, 5),)  # only a bid's cards can be empty
    index = random.randrange(len(items))
    changed = (*items[:index], _changed(items[index], random), *items[index + 1 :])
    longer, back = (*items, _changed(items[-1], random)), (*items, items[0])
    return random.choice((changed, changed, changed, longer, back, items[:-1]))


def _with_one_field_changed(value, names, random):
    name = random.choice(names)
    return replace(value, **{name: _changed(getattr(value, name), random)})


def near_miss(order, random):
    names = [field.name for field in fields(order)]
    changed = _with_one_field_changed(order, names + 4 * names[1:], random)
    return replace(changed, cards=tuple(sorted(changed.cards))) if isinstance(changed, Bid) else changed


def _path(start, random):
    places = [start or "E4"]
    for _ in range(random.choice((0, 1, 1, 2, 2, 3))):
        places.append(places[0] if len(places) == 2 and random.random() < 0.3 else _near(places[-1], random))
    return tuple(Stop(place, random.choice((0, 0, 0, 0, 1, 4))) for place in places)


def made_up(public, faction, random):
    """One order of each type, about the faction's own pieces, whatever the moment."""
    army, other = public.armies[faction], random.choice(public.turn_order)
    own = random.choice(sorted(army.ground) or HEXES)
    gate = random.choice(board.gates(faction, river_gate=True))
    bare = (orders.Pass, orders.Gain, orders.Resign, orders.Press, orders.Retreat, orders.End, orders.Veto)
    return [
        *(kind(faction) for kind in bare),
        *(kind(faction, other) for kind in (orders.Engage, orders.AcceptTruce, orders.DeclineTruce)),
        *(kind(faction, own) for kind in (orders.Fight, orders.Raze)),
        *(kind(faction, random.random() < 0.5) for kind in (orders.Artillery, orders.Vote)),
        orders.WithdrawTruce(faction, other),
        orders.OfferTruce(faction, other, (own,), random.randint(0, 11)),
        orders.Exchange(faction, gate, random.choice((own, None))),
        orders.Deploy(faction, ((own, army.deployment_pool),)),
        orders.Produce(faction, ((own, 5),)),
        orders.Bolster(faction, "cards"),
        orders.Bid(faction, random.randint(0, 8), tuple(sorted(random.choices((2, 3, 4, 5), k=random.randint(0, 2))))),
        orders.March(faction, random.randint(1, 4), own, _near(own, random)),
        orders.MoveMech(faction, _path(random.choice(army.mechs or (own,)), random)),
        orders.MoveCharacter(faction, tuple(stop.place for stop in _path(army.character, random))),
        orders.Fly(faction, _path(army.airship, random), random.random() < 0.3, random.choice((0, 0, 1, 5))),
    ]
