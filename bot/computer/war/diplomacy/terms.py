"""Judge the terms of a truce, and find terms that are worth offering."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from bot.computer.war import worth
from bot.computer.war.diplomacy.exposure import Exposure
from rules.core.board import LAND, POINTS, Hex
from rules.core.factions import Faction
from rules.war.orders import OfferTruce
from rules.war.state import PublicView

_LONGEST = 5  # rounds
_LONGEST_BEHIND = 2
_BEHIND = 3  # points
_WORTH_A_TRUCE = 0.1  # points
_TOLERANCE = 0.85  # with a third faction to fight, it gives a little more than it gets
_SURPLUS = 0.5  # of what shields more territories than the enemy has moves to take
_LEFT_OVER = 0.5  # of its share of the free land, since the other party has chosen which to name
_OFFERED_ROUNDS = 2
_IN_DANGER = 0.5  # the chance of losing a territory, from which it is worth naming in an offer
_WORTH_ASKING = 1.5  # points that an offer must save it, on balance
_TEMPTING = 0.3  # of what it saves, the least that it gives in return


class Balance(NamedTuple):
    """The points that a truce can be expected to save a faction, and those that it would give up."""

    gain: float
    loss: float


class Bargain:
    """A truce of so many rounds between two factions, as the first of them sees it."""

    def __init__(self, public: PublicView, own: Faction, other: Faction, rounds: int) -> None:
        self._public, self._own, self._other, self._rounds = public, own, other, rounds
        self._last_round = min(public.round + rounds, public.house_rules.round_limit or public.round + rounds)
        self._mine, self._theirs = (
            Exposure(public, *sides, self._last_round) for sides in ((other, own), (own, other))
        )
        running = next((one.last_rounds for one in public.truces if set(one.parties) == {own, other}), {})
        self._covered = [
            frozenset(place for place, last in running.items() if last >= number)
            for number in range(public.round, self._last_round + 1)
        ]
        """What is under a truce already, round by round."""

    def serves(self, places: Iterable[Hex]) -> bool:
        """Say whether a truce over these territories risks nothing decisive, and shields as much as it forbids."""
        named = frozenset(places)
        if self._loses_race(named) or any(self._opens_gate(before, before | named) for before in self._covered):
            return False
        gain, loss = self.balance(named)
        tolerance = _TOLERANCE if len(self._public.survivors()) > 2 else 1
        return gain >= _WORTH_A_TRUCE and round(gain - tolerance * loss, 6) >= 0

    def balance(self, named: frozenset[Hex]) -> Balance:
        """Weigh what the truce adds to those that run, in the mean of its rounds."""
        rounds = [self._difference(before, before | named) for before in self._covered]
        return Balance(fmean(one.gain for one in rounds), fmean(one.loss for one in rounds))

    def drafts(self) -> Iterator[frozenset[Hex]]:
        """Yield terms to offer if it is in danger: the gates of both, the threatened land of both, or all that."""
        public, covered = self._public, self._covered[-1]
        if max(self._mine.chances(covered).values(), default=0) < _IN_DANGER:
            return
        gates = frozenset((*public.gates(self._own), *public.gates(self._other)))
        exposed = self._mine.chances(covered) | self._theirs.chances(covered)
        front = frozenset(place for place, chance in exposed.items() if chance >= _IN_DANGER)
        yield from filter(None, dict.fromkeys((gates, front - gates, front | gates)))

    def _difference(self, before: frozenset[Hex], after: frozenset[Hex]) -> Balance:
        mine, theirs = self._mine, self._theirs
        new_land = [_LEFT_OVER * points for points in mine.new_land(after - before)]
        saved = sorted([*mine.held_land(before, after), *new_land], reverse=True)
        gain = sum(saved[: mine.captures]) + _SURPLUS * sum(saved[mine.captures :])
        loss = sum(theirs.held_land(before, after)) + sum(theirs.new_land(after - before))
        return Balance(
            gain + worth.KNOCKOUT * (mine.knockout(before) - mine.knockout(after)),
            loss + worth.KNOCKOUT * (theirs.knockout(before) - theirs.knockout(after)),
        )

    def _loses_race(self, named: frozenset[Hex]) -> bool:
        """Say whether the truce is too long to foresee, or would let the other party sit on a lead or win behind it."""
        public, other = self._public, self._other
        if self._rounds > _LONGEST or worth.is_close(public, other):
            return True
        sheltered = [place for place in named & LAND if public.control.get(place) is not self._own]
        lead = public.points(other) - public.points(self._own)
        if not sheltered or lead < 0:
            return False
        if lead >= _BEHIND and self._rounds > _LONGEST_BEHIND:
            return True
        if lead and self._last_round >= public.house_rules.round_limit - 1 > 0:
            return True
        free = sorted((POINTS[place] for place in LAND.difference(public.control)), reverse=True)
        target = public.house_rules.target(len(public.armies), self._last_round)
        return public.points(other) + sum(free[: self._mine.captures]) >= target

    def _opens_gate(self, before: frozenset[Hex], after: frozenset[Hex]) -> bool:
        """Say whether it could not win back a gate of its own, or would be the only one left to guard its gates."""
        public = self._public
        if public.house_rules.surrender == "off":
            return False
        if any(public.control.get(gate) is not self._own for gate in (after - before) & set(public.gates(self._own))):
            return True
        return self._is_safe(self._other, after) > max(
            self._is_safe(self._other, before), self._is_safe(self._own, after)
        )

    def _is_safe(self, faction: Faction, covered: frozenset[Hex]) -> bool:
        """Say whether a truce keeps the faction from being made to surrender by the other party."""
        public = self._public
        shielded = [gate in covered and public.control.get(gate) is faction for gate in public.gates(faction)]
        return any(shielded) if public.house_rules.surrender == "all" else all(shielded)


def best_offer(public: PublicView, own: Faction, others: Iterable[Faction]) -> OfferTruce | None:
    """Find the short truce that serves the faction best, of those that give the other party something too."""
    found = []
    for other in others:
        bargain = Bargain(public, own, other, _OFFERED_ROUNDS)
        for named in filter(bargain.serves, bargain.drafts()):
            gain, loss = bargain.balance(named)
            if gain - loss >= _WORTH_ASKING and loss >= _TEMPTING * gain:
                found.append((gain - loss, OfferTruce(own, other, tuple(sorted(named)), _OFFERED_ROUNDS)))
    return max(found, key=lambda one: one[0])[1] if found else None
