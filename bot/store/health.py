"""Examine a database without changing it, whether or not a bot is running on it."""

import sqlite3
import zlib
from dataclasses import dataclass
from pathlib import Path

from bot.store import backups
from bot.store.database import Connection
from bot.store.faults import RESTORE, DamagedError
from bot.store.log import Engines, Packed
from bot.store.migrate import StorageError, scripts, value
from bot.store.usable import cannot_open, check_usable
from rules.core.phrases import series

_MOST_NAMED = 5
_NAMES_ENGINES = 4  # the first schema that does; a backup may be older


@dataclass(frozen=True)
class Damage:
    """The games in which something stored cannot be read: the position in play, or else an earlier step."""

    unplayable: list[int]
    in_history: list[int]

    def problem(self) -> str | None:
        mend = "A moderator can mend each with /gm rewind, or you can restore a backup"
        return f"The position is damaged in {_games(self.unplayable)}. {mend}." if self.unplayable else None

    def warning(self) -> str | None:
        effect = "Play goes on, but a rewind, a log or a time-lapse that needs it can fail"
        return f"An earlier step is damaged in {_games(self.in_history)}. {effect}." if self.in_history else None


def _games(ids: list[int]) -> str:
    more = [f"{len(ids) - _MOST_NAMED} more"] if len(ids) > _MOST_NAMED else []
    return f"{'game' if len(ids) == 1 else 'games'} {series([*ids[:_MOST_NAMED], *more])}"


@dataclass(frozen=True)
class Health:
    """What a check found. `games` counts by status, and `stalled` are the open games whose posts are refused."""

    migrations_due: int
    games: dict[str, int]
    stalled: list[int]
    damage: Damage


async def examine(path: Path, engines: Engines) -> Health | None:
    """Check all of the file, or return None if it is not set up. Raises `StorageError` if it is unusable."""
    if not await check_usable(path):
        return None
    try:
        async with backups.reading(path) as db:
            await backups.check_pages(db)
            for table, _, parent, _ in await db.execute_fetchall("PRAGMA foreign_key_check"):
                cause = f"a row of {table} refers to one of {parent} that is missing"
                raise StorageError(f"The database {path} is damaged: {cause}. {RESTORE}")
            games = await db.execute_fetchall("SELECT status, count(*) FROM games GROUP BY status")
            stalled = await db.execute_fetchall("SELECT id FROM games WHERE stalled AND status IN ('lobby', 'running')")
            due = len(scripts()) - await value(db, "PRAGMA user_version")
            return Health(
                due, {row[0]: row[1] for row in games}, [row[0] for row in stalled], await _damage(db, engines)
            )
    except sqlite3.Error as error:
        raise cannot_open(path, error) from error


async def find_damage(path: Path, engines: Engines, *, gently: bool = False) -> Damage:
    """Read what SQLite's own check does not look into. Raises `StorageError`."""
    try:
        async with backups.reading(path, pace := backups.Pace() if gently else None) as db:
            return await _damage(db, engines, pace)
    except sqlite3.Error as error:
        raise cannot_open(path, error) from error


async def _damage(db: Connection, engines: Engines, pace: backups.Pace | None = None) -> Damage:
    """Load each position in play, and test only the checksum of the far more earlier ones."""

    def loads(game_id: int, step: int, engine: str, version: int, data: bytes) -> bool:
        if pace:
            pace()
        try:
            Packed(game_id, step, engine, version, data).load(engines)
        except DamagedError:
            return False
        return True

    engine = "engine" if await value(db, "PRAGMA user_version") >= _NAMES_ENGINES else "'war'"
    await db.create_function("loads", 5, loads)
    await db.create_function("unpacks", 1, _unpacks)
    rows = await db.execute_fetchall(
        "SELECT id FROM games WHERE status = 'running' AND NOT EXISTS ("
        "SELECT 1 FROM snapshots WHERE game_id = games.id "
        "AND step = (SELECT max(number) FROM steps WHERE game_id = games.id) "
        f"AND loads(game_id, step, {engine}, format, CAST(state AS BLOB))) ORDER BY id"
    )
    unplayable = [row[0] for row in rows]
    rows = await db.execute_fetchall(
        "SELECT game_id FROM snapshots WHERE NOT unpacks(CAST(state AS BLOB)) "
        "UNION SELECT game_id FROM steps WHERE NOT json_valid(events) ORDER BY 1"
    )
    return Damage(unplayable, [row[0] for row in rows if row[0] not in unplayable])


def _unpacks(data: bytes) -> bool:
    try:
        zlib.decompress(data)
    except (zlib.error, TypeError):
        return False
    return True
