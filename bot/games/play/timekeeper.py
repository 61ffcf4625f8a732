"""Act on the timers that have fallen due: plans, deadlines, reminders, held pings and the computer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from bot.games.play import computers
from bot.games.play.seats import mind
from bot.games.session.pace_changes import spare_for_vote
from bot.games.session.session import GameSession
from bot.games.session.state import MISSES_TO_MIND
from bot.games.session.transactions import GameTransactions
from bot.store import timers
from bot.store.faults import UnavailableError
from bot.store.outbox import Kind
from bot.store.timers import Alarm
from rules.core.factions import Faction

log = logging.getLogger(__name__)

_RETRY_SECONDS = (60, 600, 3600)


class Timekeeper:
    """Runs every game's timers. Call `tick` every few seconds while the bot is up, and after any change to a game.

    `attend_lobby` acts on the timers of a game that is not being played, and says whether the game was such a one.
    """

    def __init__(
        self, transactions: GameTransactions, attend_lobby: Callable[[int], Awaitable[bool]] | None = None
    ) -> None:
        self._transactions, self._attend_lobby = transactions, attend_lobby
        self._failed: dict[int, tuple[int, int]] = {}  # games whose timers failed: how often, and when to try again
        self._thinking: dict[int, asyncio.Task[None]] = {}

    async def start(self) -> None:
        """Give back the time for which the bot was stopped, however short."""
        self._transactions.downtime.note(self._transactions.now())

    def correct_posts(self, most: int) -> None:
        """Have the deadlines that downtime moved shown anew, in a few games at a time so that no turn's post waits."""
        outdated = self._transactions.downtime.outdated
        for game_id in list(islice(outdated, most)):
            del outdated[game_id]
            self._transactions.on_change(game_id)

    async def tick(self) -> None:
        """Serve the games in turn, one order each, until nothing is due. Thinking holds up no other game."""
        try:
            while (due := await self._games_due()) or self._thinking:
                for game_id in due:
                    if not (self._transactions.downtime.ongoing or self._transactions.downtime.needs_probe):
                        await self._attend(game_id)
                if not due:
                    await asyncio.wait(self._thinking.values(), timeout=0.5, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in self._thinking.values():
                task.cancel()
            await asyncio.gather(*self._thinking.values(), return_exceptions=True)
            self._thinking.clear()

    async def _games_due(self) -> list[int]:
        self._thinking = {game_id: task for game_id, task in self._thinking.items() if not task.done()}
        if self._transactions.downtime.ongoing or not await self._beat():
            return []
        due = await timers.games_due(self._transactions.database.reader, now := self._transactions.now())
        return [one for one in due if one not in self._thinking and self._failed.get(one, (0, 0))[1] <= now]

    async def _beat(self) -> bool:
        """Store the heartbeat. Returns False while no order could be stored, which is downtime like any other."""
        downtime = self._transactions.downtime
        try:
            if downtime.needs_probe:
                downtime.needs_probe = False
                async with self._transactions.database.transaction() as db:
                    await timers.probe_room(db)
            if downtime.unwritable and not downtime.ongoing:
                downtime.end(self._transactions.now())
            await self._transactions.catch_up()
        except UnavailableError as error:
            downtime.note(self._transactions.now())
            if not downtime.unwritable:
                log.error("The database cannot be written, so every clock stands: %s", error)
            downtime.unwritable = True
        else:
            downtime.unwritable = False
        return not downtime.unwritable

    async def _attend(self, game_id: int) -> None:
        with self._isolated(game_id):
            if self._attend_lobby and await self._attend_lobby(game_id):
                return
            async with self._transactions.for_game(game_id) as session:
                await _act_on_timers(session)
            if computers.has_work(session):
                self._thinking[game_id] = asyncio.create_task(self._think(session))
            else:
                self._failed.pop(game_id, None)

    async def _think(self, closed: GameSession) -> None:
        with self._isolated(closed.game.id):
            await computers.work(self._transactions, closed)
            self._failed.pop(closed.game.id, None)

    @contextmanager
    def _isolated(self, game_id: int) -> Iterator[None]:
        """Keep a failure to this game, and try it again ever more seldom."""
        try:
            yield
        except Exception as error:
            failures = self._failed.get(game_id, (0, 0))[0]
            if isinstance(error, UnavailableError):
                failures = 0
                self._transactions.downtime.note(self._transactions.now())
            delay = _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)]
            log.exception("Game %s: its clock failed, and is tried again in %s s", game_id, delay)
            self._failed[game_id] = (failures + 1, self._transactions.now() + delay)


async def _act_on_timers(session: GameSession) -> None:
    """Do all that is due in one game, but for the computer's thinking."""
    if session.due(Alarm.PACE_VOTE):
        return  # it is counted as the session closes, and may move the rest
    late, seats = session.due(Alarm.DEADLINE), session.data.seats
    for faction in (*session.due(Alarm.PLAN), *late):
        if session.has_plan(faction):
            session.actor, session.in_person = faction, False
            await session.half.follow_plan(session, faction)
            return  # the rest may be out of date now; what is not stays due
    for faction in late:
        await _miss(session, faction)
    reminded = [faction for faction in session.due(Alarm.REMINDER) if faction not in late]
    for faction in reminded:
        if budget := seats[faction].budget:
            budget.reminded = True
    if reminded:
        session.announce(Kind.REMINDER, None, 0, *reminded)
    for faction in session.due(Alarm.MORNING):
        del session.timers[faction, Alarm.MORNING]
        if faction in session.status.clocks and not session.computer_decides(faction):
            session.to_prompt |= {faction} - set(reminded)
        else:
            session.announce(Kind.MORNING, None, 0, faction)


async def _miss(session: GameSession, faction: Faction) -> None:
    seat = session.data.seats[faction]
    if seat.budget is None or spare_for_vote(session, faction):
        return
    seat.budget.missed = True
    seat.misses += 1
    if seat.misses >= MISSES_TO_MIND:
        seat.budgets = {}  # whoever takes the seat starts afresh
        await mind(session, faction, Kind.MINDED)
    else:
        session.announce(Kind.MISSED, faction, 0, faction)
