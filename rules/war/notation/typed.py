"""Read an order that a player types at the table, where the position can say what a short one means."""

import re
import unicodedata

from rules.core.board import Hex
from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import UnknownNameError, find_faction
from rules.core.notation.hexes import spell_numbers
from rules.core.phrases import either
from rules.core.tree import Node, Pick, follow, routes
from rules.war import orders
from rules.war.notation.reading import begins_with_verb, read_line, read_order
from rules.war.notation.words import Words
from rules.war.notation.writing import write_order
from rules.war.orders import Order, Stop
from rules.war.referee import choices
from rules.war.views import SeatView

_COMMAND = re.compile(r"^/(?:war +)?(?:order +)?(?:text: *)?", re.IGNORECASE)
_MOVE = re.compile(r"(move|march|corps)\b(?: +(?:my|the|a)\b)? *(corps|mech|character|airship)?\b(.*)", re.IGNORECASE)
_LONGEST_NAME = 4  # words, as in "the Republic of Polania"


def read_typed(view: SeatView, text: str) -> Order:
    """Read the notation, with or without a faction before it, and also "move G6 H6". Raises `OrderError`."""
    faction, text = split_faction(text)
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


def split_faction(text: str) -> tuple[Faction | None, str]:
    """Take off a comment, quotation marks, a pasted "/war" and a leading faction, with or without its colon."""
    line = unicodedata.normalize("NFKC", " ".join(text.partition("#")[0].split())).strip(" `\"'“”‘’")
    words = spell_numbers(_COMMAND.sub("", line)).replace(":", ": ").split()
    for length in range(_LONGEST_NAME, 0, -1):
        if faction := find_faction(" ".join(words[:length]).rstrip(" :")):
            return faction, " ".join(words[length:]).lstrip(" :")
    order = " ".join(words)
    if ":" in order and not (begins_with_verb(order) or _MOVE.match(order)):
        read_line(order)  # raises the error that names the nearest faction
    return None, order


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
