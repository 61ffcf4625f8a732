"""The war's orders as text: the notation of war files, of typed orders and of the stored log."""

import re
from collections.abc import Callable, Mapping

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError, UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import UnknownNameError, fold
from rules.core.notation import typed, words
from rules.core.notation.hexes import read_counts
from rules.core.notation.words import read_command, split_line
from rules.core.phrases import either
from rules.core.tree import Node, Pick, follow, routes
from rules.war import orders
from rules.war.decisions import Decision, pending
from rules.war.orders import Order, Placement, Stop
from rules.war.referee import choices
from rules.war.views import SeatView


class Words(words.Words):
    """Adds what only the war's orders have: divisions, paths, placements and a truce's term."""

    def divisions(self) -> int:
        divisions = self.number("a count of divisions", least=1)
        self.skip("divisions", "division", "divs", "div")
        return divisions

    def path(self, *, before: tuple[str, ...] = ()) -> tuple[Stop, ...]:
        stops: list[Stop] = []
        while not stops or self.more(before=before):
            stops.append(Stop(self.place(), self.divisions() if self.skip("+") else 0))
        return tuple(stops)

    def placement(self) -> Placement:
        parts = []
        for place, divisions in self.rest(read_counts, "a hex"):
            if not divisions:
                raise UnreadableOrderError(f"{place} needs a count of divisions: a whole number of at least 1.")
            parts.append((self.own(place), divisions))
        if not parts:
            raise UnreadableOrderError("The order names no hex.")
        return tuple(parts)

    def term(self) -> tuple[tuple[Hex, ...], int]:
        """Read a truce's territories and its length: "B7 C6 rounds 3" or "B7 and C6 for 3 rounds"."""
        territories = [self.place()]
        while self.more(before=("for", "rounds", "round")) and not self.at_number():
            territories.append(self.place())
        self.skip("for")
        self.skip("rounds", "round")
        self.skip("=")
        rounds = self.number("the number of rounds")
        self.skip("rounds", "round")
        return tuple(territories), rounds


# Read an order from its notation.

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
    if not fold(text).startswith("give_up") and words.skip(*_OF_THE_FIRST_HALF):
        raise UnreadableOrderError(_FIRST_HALF_IS_OVER)
    return read_command(words, "an order", _READERS)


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
    verb, other = words.name("a truce order", "offer", *answers), words.other()
    if verb != "offer":
        return answers[verb](words.faction, other)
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
    "veto": _bare(orders.Veto),
    "truce": (_truce, "truce offer nordic B7 C6 rounds 3"),
}
"""For each first word: how the rest is read, and an example for when it cannot be."""


# Write an order in the notation.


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


# Read an order that a player types at the table, where the position can say what a short one means.

_NO_ORDERS = {
    "undo": "To take back your last order, use /war undo.",
    "help": 'Type an order such as "corps 5 D6 E5", "bolster power" or "end". /hand lists what you can do now.',
}
_MOVE = re.compile(r"(move|march|corps)\b(?: +(?:my|the|a)\b)? *(corps|mech|character|airship)?\b(.*)", re.IGNORECASE)


def read_typed(view: SeatView, text: str) -> Order:
    """Read the notation, with or without a faction before it, and also "move G6 H6". Raises `OrderError`."""
    faction, text = split_faction(text)
    if advice := _NO_ORDERS.get(fold(text)):
        raise UnreadableOrderError(advice)
    if faction in (None, view.faction) and (word := typed.closing_word(text)):
        return _closing(view, word)
    if faction not in (None, view.faction) or not (move := _MOVE.fullmatch(text)):
        return read_order(faction or view.faction, text)
    verb, unit, rest = move[1].lower(), (move[2] or "").lower(), move[3]
    if unit not in ("", "corps"):
        return read_order(view.faction, f"{unit} {rest}")
    words = Words(view.faction, rest)
    if words.at_number():
        return read_order(view.faction, f"corps {rest}")
    try:
        path = words.places()
    except (UnknownNameError, UnreadableOrderError) as error:
        raise UnreadableOrderError(f'{error} Write it like "corps 5 D6 E5" or "mech D7+3 C6".') from None
    if len(path) < 2:
        raise UnreadableOrderError('Name the hex where the unit stands, then where it goes, as in "corps 5 D6 E5".')
    return _move_along(view, path, only_corps=verb != "move" or bool(unit))


