"""Giving back the time in which the bot was down."""

import asyncio

from bot.games.clock.schedule import Schedule
from bot.store import timers
from bot.store.database import Connection

HEARTBEAT = 30
DOWN_AFTER = 90
"""A gap of so many seconds between heartbeats is downtime: a stop, a lost connection or a sleeping machine."""


async def is_due(db: Connection, now: int) -> bool:
    seen = await timers.last_up(db)
    return seen is None or now - seen >= HEARTBEAT


async def beat(db: Connection, now: int, down_after: int = DOWN_AFTER) -> None:
    """Within a transaction: note that the bot is up, and move every deadline by the running time that it missed."""
    seen = await timers.last_up(db)
    if seen is not None and now - seen > down_after:
        await timers.move(db, await asyncio.to_thread(_given_back, await timers.on_clocks(db), seen, now))
    await timers.mark_up(db, now)


def _given_back(due: dict[tuple[int, str, str], timers.Timer], seen: int, now: int) -> dict[tuple[int, str, str], int]:
    schedules = {key: Schedule.model_validate_json(timer.schedule or "{}") for key, timer in due.items()}
    return {key: schedules[key].after(now, schedules[key].between(seen, timer.due_at)) for key, timer in due.items()}
