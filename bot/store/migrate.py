"""Check that the bot may run on a database, and bring its schema up to date."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.store import backups
from bot.store.faults import RESTORE, is_corrupt

# Apply the numbered migrations. SQLite's `user_version` is the number of the last one applied.

APPLICATION_ID = int.from_bytes(b"AOWr")


class StorageError(Exception):
    """The database cannot be used. The message is one sentence for whoever hosts the bot."""


def scripts() -> list[str]:
    """Read the migrations, of which the first is number 1."""
    found = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    if [int(file.name.partition("_")[0]) for file in found] != list(range(1, len(found) + 1)):
        raise StorageError("This installation is damaged: its migrations are not numbered 1, 2, 3 and so on.")
    return [file.read_text(encoding="utf-8") for file in found]


async def migrate(db: aiosqlite.Connection) -> None:
    """Apply each migration that is due, in a transaction of its own. Without a backup first, none is applied."""
    version = await value(db, "PRAGMA user_version")
    if 0 < version < len(scripts()):
        await _back_up(db, version)
    for number, script in enumerate(scripts()[version:], start=version + 1):
        stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
        await db.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamp} COMMIT;")


async def _back_up(db: aiosqlite.Connection, version: int) -> None:
    ((file,),) = await db.execute_fetchall("SELECT file FROM pragma_database_list WHERE name = 'main'")
    path = Path(file)
    try:
        await backups.add_before_migration(path, datetime.now(UTC).date(), version)
    except backups.BackupError as error:
        raise StorageError(f"The upgrade needs a backup first, so nothing was changed. {error}") from error


async def value(db: aiosqlite.Connection, query: str) -> int:
    ((found,),) = await db.execute_fetchall(query)
    return int(found)


# Refuse a database that the bot must not run on. The file is opened read-only, so it stays untouched.

OLDEST_SQLITE = (3, 30)
"""Use no SQL that is newer: tests/bot/store/test_last_good_backup.py looks for the common kinds."""
_CHECKED_AT_START = 50_000_000  # bytes; a larger file would delay the start, and is left to the daily backup


async def check_usable(path: Path) -> bool:
    """Say whether the database has been set up, or raise `StorageError` if it must not be used."""
    _check_sqlite()
    try:
        size, log_size = await asyncio.to_thread(_sizes, path)
        if size <= 1 and log_size:  # SQLite takes such a file for a new one, and would delete the log
            raise StorageError(f"The database {path} is empty or missing, yet {path}-wal is left. {RESTORE}")
        if size and await _check_contents(path, size):
            return True
        await _check_nothing_is_lost(path)
    except (sqlite3.Error, OSError) as error:
        raise cannot_open(path, error) from error
    return False


def cannot_open(path: Path, error: Exception) -> StorageError:
    if is_corrupt(error):
        return StorageError(f"The database {path} is damaged: {error}. {RESTORE}")
    return StorageError(f"The database {path} cannot be opened: {error}.")


def _check_sqlite() -> None:
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(":memory:")) as db:
        if sqlite3.sqlite_version_info >= OLDEST_SQLITE and db.execute("SELECT json_valid('1')").fetchall():
            return
    raise StorageError(
        f"The bot needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer with its JSON functions, and this Python "
        f"has {sqlite3.sqlite_version}: use a Python from `uv python install`, which brings its own."
    )


def _sizes(path: Path) -> list[int]:
    return [file.stat().st_size if file.exists() else 0 for file in (path, Path(f"{path.resolve()}-wal"))]


async def _check_contents(path: Path, size: int) -> bool:
    async with backups.reading(path) as db:
        version, owner = await value(db, "PRAGMA user_version"), await value(db, "PRAGMA application_id")
        transactions = await value(db, "SELECT count(*) FROM sqlite_master")
        if version > (known := len(scripts())):
            raise StorageError(
                f"The database {path} is from a newer release (schema {version}, and this one knows {known}), "
                "so it was left untouched: upgrade the bot."
            )
        if transactions and owner != APPLICATION_ID:
            raise StorageError(f"The database {path} belongs to another program: set ALLOUT_DATABASE to another path.")
        if size <= _CHECKED_AT_START:
            await backups.check_pages(db)
    return bool(transactions)


async def _check_nothing_is_lost(path: Path) -> None:
    """Refuse to start afresh beside the backups of real games, which empty ones would replace."""
    for backup in reversed(await asyncio.to_thread(backups.kept, path)):
        with suppress(sqlite3.Error):
            async with backups.reading(backup.path) as db:
                games = await value(db, "SELECT count(*) FROM games")
            if games:
                raise StorageError(
                    f"The database {path} is empty or missing, but its backup {backup.path} holds games. {RESTORE} "
                    "To start afresh instead, move the backups to another folder."
                )