def _closing(view: SeatView, word: str) -> Order:
    """Read "done" as the end of a Move action, and "skip" as that, or before any action as a pass."""
    decision = pending(view.public).get(view.faction)
    if decision is Decision.ACTION and word != "skip":
        raise UnreadableOrderError('You have taken no action yet. To end your turn without one, type "pass".')
    if decision is Decision.PRESS:
        raise UnreadableOrderError('The battle is not over. Type "press" to fight on, or "retreat".')
    if decision is Decision.ARTILLERY and word == "skip":
        return orders.Artillery(view.faction, False)
    return orders.End(view.faction) if word != "skip" or decision is Decision.MOVE else orders.Pass(view.faction)


def split_faction(text: str) -> tuple[Faction | None, str]:
    return typed.split_faction(text, (*_READERS, *_OF_THE_FIRST_HALF, "move", "march", "done", "skip"))


def _move_along(view: SeatView, path: tuple[Hex, ...], *, only_corps: bool) -> Order:
    """Find the unit that is meant. Where it could be several, or several sizes of corps, ask rather than guess."""
    menu, origin = choices(view), path[0]
    standing = _moves_of_units_on(view, path, menu)
    if only_corps:
        standing = [_march(view, path, menu)]
    if not standing:
        raise UnreadableOrderError(f"You have no unit on {origin}. Name the hex where it stands, then where it goes.")
    free = [order for order in standing if follow(menu, type(order), origin)]
    able = [order for order in free if _is_open(order, path, menu)]
    if not able:
        if len(path) > 2 and isinstance((free or standing)[0], orders.March):
            raise UnreadableOrderError(f'A corps takes one step, as in "corps 1 {origin} {path[1]}".')
        return (free or standing)[0]  # the rules say why it cannot go
    if len(free) == 1 and not (isinstance(able[0], orders.March) and able[0].divisions > 1):
        return able[0]
    question = "how many divisions march" if len(free) == 1 else "which unit moves"
    raise UnreadableOrderError(f"Say {question} from {origin}: {either(map(_suggestion, able))}.")


def _moves_of_units_on(view: SeatView, path: tuple[Hex, ...], menu: Node) -> list[Order]:
    army, origin, stops = view.army, path[0], tuple(map(Stop, path))
    moves = (
        (origin in army.divisions, _march(view, path, menu)),
        (origin in army.mechs, orders.MoveMech(view.faction, stops)),
        (origin == army.character, orders.MoveCharacter(view.faction, path)),
        (origin == army.airship, orders.Fly(view.faction, stops)),
    )
    return [order for stands_there, order in moves if stands_there]


def _march(view: SeatView, path: tuple[Hex, ...], menu: Node) -> Order:
    """Build the largest corps that can take the first step, or else one of a single division."""
    sizes = follow(menu, orders.March, path[0], path[1])
    return orders.March(view.faction, max(sizes.options) if isinstance(sizes, Pick) else 1, path[0], path[1])


def _is_open(order: Order, path: tuple[Hex, ...], menu: Node) -> bool:
    if isinstance(order, orders.March):
        return len(path) == 2 and follow(menu, orders.March, *path) is not None
    return path in routes(follow(menu, type(order)), path[0])


def _suggestion(order: Order) -> str:
    is_corps = isinstance(order, orders.March) and order.divisions > 1
    return f'"{write_order(order)}"' + (" (all that can go)" if is_corps else "")
