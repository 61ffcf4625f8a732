"""Examine a database without changing it, whether or not a bot is running on it."""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.store import backups
from bot.store.database import Connection
from bot.store.faults import RESTORE, DamagedError
from bot.store.log import Engines, Packed
from bot.store.migrate import StorageError, cannot_open, check_usable, scripts, value
from rules.core.phrases import series

_MOST_NAMED = 5
_NAMES_ENGINES = 4  # the first schema that does; a backup may be older


@dataclass(frozen=True)
class Column:
    """A column of text that the bot must be able to decode."""

    table: str
    name: str
    read: Callable[[str], object]
    game: str | None = "game_id"  # the column that names the row's game, if it has one


@dataclass(frozen=True)
class Damage:
    """The games in which something stored cannot be read: the position in play, or else an earlier step."""

    unplayable: list[int]
    in_history: list[int]
    records: tuple[str, ...] = ()  # what cannot be read beside the positions, in words

    @property
    def stops_play(self) -> bool:
        return bool(self.unplayable or self.records)

    def problem(self) -> str | None:
        if self.records:
            also = [f"the position in {_games(self.unplayable)}"] if self.unplayable else []
            return f"The database is damaged: {series([*self.records, *also])} cannot be read. {RESTORE}"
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


async def examine(path: Path, engines: Engines, columns: Sequence[Column]) -> Health | None:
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
                due, {row[0]: row[1] for row in games}, [row[0] for row in stalled], await _damage(db, engines, columns)
            )
    except sqlite3.Error as error:
        raise cannot_open(path, error) from error


async def find_damage(path: Path, engines: Engines, columns: Sequence[Column], *, gently: bool = False) -> Damage:
    """Read what SQLite's own check does not look into. Raises `StorageError`."""
    try:
        async with backups.reading(path, pace := backups.Pace() if gently else None) as db:
            return await _damage(db, engines, columns, pace)
    except sqlite3.Error as error:
        raise cannot_open(path, error) from error


async def _damage(
    db: Connection, engines: Engines, columns: Sequence[Column], pace: backups.Pace | None = None
) -> Damage:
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
    records, closed = await _unreadable(db, columns, pace)
    return Damage(unplayable, sorted(closed.union(row[0] for row in rows).difference(unplayable)), records)


async def _unreadable(
    db: Connection, columns: Sequence[Column], pace: backups.Pace | None
) -> tuple[tuple[str, ...], set[int]]:
    """Describe the unreadable values that play needs, and list the closed games that have any."""
    tables = {row[0] for row in await db.execute_fetchall("SELECT name FROM sqlite_master")}  # a backup may be older
    rows = await db.execute_fetchall("SELECT id FROM games WHERE status IN ('over', 'cancelled')")
    closed, found, damaged = {row[0] for row in rows}, [], set[int]()
    for column in (one for one in columns if one.table in tables):
        await db.create_function("reads", 1, partial(_reads, column, pace))
        rows = await db.execute_fetchall(
            f"SELECT DISTINCT {column.game or 0} FROM {column.table} "
            f"WHERE {column.name} NOTNULL AND NOT reads(CAST({column.name} AS BLOB))"
        )
        damaged |= (ids := {row[0] for row in rows})
        if needed := sorted(ids - closed):
            found.append(f"{column.table}.{column.name}" + (f" in {_games(needed)}" if column.game else ""))
    return tuple(found), damaged & closed


def _reads(column: Column, pace: backups.Pace | None, stored: bytes | None) -> bool:
    if pace:
        pace()
    try:
        column.read((stored or b"").decode())
    except (DamagedError, ValueError, KeyError, OSError):
        return False
    return True


def _unpacks(data: bytes) -> bool:
    try:
        zlib.decompress(data)
    except (zlib.error, TypeError):
        return False
    return True
