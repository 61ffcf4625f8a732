"""Read an order from its notation."""

from collections.abc import Callable, Mapping

from rules.core.errors import IllegalOrderError, UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import fold
from rules.core.notation.words import read_command, split_line
from rules.war import orders
from rules.war.notation.words import Words
from rules.war.orders import Order

_OF_THE_FIRST_HALF = (
    *("choose", "trade", "worker", "onward", "halt", "flee", "encounter", "take", "flag", "trap", "activate", "pay"),
    *("upgrade", "build", "enlist", "resources", "objective", "give", "forgo"),
)
_FIRST_HALF_IS_OVER = (
    'That is an order of the first half, which is over. After "exchange" and "deploy", a turn of the war is '
    '"bolster", "produce", "pass" or a move (rule 1.8).'
)
_NAME_THE_UNIT = 'A move begins with its unit: "corps 5 D6 E5", "mech D7+3 C6", "character E4 E5" or "airship D7 D6".'


def read_line(line: str) -> Order:
    """Read "faction: order", or raise `OrderError`."""
    return read_order(*split_line(line, _READERS, "pass"))


def read_order(faction: Faction, text: str) -> Order:
    """Read an order that leaves its faction out, such as "corps 5 D6 E5", or raise `OrderError`."""
    words = Words(faction, text)
    if words.skip("move"):
        raise UnreadableOrderError(_NAME_THE_UNIT)
    if words.skip(*_OF_THE_FIRST_HALF):
        raise UnreadableOrderError(_FIRST_HALF_IS_OVER)
    return read_command(words, "an order", _READERS)


def begins_with_verb(text: str) -> bool:
    return fold(text).partition("_")[0] in _READERS


def example_of(verb: str) -> str:
    """Give an example of an order that begins with this verb."""
    example = _READERS[verb.split(maxsplit=1)[0]][1]
    return example if example.startswith(verb) else f"{verb} nordic"


def _exchange(words: Words) -> Order:
    return orders.Exchange(words.faction, words.place(), words.place() if words.more() else None)


def _bolster(words: Words) -> Order:
    gain = words.name("a gain", "power", "cards", "card")
    return orders.Bolster(words.faction, "power" if gain == "power" else "cards")


def _character(words: Words) -> Order:
    path = words.path()
    if any(stop.load for stop in path):
        raise IllegalOrderError("A character carries no divisions; mechs and the airship do", "4.5")
    return orders.MoveCharacter(words.faction, tuple(stop.place for stop in path))


def _airship(words: Words) -> Order:
    path = words.path(before=("bombard", "drop"))
    return orders.Fly(words.faction, path, words.skip("bombard"), words.divisions() if words.skip("drop") else 0)


def _artillery(words: Words) -> Order:
    return orders.Artillery(words.faction, words.name("an answer", "fire", "hold") == "fire")


def _bid(words: Words) -> Order:
    return orders.Bid(words.faction, *words.bid())


def _stalemate(words: Words) -> Order:
    return orders.Vote(words.faction, words.name("a vote", "yes", "no") == "yes")


def _truce(words: Words) -> Order:
    answers = {"accept": orders.AcceptTruce, "decline": orders.DeclineTruce, "withdraw": orders.WithdrawTruce}
    deed, other = words.name("a truce order", "offer", *answers), words.other()
    if deed != "offer":
        return answers[deed](words.faction, other)
    return orders.OfferTruce(words.faction, other, *words.term())


def _end(words: Words) -> Order:
    words.skip("my", "the")
    words.skip("turn", "move")
    return orders.End(words.faction)


def _bare(kind: type[Order]) -> tuple[Callable[[Words], Order], str]:
    return (lambda words: kind(words.faction)), kind.verb


_READERS: Mapping[str, tuple[Callable[[Words], Order], str]] = {
    "exchange": (_exchange, "exchange D7 C6"),
    "deploy": (lambda words: orders.Deploy(words.faction, words.placement()), "deploy D7=10 E4=14"),
    "bolster": (_bolster, "bolster power"),
    "produce": (lambda words: orders.Produce(words.faction, words.placement()), "produce E4=3 D7=2"),
    "pass": _bare(orders.Pass),
    "gain": _bare(orders.Gain),
    "resign": _bare(orders.Resign),
    "corps": (lambda w: orders.March(w.faction, w.divisions(), w.place(), w.place()), "corps 5 D6 E5"),
    "mech": (lambda words: orders.MoveMech(words.faction, words.path()), "mech D7+3 C6"),
    "character": (_character, "character E4 E5"),
    "airship": (_airship, "airship D7+6 D6 E5 bombard drop 6"),
    "fight": (lambda words: orders.Fight(words.faction, words.place()), "fight E5"),
    "engage": (lambda words: orders.Engage(words.faction, words.other()), "engage saxony"),
    "artillery": (_artillery, "artillery fire"),
    "bid": (_bid, "bid 3 cards 2 5"),
    "press": _bare(orders.Press),
    "retreat": _bare(orders.Retreat),
    "raze": (lambda words: orders.Raze(words.faction, words.place()), "raze E5"),
    "end": (_end, "end"),
    "stalemate": (_stalemate, "stalemate yes"),
    "truce": (_truce, "truce offer nordic B7 C6 rounds 3"),
}
"""For each first word: how the rest is read, and an example for when it cannot be."""
