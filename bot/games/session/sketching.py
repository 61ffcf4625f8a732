"""Play a seat's planned turns on its private copy of the position. Nothing here sees more than that seat does."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bot.games.session.half import Half
from bot.games.session.planned_turns import MOST_TURNS, PlannedTurn, Script, is_at_start_of_turn, next_round, worded
from bot.games.session.state import Seat
from rules.core.engine import Opaque, Status
from rules.core.errors import IllegalOrderError
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.foresight import Hazard, Suggestion, new_hazard
from rules.core.orders import Order
from rules.core.tree import sole_order

_TICKETS = 10**9


@dataclass(frozen=True)
class Rehearsal:
    """One turn on a private copy, as far as its orders have taken it."""

    half: Half[Any]
    faction: Faction
    start: Opaque = field(repr=False)
    state: Opaque = field(repr=False)
    orders: tuple[Order, ...] = ()
    events: tuple[Event, ...] = ()
    reveals: str | None = None  # what it has turned up that needs a choice
    refusal: str | None = None  # why its next order could not be played

    @property
    def view(self) -> Opaque:
        return self.half.engine.seat_view(self.state, self.faction)

    @property
    def public(self) -> Opaque:
        return self.half.engine.public_view(self.state)

    @property
    def notation(self) -> list[str]:
        return [self.half.engine.write_order(order) for order in self.orders]

    @property
    def ends_turn(self) -> bool:
        return self.faction not in self.half.engine.pending(self.public)

    @property
    def is_complete(self) -> bool:
        """Whether no order can be added."""
        return self.reveals is not None or self.ends_turn

    @property
    def fights(self) -> bool:
        return any(isinstance(order, self.half.engine.foresight.attacks) for order in self.orders)

    @property
    def meets_battle(self) -> bool:
        """Whether it was refused only once its moves had led into a battle that it does not fight."""
        return self.refusal is not None and self.half.engine.foresight.battle_is_left(self.public)

    def then(self, order: Order) -> "Rehearsal":
        """Add an order, or raise `OrderError`."""
        done = self.half.engine.foresight.attempt(self.state, order)
        orders, events = (*self.orders, order), (*self.events, *done.events)
        return replace(self, state=done.state, orders=orders, events=events, reveals=done.reveals)

    def with_forced(self) -> "Rehearsal":
        """Add the orders that the game would give by itself."""
        forced = None if self.is_complete else self.half.engine.forced(self.state)
        return self.then(forced).with_forced() if forced else self

    def with_attack(self, attack: str) -> "Rehearsal":
        """Add the orders that an attack gives if it wins every battle."""
        order = None if self.is_complete else self.half.attack_orders(self.view, attack)
        return self.then(order).with_forced().with_attack(attack) if order else self

    def following(self, notation: Iterable[str]) -> "Rehearsal":
        """Add written orders until one is refused. One that the turn can do without is passed over."""
        rehearsal, engine = self, self.half.engine
        for text in notation:
            if rehearsal.is_complete:
                break
            order = engine.read_order(self.faction, text)
            try:
                rehearsal = rehearsal.then(order)
            except IllegalOrderError as refusal:
                if not isinstance(order, (*engine.foresight.implied, *engine.foresight.optional)):
                    return replace(rehearsal, refusal=str(refusal).removesuffix("."))
        return rehearsal

    def without_last(self) -> "Rehearsal":
        """Take back the last order that was not forced."""
        earlier = Rehearsal(self.half, self.faction, self.start, self.start).following(self.notation[:-1])
        return earlier.without_last() if earlier.orders and self.half.engine.forced(earlier.state) else earlier

    def hazards(self) -> list[Hazard]:
        return self.half.hazards(self.half.engine.public_view(self.start), self.public, self.faction, self.orders)


@dataclass(frozen=True)
class Verdict:
    """What would become of a script if its turn began on some position."""

    rehearsal: Rehearsal
    obstacle: str | None  # why it would not be played

    @property
    def is_legal(self) -> bool:
        return self.rehearsal.refusal is None or self.rehearsal.meets_battle


def judge(start: Rehearsal, turn: PlannedTurn, script: Script, *, weigh: bool = True) -> Verdict:
    """Decide whether one of a turn's scripts is played. Without `weigh`, only ask whether it is legal."""
    rehearsal = start.following(script.orders)
    if not script.finished:
        return Verdict(rehearsal, "you had not finished it")
    if turn.regardless and rehearsal.meets_battle:
        return Verdict(rehearsal, None)
    found = rehearsal.hazards() if weigh and turn.round and not turn.regardless else []
    found = [one for one in found if one.danger.holds(fallback=script is not turn.main)]
    illegal = rehearsal.refusal and f"it is no longer legal. {rehearsal.refusal}"
    hazard = new_hazard(found, script.accepted)
    return Verdict(rehearsal, (hazard or illegal) if rehearsal.meets_battle else (illegal or hazard))


@dataclass(frozen=True)
class TurnOutlook:
    """A planned turn, and what would become of it if the others did nothing until then."""

    round: int
    planned: PlannedTurn
    main: Verdict
    fallback: Verdict | None

    @property
    def taken(self) -> Rehearsal:
        """The course that later turns build on."""
        falls_back = self.main.obstacle and self.planned.main.finished and self.fallback and not self.fallback.obstacle
        return self.fallback.rehearsal if falls_back and self.fallback else self.main.rehearsal


