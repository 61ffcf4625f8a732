"""Examining a database without changing it, whether or not a bot is running on it."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from bot.store import backups
from bot.store.database import Connection
from bot.store.migrate import StorageError, check_version, scripts


@dataclass(frozen=True)
class Health:
    """`games` counts by status, and `stalled` are the open games whose channel refuses their posts."""

    migrations_due: int
    games: dict[str, int]
    stalled: list[int]


async def check_ours(path: Path) -> None:
    """Raises `StorageError` unless this release could open the file."""
    try:
        await check_version(path)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"The database {path} cannot be opened: {error}.") from error


async def examine(path: Path) -> Health:
    """Raises `StorageError` for a file that is damaged or not ours."""
    await check_ours(path)
    try:
        async with backups.read_only(path) as db:
            return await _health(db)
    except sqlite3.Error as error:
        raise StorageError(f"The database {path} is damaged: {error}. Restore a backup.") from error


async def _health(db: Connection) -> Health:
    ((verdict,),) = await db.execute_fetchall("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
    if orphans := list(await db.execute_fetchall("PRAGMA foreign_key_check")):
        raise sqlite3.DatabaseError(f"a row of {orphans[0][0]} refers to one of {orphans[0][2]} that is missing")
    ((version,),) = await db.execute_fetchall("PRAGMA user_version")
    if not version:
        return Health(0, {}, [])  # an empty file is set up like a missing one
    games = await db.execute_fetchall("SELECT status, count(*) FROM games GROUP BY status")
    stalled = await db.execute_fetchall("SELECT id FROM games WHERE stalled AND status IN ('lobby', 'running')")
    return Health(len(scripts()) - version, {row[0]: row[1] for row in games}, [row[0] for row in stalled])
