"""Apply the numbered migrations. SQLite's `user_version` is the number of the last one applied."""

from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.store import backup_folder, backups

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
        await backup_folder.add_before_migration(path, datetime.now(UTC).date(), version)
    except backups.BackupError as error:
        raise StorageError(f"The upgrade needs a backup first, so nothing was changed. {error}") from error


async def value(db: aiosqlite.Connection, query: str) -> int:
    ((found,),) = await db.execute_fetchall(query)
    return int(found)
