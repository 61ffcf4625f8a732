"""Giving back the time in which nobody could give an order."""

import asyncio
import math
from functools import cache

from bot.games.clock.schedule import Schedule
from bot.store import timers
from bot.store.database import Connection

HEARTBEAT = 30
DOWN_AFTER = 90
"""A gap of so many seconds between heartbeats is downtime even if nothing was noticed, as when the machine slept."""


class Downtime:
    """A break, however short, is given back from the last heartbeat before it."""

    def __init__(self) -> None:
        self._until: float = 0  # the end of the latest break

    @property
    def ongoing(self) -> bool:
        return self._until == math.inf

    def begin(self) -> None:
        self._until = math.inf

    def end(self, now: int) -> None:
        self._until = now

    def note(self, now: int) -> None:
        """Something has just kept a person from playing."""
        self._until = max(self._until, now)

    async def beat_is_due(self, db: Connection, now: int) -> bool:
        seen = await timers.last_up(db)
        return seen is None or now - seen >= HEARTBEAT or seen < self._until <= now

    async def beat(self, db: Connection, now: int) -> None:
        """In a transaction: move each deadline by the running time that it missed, and note how far that goes."""
        seen = await timers.last_up(db)
        if seen is not None and seen < now and (now - seen > DOWN_AFTER or seen < self._until):
            await timers.move(db, await asyncio.to_thread(_given_back, await timers.on_clocks(db), seen, now))
        await timers.mark_up(db, now)


def _given_back(due: dict[tuple[int, str, str], timers.Timer], seen: int, now: int) -> dict[tuple[int, str, str], int]:
    read = cache(Schedule.model_validate_json)
    schedules = {key: read(timer.schedule or "{}") for key, timer in due.items()}
    return {key: schedules[key].after(now, schedules[key].between(seen, timer.due_at)) for key, timer in due.items()}
