"""The words of one order, read from left to right."""

import re
import unicodedata

from rules.core.board import BASE, Hex
from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import HOME, find_faction, read_faction, read_hex, read_name
from rules.core.phrases import quote
from rules.war.orders import Placement, Stop

_LONGEST_ORDER = 1000
_WORD = re.compile(r"[+=]|[^\s,+=→]+")
_NUMBER = re.compile(r"[0-9]{1,6}")


class Words:
    """Each method takes the next words, or raises an error that says what was expected."""

    def __init__(self, faction: Faction, text: str) -> None:
        if len(text := " ".join(text.split())) > _LONGEST_ORDER:
            raise UnreadableOrderError(f"An order has at most {_LONGEST_ORDER} characters.")
        self.faction = faction
        self._left: list[str] = _WORD.findall(unicodedata.normalize("NFKC", text).replace("->", " "))

    def more(self, *, before: tuple[str, ...] = ()) -> bool:
        return bool(self._left) and self._left[0].lower() not in before

    def skip(self, *words: str) -> bool:
        """Take the next word if it is one of these."""
        found = bool(self._left) and self._left[0].lower() in words
        del self._left[:found]
        return found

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
        return self.number("a count of divisions", least=1)

    def place(self) -> Hex:
        name = read_hex(self.take("a hex"))
        return BASE[self.faction] if name == HOME else name

    def places(self, *, before: tuple[str, ...] = ()) -> tuple[Hex, ...]:
        found = [self.place()]
        while self.more(before=before):
            found.append(self.place())
        return tuple(found)

    def path(self, *, before: tuple[str, ...] = ()) -> tuple[Stop, ...]:
        stops: list[Stop] = []
        while not stops or self.more(before=before):
            stops.append(Stop(self.place(), self.divisions() if self.skip("+") else 0))
        return tuple(stops)

    def placement(self) -> Placement:
        parts: list[tuple[Hex, int]] = []
        while not parts or self.more():
            place = self.place()
            self.skip("=")
            parts.append((place, self.divisions()))
        return tuple(parts)

    def other(self) -> Faction:
        """A faction, whose full name may run to several words."""
        for length in (4, 3, 2):
            if faction := find_faction(" ".join(self._left[:length])):
                del self._left[:length]
                return faction
        return read_faction(self.take("a faction"))
