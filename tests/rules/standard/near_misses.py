"""Orders that may or may not be legal: legal ones with one thing changed, and ones made up from the board."""

from dataclasses import fields, replace
from enum import StrEnum

from rules.core import board
from rules.core.factions import ABILITIES, Penalty, Structure
from rules.standard import orders
from rules.standard.orders import Load
from rules.standard.terms import BottomAction, Column, Currency, Resource, Slot

HEXES = sorted(board.COORDINATES)


def _near(place, random):
    return random.choice(HEXES if random.random() < 0.3 else sorted(board.NEIGHBOURS[place]))


def _load(load, random):
    counts = {"workers": load.workers, **dict(load.resources)}
    kind = random.choice(["workers", *Resource, *counts])
    counts[kind] = max(0, counts.get(kind, 0) + random.choice((-1, 1, 1, 3)))
    return Load(counts["workers"], tuple((one, counts[one]) for one in Resource if counts.get(one)))


def _changed(value, random):
    match value:
        case bool():
            return not value
        case int():
            return value + random.choice((-1, 1, 1, 2, 5))
        case None:
            return random.randint(1, 5)
        case StrEnum():
            return random.choice(tuple(type(value)))
        case "power" | "cards":
            return random.choice(("power", "cards"))
        case str():
            return _near(value, random)
        case Load():
            return _load(value, random)
    first, second = value
    return (_changed(first, random), second) if random.random() < 0.5 else (first, _changed(second, random))


def _changed_series(items, random, example):
    items = items or (example,)
    index = random.randrange(len(items))
    changed = (*items[:index], _changed(items[index], random), *items[index + 1 :])
    return random.choice((changed, changed, (*items, _changed(items[-1], random)), (*items, items[0]), items[:-1]))


_EXAMPLES = {"cards": 2, "gains": Currency.COINS, "resources": (Resource.OIL, "E4"), "sources": ("E4", 1)}


def near_miss(order, random):
    names = [field.name for field in fields(order)]
    value = getattr(order, name := random.choice(names + 4 * names[1:]))
    if not isinstance(value, tuple):
        return replace(order, **{name: _changed(value, random)})
    changed = _changed_series(value, random, _EXAMPLES.get(name))
    return replace(order, **{name: tuple(sorted(changed)) if name in ("cards", "gains") else changed})


def made_up(public, faction, random):
    """One order of each type, about the faction's own pieces, whatever the moment."""
    player, pick = public.factions[faction], lambda kind: random.choice(tuple(kind))
    own, mech, to = pick(player.workers), pick(player.mechs or HEXES), _near(player.character, random)
    bare = (orders.Gain, orders.Halt, orders.PlaceFlag, orders.Activate, orders.Decline, orders.End, orders.Trade)
    return [
        *(kind(faction) for kind in bare),
        *(kind(faction, to) for kind in (orders.Onward, orders.Fight, orders.Flee)),
        *(kind(faction, random.randint(0, 12)) for kind in (orders.TakeCard, orders.RevealObjective, orders.Bid)),
        *(kind(faction, ((pick(Resource), own),)) for kind in (orders.Trade, orders.TakeResources)),
        orders.Choose(faction, pick(Column)),
        orders.Bolster(faction, "cards"),
        orders.Produce(faction, ((own, None),)),
        orders.MoveWorker(faction, own, _near(own, random)),
        orders.MoveMech(faction, mech, _near(mech, random)),
        orders.MoveCharacter(faction, player.character, to),
        orders.Artillery(faction, fire=True),
        orders.ChooseOption(faction, random.randint(0, 4)),
        orders.PlaceTrap(faction, pick(Penalty)),
        orders.Pay(faction, ((own, random.randint(1, 4)),), random.choice((None, 2))),
        orders.Upgrade(faction, pick(Slot), pick(BottomAction)),
        orders.Deploy(faction, pick(ABILITIES[faction]), own),
        orders.Build(faction, pick(Structure), own),
        orders.Enlist(faction, pick(BottomAction), pick(Currency)),
        orders.Give(faction, pick(public.turn_order), random.randint(0, 3)),
        orders.Forgo(faction, (Currency.COINS,) * random.randint(0, 2)),
    ]
