"""Take a person's plans for their next turns: add orders on their private copy, and change or drop them."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.games.errors import GameError, StaleError
from bot.games.play.orders import Receipt, Ticket, check_in
from bot.games.session.planned_turns import MOST_TURNS, PlannedTurn, Script, is_at_start_of_turn
from bot.games.session.playing_ahead import play_on
from bot.games.session.session import GameSession
from bot.games.session.sketching import Focus, Rehearsal, Sketch, TurnOutlook, begin_on_copy, extended, judge, sketch
from bot.games.session.state import Seat
from bot.games.session.transactions import GameTransactions
from bot.store.games import Place
from rules.core.engine import Opaque
from rules.core.factions import Faction
from rules.core.orders import Order


@dataclass
class _Editing:
    """A seat's plans, open for change."""

    session: GameSession
    faction: Faction
    seat: Seat
    sketch: Sketch
    confirmed: bool = True  # the person surely meant to plan

    def refresh(self) -> None:
        """Go on from the plans as they have been changed."""
        self.sketch = sketch(self.session.half, self.session.view(self.faction), self.seat)

    def begin_rest(self) -> None:
        rest = PlannedTurn(engine=self.session.engine.name, round=self.session.status.round, begun=True)
        self.seat.turns.insert(0, rest)
        self.refresh()

    @property
    def focus(self) -> Focus:
        """The script that is being made. Raises `GameError` if there can be none."""
        if self.sketch.focus is not None:
            return self.sketch.focus
        if is_at_start_of_turn(self.session.status, self.faction):
            raise GameError("It is your turn now. Play it, and then plan the next.")
        if len(self.sketch.outlooks) == MOST_TURNS:
            raise GameError(f"You have planned {MOST_TURNS} turns, which is the most. /ahead changes or drops them.")
        raise GameError("There is no further turn that you could plan now.")

    def outlook(self, number: int) -> TurnOutlook:
        for outlook in self.sketch.outlooks:
            if outlook.round == number:
                return outlook
        raise GameError(f"You have no plan for round {number}.")

    def script(self) -> Script:
        """Find the script that is being made, and store its turn if that is new."""
        focus = self.focus
        if all(turn.round != focus.round for turn in self.seat.turns):
            self.seat.turns.append(PlannedTurn(engine=self.session.engine.name, round=focus.round))
        turn = next(turn for turn in self.seat.turns if turn.round == focus.round)
        return turn.fallback if focus.is_fallback and turn.fallback else turn.main

    def write(self, rehearsal: Rehearsal, *, finished: bool) -> Script:
        """Store a rehearsal as the script that is being made. A finished one accepts the hazards that it has now."""
        script = self.script()
        script.orders, script.finished = rehearsal.notation, finished
        script.accepted = rehearsal.hazards() if finished else []
        return script

    def drop_from(self, number: int) -> None:
        self.seat.turns = [turn for turn in self.seat.turns if turn.round < number]


