"""The orders of the first half as text: the notation of war files, of typed orders and of the stored log."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import TypeVar

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError, UnreadableOrderError
from rules.core.factions import Ability, Faction, Penalty, Structure
from rules.core.notation.belongings import read_word
from rules.core.notation.hexes import read_counts
from rules.core.notation.words import Words, read_command, split_line
from rules.core.orders import Order
from rules.standard import orders
from rules.standard.orders import NO_LOAD, Delivery, Load
from rules.standard.terms import BottomAction, Column, Currency, Resource, Slot

Name = TypeVar("Name", bound=StrEnum)

_OF_THE_WAR = (
    "airship",
    "corps",
    "engage",
    "exchange",
    "pass",
    "press",
    "raze",
    "resign",
    "retreat",
    "stalemate",
    "truce",
    "veto",
)
_HOW_TO_MOVE = 'Take the Move column with "choose move". Then a step begins with its unit, as in "worker D7 E7".'
_CARD = re.compile(r"\b(?:(?:and|with) +)?(?:a +)?cards? *=? *([0-9]{1,6})\b", re.IGNORECASE)
_MOST_RESOURCES = 20


def read_line(line: str) -> Order:
    """Read "faction: order", or raise `OrderError`."""
    return read_order(*split_line(line, _READERS, "choose trade"))


def read_order(faction: Faction, text: str) -> Order:
    """Read an order that leaves its faction out, such as "mech D7 E6 with 2 workers", or raise `OrderError`."""
    words = Words(faction, text)
    if words.skip("move"):
        raise UnreadableOrderError(_HOW_TO_MOVE)
    if words.skip(*_OF_THE_WAR):
        reason = 'That is an order of the war, which begins after a sixth star; here a turn is "choose", then "end"'
        raise IllegalOrderError(reason, "S10.4")
    return read_command(words, "an order", _READERS)


def example_of(verb: str) -> str:
    """Give an example of an order that begins with this verb."""
    return _READERS[verb][1].partition('"')[0]


def _name(words: Words, what: str, kind: type[Name]) -> Name:
    return kind(read_word(words.take(what), what, tuple(kind)))


def _choose(words: Words) -> Order:
    words.skip("the", "my")
    column = _name(words, "a column", Column)
    words.skip("column", "card")
    return orders.Choose(words.faction, column)


def _bolster(words: Words) -> Order:
    words.skip("for")
    gain = words.name("a gain", "power", "cards", "card")
    return orders.Bolster(words.faction, "power" if gain == "power" else "cards")


def _delivery(words: Words) -> Delivery:
    """Read "oil D7 food E7", or "2 oil on D7"."""
    taken: list[tuple[Resource, Hex]] = []
    while not taken or words.more():
        number = words.number("a count of resources", least=1) if words.at_number() else 1
        if number > _MOST_RESOURCES:
            raise UnreadableOrderError(f"Nothing gives {number} resources.")
        taken += [(_name(words, "a resource", Resource), words.place())] * number
        words.skip("and", "+")
    return tuple(taken)


def _trade(words: Words) -> Order:
    words.skip("for")
    return orders.Trade(words.faction, () if words.skip("popularity", "pop") else _delivery(words))


def _produce(words: Words) -> Order:
    named = words.rest(read_counts, "a territory")
    return orders.Produce(words.faction, tuple((words.own(place), used) for place, used in named))


def read_counted(words: Words, *kinds: str) -> dict[str, int]:
    """Read "2 workers 3 oil" to the end of the order. Each count is at least 1, and each kind is named once."""
    counts: dict[str, int] = {}
    while not counts or words.more():
        number = words.number("a count", least=1)
        kind = "workers" if "workers" in kinds and words.skip("worker") else words.name("a thing to count", *kinds)
        if kind in counts:
            raise UnreadableOrderError(f"{kind.capitalize()} is named twice.")
        counts[kind] = number
        words.skip("and", "+")
    return counts


def _load(words: Words) -> Load:
    if not words.more():
        return NO_LOAD
    if not words.skip("with", "carrying"):
        raise UnreadableOrderError('An order takes one step, and a further one is "onward". A load begins with "with".')
    counts = read_counted(words, "workers", *Resource)
    return Load(counts.get("workers", 0), tuple((kind, counts[kind]) for kind in Resource if kind in counts))


def _first_step(kind: type[orders.FirstStep]) -> Callable[[Words], Order]:
    return lambda words: kind(words.faction, words.place(), words.place(), _load(words))


def _activate(words: Words) -> Order:
    words.skip("with")
    return orders.Activate(words.faction, words.number("a card's value") if words.skip("card", "cards") else None)


def _pay(words: Words) -> Order:
    def read(text: str) -> Order:
        if len(cards := _CARD.findall(text)) > 1:
            raise ValueError("coercion pays with one card at most.")
        sources = []
        for place, number in read_counts(_CARD.sub(" ", text).strip(" ,;+")):
            if not number:
                raise ValueError(f"{place} needs a count of resources: a whole number of at least 1.")
            sources.append((words.own(place), number))
        return orders.Pay(words.faction, tuple(sources), int(cards[0]) if cards else None)

    return words.rest(read, "a territory with its count")


def _deploy(words: Words) -> Order:
    if words.skip("peoples", "people's", "people’s"):
        words.skip("army")
        return orders.Deploy(words.faction, Ability.PEOPLES_ARMY, words.place())
    return orders.Deploy(words.faction, _name(words, "a mech ability", Ability), words.place())


def _upgrade(words: Words) -> Order:
    return orders.Upgrade(words.faction, _name(words, "a slot", Slot), _name(words, "a bottom action", BottomAction))


def _enlist(words: Words) -> Order:
    action = _name(words, "a bottom action", BottomAction)
    return orders.Enlist(words.faction, action, _name(words, "a one-time bonus", Currency))


def _number(words: Words, what: str) -> int:
    words.skip("card", "option")
    return words.number(what)


def _give(words: Words) -> Order:
    """Read "nordic 3", or "3 coins to nordic"."""
    to = None if words.at_number() else words.other()
    coins = words.number("a count of coins", least=1)
    words.skip("coins", "coin")
    return orders.Give(words.faction, to or words.other(), coins)


def _forgo(words: Words) -> Order:
    if words.skip("nothing", "none"):
        return orders.Forgo(words.faction)
    gains: list[Currency] = []
    while not gains or words.more():
        gains.append(_name(words, "a gain", Currency))
        words.skip("and")
    return orders.Forgo(words.faction, tuple(sorted(gains)))


def _end(words: Words) -> Order:
    words.skip("my", "the")
    words.skip("turn")
    return orders.End(words.faction)


def _gain(words: Words) -> Order:
    words.skip("coins", "coin")
    return orders.Gain(words.faction)


_READERS: Mapping[str, tuple[Callable[[Words], Order], str]] = {
    "choose": (_choose, "choose trade"),
    "bolster": (_bolster, "bolster power"),
    "trade": (_trade, 'trade oil D7 food E7" or "trade popularity'),
    "produce": (_produce, "produce D7=1 E7"),
    "gain": (_gain, "gain"),
    "worker": (_first_step(orders.MoveWorker), "worker D7 E7 with 2 oil"),
    "mech": (_first_step(orders.MoveMech), "mech D7 E6 with 2 workers 3 oil"),
    "character": (_first_step(orders.MoveCharacter), "character home D7"),
    "onward": (lambda words: orders.Onward(words.faction, words.place(), _load(words)), "onward E5"),
    "halt": (lambda words: orders.Halt(words.faction), "halt"),
    "fight": (lambda words: orders.Fight(words.faction, words.place()), "fight E5"),
    "artillery": (
        lambda w: orders.Artillery(w.faction, w.name("an answer", "fire", "hold") == "fire"),
        "artillery fire",
    ),
    "bid": (lambda words: orders.Bid(words.faction, *words.bid()), "bid 3 cards 2 5"),
    "flee": (lambda words: orders.Flee(words.faction, words.place()), "flee D5"),
    "encounter": (lambda words: orders.ChooseOption(words.faction, _number(words, "the option")), "encounter 2"),
    "take": (lambda words: orders.TakeCard(words.faction, _number(words, "the card's number")), "take 9"),
    "flag": (lambda words: orders.PlaceFlag(words.faction), "flag"),
    "trap": (lambda words: orders.PlaceTrap(words.faction, _name(words, "a penalty", Penalty)), "trap power"),
    "activate": (_activate, "activate card 2"),
    "pay": (_pay, "pay D7=2 E7=1"),
    "upgrade": (_upgrade, "upgrade move deploy"),
    "deploy": (_deploy, "deploy speed D7"),
    "build": (lambda w: orders.Build(w.faction, _name(w, "a structure", Structure), w.place()), "build mill D7"),
    "enlist": (_enlist, "enlist deploy power"),
    "resources": (lambda words: orders.TakeResources(words.faction, _delivery(words)), "resources oil E2 food E2"),
    "decline": (lambda words: orders.Decline(words.faction), "decline"),
    "objective": (lambda w: orders.RevealObjective(w.faction, _number(w, "the card's number")), "objective 12"),
    "give": (_give, "give nordic 3"),
    "forgo": (_forgo, "forgo coins power"),
    "end": (_end, "end"),
}
"""For each first word: how the rest is read, and an example for when it cannot be."""


def write_order(order: Order) -> str:
    """Write the order without its faction, as `read_order` takes it."""
    return " ".join(str(word) for word in (order.verb, *_details(order)) if word is not None)


def _load_words(load: Load) -> tuple[object, ...]:
    workers = [(load.workers, "worker" if load.workers == 1 else "workers")] if load.workers else []
    counted = [*workers, *((number, resource) for resource, number in load.resources)]
    return ("with", *(word for pair in counted for word in pair)) if counted else ()


def _details(order: Order) -> tuple[object, ...]:
    match order:
        case orders.Trade(_, delivery) | orders.TakeResources(_, delivery):
            return tuple(word for pair in delivery for word in pair) or ("popularity",)
        case orders.Produce(_, territories):
            return tuple(place if used is None else f"{place}={used}" for place, used in territories)
        case orders.FirstStep(_, origin, to, load):
            return origin, to, *_load_words(load)
        case orders.Onward(_, to, load):
            return to, *_load_words(load)
        case orders.Artillery(_, fire):
            return ("fire" if fire else "hold",)
        case orders.Bid(_, power, cards):
            return power, "cards" if cards else None, *cards
        case orders.Activate(_, card):
            return (card and f"card {card}",)
        case orders.Pay(_, sources, card):
            return *(f"{place}={number}" for place, number in sources), card and f"card {card}"
        case orders.Forgo(_, gains):
            return gains or ("nothing",)
    return tuple(vars(order).values())[1:]
