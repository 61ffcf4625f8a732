"""The words of one order, read from left to right."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from rules.core.board import BASE, Hex
from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import HOME, UnknownNameError, find_faction, fold, read_faction, read_hex, read_name
from rules.core.notation.hexes import NAMED_HEXES
from rules.core.phrases import quote

T = TypeVar("T")
W = TypeVar("W", bound="Words")
_LONGEST_ORDER = 1000
_WORD = re.compile(r"[+=]|[^\s,;+=]+")
_ARROW = re.compile(r"[-=]*>|[→➡⇒\ufe0f]|(?<=[0-9])[-\N{EN DASH}\N{EM DASH}](?=[^\W\d])|\s[-\N{EN DASH}\N{EM DASH}]\s")
_NUMBER = re.compile(r"[0-9]{1,6}")
_BEFORE_A_HEX = ("and", "then", "from", "to", "into", "onto", "on", "at", "in", "the", "my")


class Words:
    """Each method takes the next words, or raises an error that says what was expected."""

    def __init__(self, faction: Faction, text: str) -> None:
        if len(text := " ".join(text.split())) > _LONGEST_ORDER:
            raise UnreadableOrderError(f"An order has at most {_LONGEST_ORDER} characters.")
        self.faction = faction
        self._text = _ARROW.sub(" ", unicodedata.normalize("NFKC", text).rstrip(".!")).replace(":", "=")
        self._left: list[str] = _WORD.findall(self._text)

    def more(self, *, before: tuple[str, ...] = ()) -> bool:
        return bool(self._left) and self._left[0].lower() not in before

    def at_number(self) -> bool:
        return bool(self._left) and self._left[0].isdigit()

    def skip(self, *words: str) -> bool:
        """Take the next word if it is one of these."""
        found = bool(self._left) and self._left[0].lower() in words
        del self._left[:found]
        return found

    def rest(self, read: Callable[[str], T], what: str) -> T:
        """Hand all that is left, with its commas, to a reader that raises `ValueError`."""
        start = list(_WORD.finditer(self._text))[-len(self._left) :]
        self.take(what)
        self._left.clear()
        try:
            return read(self._text[start[0].start() :].rstrip(" ,;"))
        except ValueError as mistake:
            cause = str(mistake)
            raise UnreadableOrderError(cause[0].upper() + cause[1:]) from None

    def take(self, what: str) -> str:
        if not self._left:
            raise UnreadableOrderError(f"The order stops short: {what} is missing.")
        return self._left.pop(0)

    def finish(self) -> None:
        if self._left:
            raise UnreadableOrderError(f"{quote(' '.join(self._left))} is left over at the end of the order.")

    def name(self, what: str, *names: str) -> str:
        return read_name(self.take(what), what, names)

    def number(self, what: str, *, least: int = 0) -> int:
        word = self.take(what)
        if not _NUMBER.fullmatch(word) or int(word) < least:
            floor = f" of at least {least}" if least else ""
            raise UnreadableOrderError(f"{quote(word)} cannot be {what}; write a whole number{floor}, in digits.")
        return int(word)

    def place(self) -> Hex:
        while self.skip(*_BEFORE_A_HEX):
            pass
        word = self.take("a hex")
        return self.own(read_hex(NAMED_HEXES.get(word.lower(), word)))

    def own(self, name: str) -> Hex:
        """Turn "home" into the faction's base."""
        return BASE[self.faction] if name == HOME else name

    def places(self) -> tuple[Hex, ...]:
        found = [self.place()]
        while self.more():
            found.append(self.place())
        return tuple(found)

    def other(self) -> Faction:
        """Read a faction, whose full name may run to several words."""
        self.skip("to", "with", "from", "and")
        for length in (4, 3, 2):
            if faction := find_faction(" ".join(self._left[:length])):
                del self._left[:length]
                return faction
        return read_faction(self.take("a faction"))

    def bid(self) -> tuple[int, tuple[int, ...]]:
        """Read the power and the cards of a bid: "3 cards 2 5", or "3 + 2 + 5"."""
        power, cards = self.number("the power to bid"), list[int]()
        self.skip("power")
        joined = self.skip("+", "and", "with")
        if self.skip("cards", "card") or joined:
            self.skip("=")
            while not cards or self.more():
                cards.append(self.number("a card's value"))
                self.skip("+", "and")
        return power, tuple(sorted(cards))


def read_command(words: W, what: str, readers: Mapping[str, tuple[Callable[[W], T], str]]) -> T:
    """Read all the words by the reader for the first. Each reader comes with an example, for when it fails."""
    hint = ""
    try:
        reader, example = readers[words.name(what, *readers)]
        hint = f' Write it like "{example}".'
        command = reader(words)
        words.finish()
    except (UnknownNameError, UnreadableOrderError) as error:
        raise UnreadableOrderError(f"{error}{hint}") from None
    return command


def split_line(line: str, verbs: Collection[str], example: str) -> tuple[Faction, str]:
    """Split "faction: order", or raise `OrderError`."""
    name, colon, text = line.partition(":")
    if not colon or fold(name).partition("_")[0] in verbs:
        raise UnreadableOrderError(f'An order begins with its faction and a colon, as in "saxony: {example}".')
    try:
        return read_faction(name.strip()), text
    except UnknownNameError as error:
        raise UnreadableOrderError(str(error)) from None
