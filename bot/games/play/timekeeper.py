"""Acting on what has fallen due."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from bot.games.play import computers
from bot.games.play.timers import ring
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.store import timers
from bot.store.faults import UnavailableError
from bot.store.timers import Alarm
from rules import Faction

log = logging.getLogger(__name__)

_RETRY_SECONDS = (60, 600, 3600)


class Timekeeper:
    """Somebody calls `tick` every few seconds while the bot is up, and after any change to a game."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions
        self._failed: dict[int, tuple[int, int]] = {}  # games whose timers failed: how often, and when to try again
        self._thinking: dict[int, asyncio.Task[None]] = {}
        self._heads = asyncio.Semaphore(2)  # so that a person's job never waits behind a long line of the computer's

    async def start(self) -> None:
        """However short a stop was, it is given back."""
        self._transactions.downtime.note(self._transactions.now())

    def correct_posts(self, most: int) -> None:
        """Have the deadlines that downtime moved shown anew, in a few games at a time so that no turn's post waits."""
        outdated = self._transactions.downtime.outdated
        for game_id in list(islice(outdated, most)):
            del outdated[game_id]
            self._transactions.on_change(game_id)

    async def tick(self) -> None:
        """Games take turns, one order each, until nothing is due. The computer's thinking holds up no other game."""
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
        with self._apart(game_id):
            async with self._transactions.of(game_id) as session:
                await ring(session)
            if seats := session.due(Alarm.COMPUTER):
                self._thinking[game_id] = asyncio.create_task(self._think(session, seats[0]))
            else:
                self._failed.pop(game_id, None)

    async def _think(self, session: GameSession, faction: Faction) -> None:
        game_id, decision = session.game.id, session.books.seats[faction].decision
        with self._apart(game_id):
            async with self._heads:
                order = await computers.think(self._transactions.workers, self._transactions.decide, session, faction)
            async with self._transactions.of(game_id) as later:
                if later.step == session.step and later.books.seats[faction].decision == decision:
                    await computers.play_for(later, order)
            self._failed.pop(game_id, None)

    @contextmanager
    def _apart(self, game_id: int) -> Iterator[None]:
        """A failure is this game's alone, and it is tried again ever more seldom."""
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
