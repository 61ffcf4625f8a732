"""Play a scripted position by the real rules against a scripted opponent, and judge whether its goal is met."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

from bot.computer import players
from bot.games.battles.tactics import Tactics
from bot.games.play.orders import Receipt
from bot.games.standard.plans import STANDARD_TACTICS
from bot.games.war.plans import WAR_TACTICS
from rules.core.engine import AnyEngine, Opaque
from rules.core.errors import OrderError
from rules.core.events import Event, Outcome, TurnBegan
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.files.standard.handover import hand_over
from rules.files.verdict import judge, read_any_file
from rules.standard.state import State as StandardState

LEARNER, OPPONENT = Faction.SAXONY, Faction.CRIMEA
"""Every exercise has these two. Saxony's own ability changes no early turn, and black and yellow are told apart."""

E = TypeVar("E", bound=Event)


class Verdict(Enum):
    """Whether an attempt has met its goal, can no longer meet it, or goes on."""

    OPEN = auto()
    MET = auto()
    MISSED = auto()


@dataclass(frozen=True)
class Exercise:
    """A position and a goal.

    `position` is a war file, whose orders lead up to the exercise. The opponent gives the first of its remaining
    `replies` that is legal. With none it finishes its battle or its turn harmlessly, and begins no other.
    """

    position: str
    goal: Callable[["Attempt"], bool]
    replies: tuple[str, ...] = ()
    more_turns: int = 0  # how many of the learner's turns may begin before the goal is missed

    @cached_property
    def start(self) -> "Attempt":
        verdict = judge(read_any_file(self.position))
        assert not verdict.refused, verdict.refused
        tactics = STANDARD_TACTICS if isinstance(verdict.state, StandardState) else WAR_TACTICS
        prelude = tuple(event for ruling in verdict.rulings for event in ruling.events)
        return Attempt(self, tactics, verdict.state, self.replies, prelude)


@dataclass(frozen=True)
class Attempt:
    """An exercise, as far as the learner's orders have taken it. `prelude` is what happened before it began."""

    exercise: Exercise = field(repr=False)
    tactics: Tactics
    _state: Opaque = field(repr=False)
    _replies: tuple[str, ...] = field(repr=False)
    prelude: tuple[Event, ...]
    receipts: tuple[Receipt, ...] = ()  # one for each order, whoever gave it
    verdict: Verdict = Verdict.OPEN

    @property
    def engine(self) -> AnyEngine:
        return self.tactics.engine

    @property
    def public(self) -> Opaque:
        return self.engine.public_view(self._state)

    @property
    def view(self) -> Opaque:
        return self.engine.seat_view(self._state, LEARNER)

    @property
    def events(self) -> list[Event]:
        return [event for receipt in self.receipts for event in receipt.events]

    @property
    def mobilized(self) -> Opaque:
        """The public view of the war that would follow, once a first half has ended, or else None."""
        state = self._state
        return hand_over(state).state.public if isinstance(state, StandardState) and state.public.result else None

    def own(self, kind: type[E]) -> list[E]:
        """List the learner's events of one type."""
        return [one for one in self.events if isinstance(one, kind) and getattr(one, "faction", None) is LEARNER]

    def following(self, orders: Iterable[Order]) -> "Attempt":
        """Play the learner's orders until the verdict, each with all that follows from it. Raises `OrderError`."""
        attempt = self
        for order in orders:
            if attempt.verdict is Verdict.OPEN:
                attempt = attempt._after(order)._answered()._judged()
        return attempt

    def _after(self, order: Order, *, forced: bool = False) -> "Attempt":
        outcome: Outcome[Opaque] = self.engine.apply(self._state, order)
        own = (order,) if forced and order.faction is LEARNER else ()
        receipt = Receipt(outcome.events, outcome.whispers_to(LEARNER), own, self.engine.name)
        return replace(self, _state=outcome.state, receipts=(*self.receipts, receipt))

    def _answered(self) -> "Attempt":
        """Play the forced orders and the opponent's, unless the goal is met before them."""
        if forced := self.engine.forced(self._state):
            return self._after(forced, forced=True)._answered()
        status = self.engine.status(self.public)
        if self.exercise.goal(self) or OPPONENT not in status.clocks or LEARNER in status.clocks:
            return self
        for index, text in enumerate(self._replies):
            with suppress(OrderError):
                replied = self._after(self.engine.read_order(OPPONENT, text))
                return replace(replied, _replies=self._replies[:index] + self._replies[index + 1 :])._answered()
        if not (status.battle or status.mid_turn):
            return self
        return self._after(players.harmless(self.engine.seat_view(self._state, OPPONENT), 0))._answered()

    def _judged(self) -> "Attempt":
        if self.exercise.goal(self):
            return replace(self, verdict=Verdict.MET)
        out_of_turns = len(self.own(TurnBegan)) > self.exercise.more_turns
        missed = out_of_turns or LEARNER not in self.engine.pending(self.public) or self._can_only_end_in_vain()
        return replace(self, verdict=Verdict.MISSED) if missed else self

    def _can_only_end_in_vain(self) -> bool:
        last = self.tactics.last_order(self.view)
        return last is not None and self.following([last]).verdict is Verdict.MISSED
