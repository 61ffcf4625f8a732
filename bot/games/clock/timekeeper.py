"""Acting on what has fallen due."""

import logging

from bot.games import computers
from bot.games.automatic import follow_plan, has_plan
from bot.games.clock import downtime
from bot.games.presence import mind
from bot.games.sitting import Sitting
from bot.games.tables import Tables
from bot.store import timers
from bot.store.outbox import Kind
from bot.store.timers import Alarm
from rules import Faction, pending

log = logging.getLogger(__name__)

MISSES_TO_MIND = 2
_RETRY_AFTER = 60


class Timekeeper:
    """Somebody calls `tick` every few seconds while the bot is up, and after any change to a game."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._failed: dict[int, int] = {}  # games whose timers failed, and when to try again

    async def start(self) -> None:
        """However short a stop was, it is given back."""
        async with self._tables.database.transaction() as db:
            await downtime.beat(db, self._tables.now(), down_after=0)

    async def tick(self) -> None:
        """Games take turns, one order each, until nothing is due."""
        while due := await self._games_due():
            for game_id in due:
                self._failed.pop(game_id, None)
                try:
                    await self._attend(game_id)
                except Exception:
                    log.exception("Game %s: its clock failed, and is tried again in %s s", game_id, _RETRY_AFTER)
                    self._failed[game_id] = self._tables.now() + _RETRY_AFTER

    async def _games_due(self) -> list[int]:
        if await downtime.is_due(self._tables.database.reader, now := self._tables.now()):
            async with self._tables.database.transaction() as db:
                await downtime.beat(db, now := self._tables.now())
        due = await timers.games_due(self._tables.database.reader, now)
        return [game_id for game_id in due if self._failed.get(game_id, 0) <= now]

    async def _attend(self, game_id: int) -> None:
        async with self._tables.of(game_id) as sitting:
            await _ring(sitting)
        for faction in sitting.due(Alarm.COMPUTER)[:1]:
            decision = sitting.books.seats[faction].decision
            order = await computers.think(self._tables.workers, sitting, faction)
            async with self._tables.of(game_id) as later:
                if later.step == sitting.step and later.books.seats[faction].decision == decision:
                    await computers.play_for(later, order)


async def _ring(sitting: Sitting) -> None:
    """All that is due in one game, but for the computer's thinking."""
    late, seats = sitting.due(Alarm.DEADLINE), sitting.books.seats
    for faction in (*sitting.due(Alarm.PLAN), *late):
        if has_plan(sitting, faction):
            sitting.actor, sitting.in_person = faction, False
            await follow_plan(sitting, faction)
            return  # the rest may be out of date now; what is not will ring again
    for faction in late:
        await _miss(sitting, faction)
    reminded = [faction for faction in sitting.due(Alarm.REMINDER) if faction not in late]
    for faction in reminded:
        if budget := seats[faction].budget:
            budget.reminded = True
    if reminded:
        sitting.announce(Kind.REMINDER, None, 0, *reminded)
    for faction in sitting.due(Alarm.MORNING):
        del sitting.timers[faction, Alarm.MORNING]
        if faction in pending(sitting.public) and not sitting.computer_decides(faction):
            sitting.to_prompt |= {faction} - set(reminded)
        else:
            sitting.announce(Kind.MORNING, None, 0, faction)


async def _miss(sitting: Sitting, faction: Faction) -> None:
    seat = sitting.books.seats[faction]
    if seat.budget is None:
        return
    seat.budget.missed = True
    seat.misses += 1
    if seat.misses >= MISSES_TO_MIND:
        await mind(sitting, faction, Kind.MINDED)
    else:
        sitting.announce(Kind.MISSED, faction, 0, faction)
