"""Hold the clocks while players cannot act, and give back the time that was lost."""

import asyncio
import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.games.clock.pace import HOUR, MINUTE
from bot.games.clock.schedule import Schedule
from bot.store import outbox, timers
from bot.store.database import Connection
from bot.store.faults import DamagedError, read_record
from bot.store.timers import ON_CLOCK, Alarm, Timer, TimerKey, Timers
from rules.core.factions import Faction

# The clock's one rule: a seat's time runs only while its player has been told and can act.
#
# A seat's timers are held while a post that asks it is still in the outbox, and all of a game's while its channel is
# out of reach. A plan is held like a person, since an answer that nobody could have given would reveal it.
# `Downtime` applies the same rule to all games at once.

GRACE = 5
"""A post that arrives within so many seconds of being worded keeps the deadline that it shows."""


@lru_cache(maxsize=1024)
def read_schedule(stored: str) -> Schedule:
    return read_record(Schedule.model_validate_json, stored, "A timer's quiet hours")


def time_left(timer: Timer, now: int) -> int:
    """Count the running time until the timer is due."""
    stopped = now if timer.held_at is None else timer.held_at
    return read_schedule(timer.schedule or "{}").between(stopped, timer.due_at)


def moved(timer: Timer, stopped: int, started: int) -> int:
    """Work out when the timer is due if its clock stood from one moment to the other."""
    return read_schedule(timer.schedule or "{}").after(started, time_left(timer, stopped))


def due_from(timer: Timer, now: int) -> int:
    """Work out when the timer is due if it runs from now on."""
    return timer.due_at if timer.held_at is None else moved(timer, timer.held_at, now)


def is_standing(timer: Timer, now: int) -> bool:
    """Say whether it has been held for longer than a post normally takes, so that no deadline can be named."""
    return timer.held_at is not None and now - timer.held_at > GRACE


async def with_holds(
    db: Connection, game_id: int, current: Timers, now: int, shown: Mapping[Faction, int] | None = None
) -> Timers:
    """Hold or release each of a game's timers. `shown` are the deadlines in a post that has just arrived."""
    if not current:
        return current
    unreachable, untold = await timers.is_unreachable(db, game_id), await outbox.asked(db, game_id)
    result = dict(current)
    for (faction, alarm), timer in current.items():
        if alarm in ON_CLOCK and (unreachable or (faction in untold and alarm is not Alarm.COMPUTER)):
            result[faction, alarm] = replace(timer, held_at=now) if timer.held_at is None else timer
        elif timer.held_at is not None:
            start = _start(current.get((faction, Alarm.DEADLINE)), (shown or {}).get(faction), now)
            result[faction, alarm] = Timer(due_from(timer, start), timer.schedule)
    return result


async def update_holds(db: Connection, game_id: int, now: int, shown: Mapping[Faction, int] | None = None) -> None:
    """Store `with_holds` of the game's timers, in the caller's transaction."""
    before = await timers.of_game(db, game_id)
    if (after := await with_holds(db, game_id, before, now, shown)) != before:
        await timers.put(db, game_id, after)


def _start(deadline: Timer | None, shown: int | None, now: int) -> int:
    """Choose when a clock starts: now, or a moment earlier if that makes the shown deadline the true one."""
    starts = range(now, now - GRACE - 1, -1)
    return next((start for start in starts if deadline and due_from(deadline, start) == shown), now)


# Give back the time in which nobody could give an order, in any game.

HEARTBEAT = 30
DOWN_AFTER = 90
"""A gap of so many seconds between heartbeats is downtime even if nothing was noticed, as when the machine slept."""


class Downtime:
    """Move every running timer past each break, counted from the last heartbeat before it.

    A clock that was set back or ahead is such a break too: each timer keeps the time that it had left.
    """

    def __init__(self) -> None:
        self._until: float = 0  # the end of the latest break
        self._seen: int | None = None  # a heartbeat that is known to be committed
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

    async def beat_is_due(self, reader: Connection, now: int) -> bool:
        """Tell whether a heartbeat must be stored. Ask outside a transaction, since the last one is remembered."""
        if self._is_due(self._seen, now):
            self._seen = await timers.last_up(reader)
        return self._is_due(self._seen, now)

    def _is_due(self, seen: int | None, now: int) -> bool:
        return seen is None or not 0 <= now - seen < HEARTBEAT or seen < self._until <= now

    async def beat(self, db: Connection, now: int) -> None:
        """Store the heartbeat if it is due, and give back any break since the last. Call it in a transaction."""
        if not self._is_due(self._seen, now) or not self._is_due(seen := await timers.last_up(db), now):
            return
        self._seen = None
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