@dataclass(frozen=True)
class Focus:
    """The script that the next planned order goes into, which may be that of a turn not yet stored."""

    round: int
    is_fallback: bool
    rehearsal: Rehearsal
    is_rest: bool = False  # of the seat's turn under way, for when its battle is over


@dataclass(frozen=True)
class Sketch:
    """A seat's plans on its private copy. `focus` is None if no order can be added now."""

    ticket: int  # names the plans, and the turn that they begin with, on buttons
    outlooks: tuple[TurnOutlook, ...]  # without a turn that has begun
    focus: Focus | None
    worded: Callable[[Iterable[str]], str] = field(compare=False, repr=False)  # says written orders in plain words
    rest_is_open: bool = False  # the seat waits in a battle of its own turn, and has planned nothing for after it
    can_reopen: bool = True  # a finished plan can be changed: the seat's turn has not come, and no other is half made

    @property
    def view(self) -> Opaque:
        """The seat's view of the position that the next planned order is given in, or None."""
        return self.focus.rehearsal.view if self.focus else None

    @property
    def rehearsals(self) -> list[Rehearsal]:
        """Each turn up to the one that is being planned, or else all of them."""
        focus = self.focus
        earlier = [one.taken for one in self.outlooks if focus is None or one.round < focus.round]
        return [*earlier, focus.rehearsal] if focus else earlier

    def suggestion(self) -> Suggestion | None:
        """Find a plain turn to offer for the next round. It is ended too, if nothing else is left to do in it."""
        if self.focus is None or self.focus.is_rest or self.focus.rehearsal.orders:
            return None
        start = self.focus.rehearsal
        engine = start.half.engine
        for offered in engine.foresight.suggestions(start.view):
            with suppress(IllegalOrderError):
                tried = extended(start, offered.orders)
                if engine.status(tried.public).over:
                    continue  # one tap is too little for that
                menu = engine.choices(tried.view)
                left = [kind for kind in menu.options if kind in engine.foresight.plannable]
                last = None if tried.is_complete else sole_order(replace(menu, options=left))
                return replace(offered, orders=(*offered.orders, last)) if last else offered
        return None


def extended(rehearsal: Rehearsal, orders: Sequence[Order]) -> Rehearsal:
    """Add orders as a player gives them, each with those that it forces. What follows a complete turn is left out."""
    for order in orders:
        if not rehearsal.is_complete:
            rehearsal = rehearsal.then(order).with_forced()
    return rehearsal


def begin_on_copy(half: Half[Any], view: Opaque) -> Rehearsal:
    """Begin a rehearsal from the position as the seat sees it."""
    copy = half.engine.foresight.copy(view)
    return Rehearsal(half, view.faction, copy, copy)


def sketch(half: Half[Any], view: Opaque, seat: Seat, *, weigh: bool = False) -> Sketch:
    """Play a seat's plans on its copy. `weigh` also looks for new hazards, which takes some milliseconds a turn."""
    faction, status = view.faction, half.engine.status(view.public)
    first, last = next_round(status, faction), begin_on_copy(half, view)
    turns, outlooks, focus = [turn for turn in seat.turns if not turn.begun], list[TurnOutlook](), None
    rest_is_open = _awaits_battle(status, last)
    if seat.turns and (under_way := seat.turns[0]).begun:
        last = last.following(under_way.main.orders)
        if rest_is_open and not under_way.main.finished:
            focus = Focus(status.round, False, _open_ended(last), is_rest=True)
        rest_is_open = False
    for number in range(first, first + min(len(turns) + 1, MOST_TURNS)):
        if (state := half.engine.foresight.next_turn(last.state, faction, number)) is None:
            break
        start = Rehearsal(half, faction, state, state)
        if len(outlooks) == len(turns):
            focus = focus or Focus(number, False, start)
            break
        turn = turns[len(outlooks)]
        fallback = judge(start, turn, turn.fallback, weigh=weigh) if turn.fallback else None
        outlooks.append(TurnOutlook(number, turn, judge(start, turn, turn.main, weigh=weigh), fallback))
        last, focus = outlooks[-1].taken, focus or _unfinished(outlooks[-1])
    is_open = not is_at_start_of_turn(status, faction)
    ticket, words = (seat.plans_id + first) % _TICKETS, partial(worded, half.engine, faction)
    can_reopen = is_open and not any(turn.half_made for turn in seat.turns)
    return Sketch(ticket, tuple(outlooks), focus if is_open else None, words, rest_is_open, can_reopen)


def _awaits_battle(status: Status, copy: Rehearsal) -> bool:
    """Say whether the seat is attacking in a battle, and its turn would go on as it could foresee if it won."""
    if status.battle is None or status.turn is not copy.faction or copy.ends_turn:
        return False
    won = copy.half.engine.status(copy.public)
    return won.mid_turn and won.battle is None


def _open_ended(rehearsal: Rehearsal) -> Rehearsal:
    """Keep an unfinished script's orders as far as they are still legal, and still leave room for another."""
    return rehearsal.without_last() if rehearsal.is_complete else replace(rehearsal, refusal=None)


def _unfinished(outlook: TurnOutlook) -> Focus | None:
    """Find the script of a turn that is still being made."""
    turn = outlook.planned
    for script, verdict in ((turn.main, outlook.main), (turn.fallback, outlook.fallback)):
        if script and verdict and not script.finished:
            return Focus(outlook.round, script is turn.fallback, _open_ended(verdict.rehearsal))
    return None