class Planning:
    """Changes a seat's planned turns. A method that raises `GameError` or `OrderError` has changed nothing.

    A ticket, where one is given, must name the plans as they are. `GameQueries.sketch` reads them.
    """

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def add(
        self,
        place: Place,
        user_id: int,
        compose: Callable[[Opaque], Order | Sequence[Order]],
        ticket: Ticket | None = None,
    ) -> Rehearsal:
        """Add the orders that `compose` makes from the seat's copy, and return their turn as it now stands.

        The turn is finished once it ends, or turns up a card to choose from. The next order then begins another.
        """
        async with self._editing(place, user_id, ticket) as editing:
            return _add(editing, compose)

    async def add_typed(self, place: Place, user_id: int, compose: Callable[[Opaque], Sequence[Order]]) -> str | None:
        """Plan orders that were typed out of turn, or raise `StaleError` if they are not for planning.

        They may have been meant for now. So if they are a whole turn, and the person has not just been planning, the
        last is left out and its notation returned, to be confirmed. While the seat's own battle waits, they are for
        the rest of that turn.
        """
        async with self._editing(place, user_id, None) as editing:
            session, warned = editing.session, editing.seat.is_planning(editing.session.now)
            if editing.faction in session.status.clocks:
                raise StaleError
            if editing.sketch.rest_is_open and not warned:
                editing.begin_rest()
                warned = True
            before = editing.focus.rehearsal
            orders = compose(before.view)
            if not all(isinstance(order, session.engine.foresight.plannable) for order in orders):
                raise StaleError
            whole = _add(editing, lambda _: orders)
            if warned or before.orders or not whole.is_complete:
                return None
            editing.write(whole.without_last(), finished=False)
            editing.confirmed = False
            return whole.notation[len(whole.without_last().orders)]

    async def begin_rest(self, place: Place, user_id: int, ticket: Ticket | None = None) -> None:
        """Have the next orders go into the rest of the seat's turn, to be played once its battle is over."""
        async with self._editing(place, user_id, ticket) as editing:
            if not editing.sketch.rest_is_open:
                raise StaleError
            editing.begin_rest()

    async def add_attack(self, place: Place, user_id: int, attack: str, ticket: Ticket | None = None) -> Rehearsal:
        """Say how the battles of the turn that is being planned are fought, and add the orders that this comes to."""
        async with self._editing(place, user_id, ticket) as editing:
            rehearsal, half = editing.focus.rehearsal, editing.session.half
            if not half.engine.foresight.battle_is_left(rehearsal.public):
                raise GameError("This plan starts no battle.")
            rehearsal = rehearsal.with_attack(attack)
            editing.write(rehearsal, finished=rehearsal.is_complete).attack = attack
        return rehearsal

    async def finish(self, place: Place, user_id: int, ticket: Ticket | None = None) -> Rehearsal:
        """Finish the turn that is being planned without ending it, so that it stops there and calls its owner."""
        async with self._editing(place, user_id, ticket) as editing:
            if not (rehearsal := editing.focus.rehearsal).orders:
                raise GameError("That plan has no order yet.")
            editing.write(rehearsal, finished=True)
        return rehearsal

    async def take_back(self, place: Place, user_id: int, ticket: Ticket | None = None) -> None:
        """Take back the last order of the turn that is being planned, or else of the last that is."""
        async with self._editing(place, user_id, ticket) as editing:
            focus, outlooks = editing.sketch.focus, editing.sketch.outlooks
            if focus and focus.rehearsal.orders:
                editing.write(_one_back(focus.rehearsal, editing.script()), finished=False)
            elif focus and focus.is_rest:
                del editing.seat.turns[0]
            elif focus and focus.is_fallback:
                editing.outlook(focus.round).planned.fallback = None
            elif earlier := [one for one in outlooks if focus is None or one.round < focus.round]:
                _reopen(editing, earlier[-1])
            else:
                raise GameError("There is no planned order to take back.")

    async def reopen(self, place: Place, user_id: int, number: int, ticket: Ticket | None = None) -> None:
        """Take back the last order of a round's plan, so that it can be changed. Later turns stay."""
        async with self._editing(place, user_id, ticket) as editing:
            _reopen(editing, editing.outlook(number))

    async def drop(self, place: Place, user_id: int, number: int = 0, ticket: Ticket | None = None) -> None:
        """Drop the plan for a round and those that build on it, or by default all, with the rest of one under way."""
        async with self._editing(place, user_id, ticket) as editing:
            editing.drop_from(number)

    async def set_regardless(
        self, place: Place, user_id: int, number: int, ticket: Ticket | None = None, *, regardless: bool
    ) -> None:
        """Have a round's plan played whatever happens, as long as it is legal, or only while no hazard is new."""
        async with self._editing(place, user_id, ticket) as editing:
            editing.outlook(number).planned.regardless = regardless

    async def accept(self, place: Place, user_id: int, number: int, ticket: Ticket | None = None) -> None:
        """Let a round's plan accept the hazards that have come up since it was made."""
        async with self._editing(place, user_id, ticket) as editing:
            outlook = editing.outlook(number)
            outlook.planned.main.accepted = outlook.main.rehearsal.hazards()

    async def set_fallback(
        self, place: Place, user_id: int, number: int, ticket: Ticket | None = None, *, wanted: bool
    ) -> None:
        """Begin a round's fallback anew, so that the next orders go into it, or drop it."""
        async with self._editing(place, user_id, ticket) as editing:
            turn = editing.outlook(number).planned
            if wanted:
                _check_nothing_else_is_open(editing, turn.fallback)
            turn.fallback = Script() if wanted else None

    async def replace_all(self, place: Place, user_id: int, order: Order) -> None:
        """Make one order, which must be a whole turn, the seat's only plan."""
        async with self._editing(place, user_id, None) as editing:
            editing.seat.turns = [turn for turn in editing.seat.turns if turn.begun and turn.main.finished]
            editing.refresh()
            if not _add(editing, lambda _: order).ends_turn:
                raise GameError("That order is not a whole turn.")

    async def play_held(self, place: Place, user_id: int, ticket: Ticket | None = None) -> Receipt:
        """Play the plan that was not played as this turn began. The ticket is that of the seat's decision."""
        async with self._transactions.for_player(place, user_id) as session:
            faction = check_in(session, ticket)
            turns = session.data.seats[faction].turns
            if not (turns and turns[0].held):
                raise StaleError
            verdict = judge(begin_on_copy(session.half, session.view(faction)), turns[0], turns[0].main, weigh=False)
            if not verdict.is_legal or not verdict.rehearsal.orders:
                raise GameError(f"That plan cannot be played. {verdict.rehearsal.refusal or 'It has no order'}.")
            if not turns[0].main.finished:
                session.drop_turns(faction, "the turn before it was not finished", keep=1)
            await play_on(session, faction)
        return Receipt.of(session.steps, faction)

    @asynccontextmanager
    async def _editing(self, place: Place, user_id: int, ticket: Ticket | None) -> AsyncIterator[_Editing]:
        async with self._transactions.for_player(place, user_id) as session:
            faction = check_in(session)
            if faction not in session.status.in_play:
                raise StaleError
            seat = session.data.seats[faction]
            now = sketch(session.half, session.view(faction), seat)
            if ticket is not None and ticket.plan != now.ticket:
                raise StaleError
            yield (editing := _Editing(session, faction, seat, now))
            if seat.turns and not (seat.turns[-1].main.orders or seat.turns[-1].fallback or seat.turns[-1].begun):
                del seat.turns[-1]
            seat.plans_id, seat.planned_at = session.data.new_id(), session.now * editing.confirmed


