"""Store the timers, and what holds them: the bot's downtime and closed places."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from bot.store.database import Connection
from rules.core.factions import Faction


class Alarm(StrEnum):
    """What a timer is for."""

    REMINDER = "reminder"
    DEADLINE = "deadline"
    MORNING = "morning"  # a ping that was held
    PLAN = "plan"
    COMPUTER = "computer"
    NEGOTIATE = "negotiate"  # the computer's answer to offers and votes, kept under the first seat
    UNDO = "undo"  # the end of the time for a free undo, kept under a seat whose own clock may stand
    RESUME = "resume"  # the end of a pause, kept under the first seat
    PACE_VOTE = "pace_vote"  # the end of a vote on the pace, kept under the seat that opened it


ON_CLOCK = (Alarm.REMINDER, Alarm.DEADLINE, Alarm.PLAN, Alarm.COMPUTER, Alarm.UNDO, Alarm.PACE_VOTE)
"""The timers that stand still with a seat's clock. The others are for a time of day."""

_ORDER_BYTES = 2**18  # more than any order's transaction writes


@dataclass(frozen=True)
class Timer:
    """A moment at which something falls due. A held timer never does, and is moved on when it is released."""

    due_at: int
    schedule: str | None = None  # as JSON, the hours in which its clock stands
    held_at: int | None = None

    def is_due(self, now: int) -> bool:
        return self.held_at is None and self.due_at <= now


Timers: TypeAlias = dict[tuple[Faction, Alarm], Timer]
TimerKey: TypeAlias = tuple[int, str, str]  # game, faction and kind


async def of_game(db: Connection, game_id: int) -> Timers:
    rows = await db.execute_fetchall(
        "SELECT faction, kind, due_at, schedule, held_at FROM timers WHERE game_id = ?", (game_id,)
    )
    return {(Faction(faction), Alarm(kind)): Timer(*timer) for faction, kind, *timer in rows}


async def replace(db: Connection, game_id: int, timers: Timers) -> None:
    await db.execute_fetchall("DELETE FROM timers WHERE game_id = ?", (game_id,))
    await put(db, game_id, timers)


async def put(db: Connection, game_id: int, timers: Timers) -> None:
    """Store these timers, and leave the game's others as they are."""
    rows = [(game_id, *key, timer.due_at, timer.schedule, timer.held_at) for key, timer in timers.items()]
    await db.executemany("INSERT OR REPLACE INTO timers VALUES (?, ?, ?, ?, ?, ?)", rows)


async def games_due(db: Connection, now: int) -> list[int]:
    rows = await db.execute_fetchall(
        "SELECT game_id FROM timers WHERE due_at <= ? AND held_at IS NULL ORDER BY due_at", (now,)
    )
    return list(dict.fromkeys(row[0] for row in rows))


async def games_timed(db: Connection, guild_id: int) -> list[int]:
    """List a server's running games in which something will fall due."""
    rows = await db.execute_fetchall(
        "SELECT DISTINCT id FROM games JOIN timers ON game_id = id WHERE guild_id = ? AND status = 'running'",
        (guild_id,),
    )
    return [row[0] for row in rows]


async def on_clocks(db: Connection) -> dict[TimerKey, Timer]:
    """List every game's timers that are running on a seat's clock, by game, faction and kind."""
    rows = await db.execute_fetchall(
        "SELECT game_id, faction, kind, due_at, schedule FROM timers "
        "WHERE held_at IS NULL AND kind IN (?, ?, ?, ?, ?, ?)",
        ON_CLOCK,
    )
    return {(game_id, faction, kind): Timer(due_at, schedule) for game_id, faction, kind, due_at, schedule in rows}


async def move(db: Connection, due: Mapping[TimerKey, int]) -> None:
    rows = [(due_at, *key) for key, due_at in due.items()]
    await db.executemany("UPDATE timers SET due_at = ? WHERE game_id = ? AND faction = ? AND kind = ?", rows)


async def last_up(db: Connection) -> int | None:
    return next((int(row[0]) for row in await db.execute_fetchall("SELECT seen_at FROM uptime")), None)


async def mark_up(db: Connection, now: int) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO uptime VALUES (1, ?)", (now,))


async def probe_room(db: Connection) -> None:
    """Write as much as an order would and keep none of it, so that the transaction fails if an order's would."""
    await db.execute_fetchall("INSERT INTO write_probe VALUES (zeroblob(?))", (_ORDER_BYTES,))
    await db.execute_fetchall("DELETE FROM write_probe")


# Store the threads and servers in which nobody can play just now. A place's id is a channel's or a server's.


async def is_unreachable(db: Connection, game_id: int) -> bool:
    """Say whether the game's channel refuses its posts, or its channel or server is closed."""
    rows = await db.execute_fetchall(
        "SELECT 1 FROM games WHERE id = ? AND (stalled OR EXISTS ("
        "SELECT 1 FROM closed_places WHERE game_id = games.id AND place_id IN (guild_id, channel_id)))",
        (game_id,),
    )
    return bool(rows)


async def games_running_in(db: Connection, place_id: int) -> list[int]:
    rows = await db.execute_fetchall(
        "SELECT id FROM games WHERE (guild_id = :id OR channel_id = :id) AND status = 'running'", {"id": place_id}
    )
    return [row[0] for row in rows]


async def games_held_by(db: Connection, place_id: int) -> list[int]:
    """List the games for which the place is marked as closed."""
    rows = await db.execute_fetchall("SELECT game_id FROM closed_places WHERE place_id = ?", (place_id,))
    return [row[0] for row in rows]


async def closed_in_server(db: Connection, guild_id: int) -> set[int]:
    rows = await db.execute_fetchall(
        "SELECT place_id FROM closed_places CROSS JOIN games ON id = game_id "
        "WHERE guild_id = ? AND place_id IN (guild_id, channel_id) AND status = 'running'",
        (guild_id,),
    )
    return {row[0] for row in rows}


async def mark_closed(db: Connection, place_id: int, game_id: int, *, closed: bool) -> None:
    await db.execute_fetchall(
        "INSERT OR IGNORE INTO closed_places VALUES (?, ?)"
        if closed
        else "DELETE FROM closed_places WHERE place_id = ? AND game_id = ?",
        (place_id, game_id),
    )
