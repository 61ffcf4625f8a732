"""The words of one order of the war, read from left to right."""

from rules.core.board import Hex
from rules.core.errors import UnreadableOrderError
from rules.core.notation import words
from rules.core.notation.hexes import read_counts
from rules.war.orders import Placement, Stop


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