def _add(editing: _Editing, compose: Callable[[Opaque], Order | Sequence[Order]]) -> Rehearsal:
    rehearsal = editing.focus.rehearsal
    composed = compose(rehearsal.view)
    orders = [composed] if isinstance(composed, Order) else composed
    for order in orders:
        if order.faction is not editing.faction:
            raise GameError(f"You play {editing.faction.label}, and cannot plan for {order.faction.label}.")
        if not isinstance(order, editing.session.engine.foresight.plannable):
            raise GameError(f'"{order.verb}" cannot be part of a planned turn.')
    rehearsal = extended(rehearsal, orders)
    editing.write(rehearsal, finished=rehearsal.is_complete)
    return rehearsal


def _one_back(rehearsal: Rehearsal, script: Script) -> Rehearsal:
    """Take back the last order. If the script's attack gave it, take back that attack with all its battles."""
    earlier, half = rehearsal.without_last(), rehearsal.half
    if script.attack is not None and half.attack_orders(earlier.view, script.attack):
        script.attack = None
        while earlier.fights:
            earlier = earlier.without_last()
    return earlier


def _reopen(editing: _Editing, outlook: TurnOutlook) -> None:
    script = outlook.planned.main
    _check_nothing_else_is_open(editing, script)
    rehearsal = outlook.main.rehearsal
    kept = rehearsal if rehearsal.refusal or not rehearsal.is_complete else _one_back(rehearsal, script)
    script.orders, script.finished = kept.notation, False


def _check_nothing_else_is_open(editing: _Editing, script: Script | None) -> None:
    """Refuse to open a script while another is unfinished, since the next order could be meant for either."""
    if is_at_start_of_turn(editing.session.status, editing.faction):
        raise GameError("It is your turn now. Play it, and then plan the next.")
    for turn in editing.seat.turns:
        if turn.fallback and turn.fallback is not script and not turn.fallback.orders:
            turn.fallback = None
        if any(one is not script for one in turn.half_made):
            raise GameError(f"Finish or drop what you are planning for round {turn.round} first.")
