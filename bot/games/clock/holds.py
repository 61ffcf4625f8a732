"""The clock's one rule: a seat's time runs only while its player has been told and can act.

A seat's timers are held while a post that asks it is still in the outbox, and all of a game's while its channel is out
of reach. A plan is held like a person, since an answer that nobody could have given would reveal it. `downtime.py`
applies the same rule to all games at once.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.games.clock.schedule import Schedule
from bot.store import closed_places, outbox, timers
from bot.store.database import Connection
from bot.store.faults import read_record
from bot.store.timers import ON_CLOCK, Alarm, Timer, Timers
from rules.core.factions import Faction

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
    unreachable, untold = await closed_places.is_unreachable(db, game_id), await outbox.asked(db, game_id)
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
        await timers.replace(db, game_id, after)


def _start(deadline: Timer | None, shown: int | None, now: int) -> int:
    """Choose when a clock starts: now, or a moment earlier if that makes the shown deadline the true one."""
    starts = range(now, now - GRACE - 1, -1)
    return next((start for start in starts if deadline and due_from(deadline, start) == shown), now)
