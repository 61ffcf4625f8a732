"""The numbered migrations. SQLite's `user_version` is the number of the last one applied."""

import asyncio
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.store import backups

APPLICATION_ID = int.from_bytes(b"AOWr")


class StorageError(Exception):
    """The database cannot be used. The message is one sentence for whoever hosts the bot."""


def scripts() -> list[str]:
    """The migrations, of which the first is number 1."""
    found = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    if [int(file.name.partition("_")[0]) for file in found] != list(range(1, len(found) + 1)):
        raise StorageError("This installation is damaged: its migrations are not numbered 1, 2, 3 and so on.")
    return [file.read_text(encoding="utf-8") for file in found]


async def check_version(path: Path) -> None:
    """Refuse a file from a newer release or another program. It is opened read-only, so it stays untouched."""
    if not await asyncio.to_thread(path.exists):
        return
    async with backups.read_only(path) as db:
        version, owner = await _value(db, "PRAGMA user_version"), await _value(db, "PRAGMA application_id")
        tables = await _value(db, "SELECT count(*) FROM sqlite_master")
    if version > (known := len(scripts())):
        raise StorageError(
            f"The database {path} is from a newer release (schema {version}, and this one knows {known}), "
            "so it was left untouched: upgrade the bot."
        )
    if tables and owner != APPLICATION_ID:
        raise StorageError(f"The database {path} belongs to another program: set ALLOUT_DATABASE to another path.")


async def migrate(db: aiosqlite.Connection) -> None:
    """Apply each migration that is due, in a transaction of its own. Without a backup first, none is applied."""
    version = await _value(db, "PRAGMA user_version")
    if 0 < version < len(scripts()):
        await _back_up(db, version)
    for number, script in enumerate(scripts()[version:], start=version + 1):
        stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
        await db.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamp} COMMIT;")


async def _back_up(db: aiosqlite.Connection, version: int) -> None:
    ((file,),) = await db.execute_fetchall("SELECT file FROM pragma_database_list WHERE name = 'main'")
    path = Path(file)
    try:
        await backups.copy(path, backups.folder(path) / backups.name(path, datetime.now(UTC).date(), version))
    except backups.BackupError as error:
        raise StorageError(f"The upgrade needs a backup first, so nothing was changed. {error}") from error


async def _value(db: aiosqlite.Connection, query: str) -> int:
    ((value,),) = await db.execute_fetchall(query)
    return int(value)
