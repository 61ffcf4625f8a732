"""The words of one order, read from left to right."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from rules.core.board import BASE, Hex
from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import HOME, find_faction, read_faction, read_hex, read_name
from rules.core.phrases import quote
from rules.war.notation.hexes import NAMED_HEXES, read_counts
from rules.war.orders import Placement, Stop

T = TypeVar("T")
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

    def divisions(self) -> int:
        divisions = self.number("a count of divisions", least=1)
        self.skip("divisions", "division", "divs", "div")
        return divisions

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
        """A truce's territories and its length: "B7 C6 rounds 3" or "B7 and C6 for 3 rounds"."""
        territories = [self.place()]
        while self.more(before=("for", "rounds", "round")) and not self.at_number():
            territories.append(self.place())
        self.skip("for")
        self.skip("rounds", "round")
        self.skip("=")
        rounds = self.number("the number of rounds")
        self.skip("rounds", "round")
        return tuple(territories), rounds

    def other(self) -> Faction:
        """A faction, whose full name may run to several words."""
        self.skip("to", "with", "from", "and")
        for length in (4, 3, 2):
            if faction := find_faction(" ".join(self._left[:length])):
                del self._left[:length]
                return faction
        return read_faction(self.take("a faction"))
