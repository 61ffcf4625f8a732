"""Give back the time in which nobody could give an order, in any game."""

import asyncio
import math

from bot.games.clock.holds import moved
from bot.games.clock.pace import HOUR, MINUTE
from bot.store import timers
from bot.store.database import Connection
from bot.store.faults import DamagedError
from bot.store.timers import Alarm, Timer, TimerKey

HEARTBEAT = 30
DOWN_AFTER = 90
"""A gap of so many seconds between heartbeats is downtime even if nothing was noticed, as when the machine slept."""


class Downtime:
    """Move every running timer past each break, counted from the last heartbeat before it.

    A clock that was set back or ahead is such a break too: each timer keeps the time that it had left.
    """

    def __init__(self) -> None:
        self._until: float = 0  # the end of the latest break
        self.unwritable = False  # no order can be stored
        self.needs_probe = False  # a heartbeat is small, so it does not prove that an order could be stored
        self.outdated: dict[int, None] = {}  # the games whose posts show a deadline that has moved, nearest first

    @property
    def ongoing(self) -> bool:
        """Whether Discord is out of reach."""
        return self._until == math.inf

    def begin(self) -> None:
        self._until = math.inf

    def end(self, now: int) -> None:
        self._until = now

    def note(self, now: int) -> None:
        """Record that something, such as a failed write, has just kept a person from playing."""
        self._until, self.needs_probe = max(self._until, now), True

    async def beat_is_due(self, db: Connection, now: int) -> bool:
        seen = await timers.last_up(db)
        return seen is None or not 0 <= now - seen < HEARTBEAT or seen < self._until <= now

    async def beat(self, db: Connection, now: int) -> None:
        """Store the heartbeat if it is due, and give back any break since the last. Call it in a transaction."""
        if not await self.beat_is_due(db, now):
            return
        seen = await timers.last_up(db)
        if seen is not None and (not 0 <= now - seen <= DOWN_AFTER or seen < self._until):
            running = await timers.on_clocks(db)
            due = await asyncio.to_thread(
                lambda: {key: _past_break(timer, seen, now) for key, timer in running.items()}
            )
            await timers.move(db, due)
            self.outdated |= dict.fromkeys(_noticeably_moved(running, due, now))
        if seen is not None and now < seen and not self.ongoing:
            self._until = min(self._until, now)  # the clock was set back
        await timers.mark_up(db, now)


def _past_break(timer: Timer, seen: int, now: int) -> int:
    """Move a timer past a break. A damaged one is moved by the whole break, so that it stops no other game."""
    try:
        return moved(timer, seen, now)
    except DamagedError:
        return timer.due_at + now - seen


def _noticeably_moved(before: dict[TimerKey, Timer], due: dict[TimerKey, int], now: int) -> list[int]:
    """List the games whose deadline is worth an edit. A few seconds more on a far one are not."""
    found = [
        (due_at, key[0])
        for key, due_at in due.items()
        if key[2] == Alarm.DEADLINE and (abs(due_at - before[key].due_at) >= MINUTE or due_at - now < HOUR)
    ]
    return [game_id for _, game_id in sorted(found)]
