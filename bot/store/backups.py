"""Copy the database while it is in use."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import aiosqlite

from bot.store.faults import RESTORE, is_corrupt

_SPARE_BYTES = 10_000_000  # left free, so that a backup never takes the room that the next order needs
_WORK_SECONDS, _REST_SECONDS, _STEPS_A_CALL = 0.02, 0.08, 2000


class BackupError(Exception):
    """No copy was made. The message is one sentence for whoever hosts the bot."""


def read_only(database: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)


class Pace:
    """Slows a copy down to leave the disk and the CPU to orders, and writes it out. SQLite calls it as it works."""

    def __init__(self, copy: BinaryIO | None = None) -> None:
        self._copy, self._rested_at = copy, time.monotonic()

    def __call__(self) -> None:
        if time.monotonic() - self._rested_at >= _WORK_SECONDS:
            if self._copy:
                os.fsync(self._copy.fileno())
            time.sleep(_REST_SECONDS)
            self._rested_at = time.monotonic()


@asynccontextmanager
async def reading(database: Path, pace: Pace | None = None) -> AsyncIterator[aiosqlite.Connection]:
    """Open the file read-only, for long work that ends at once if it is cancelled."""
    async with read_only(database) as db:
        if pace:
            await db.set_progress_handler(pace, _STEPS_A_CALL)
        try:
            yield db
        except asyncio.CancelledError:
            await db.interrupt()  # or a large copy would hold up the bot's exit
            raise


async def check_pages(db: aiosqlite.Connection) -> None:
    """Raise SQLite's error for a corrupt file unless every table and index is whole."""
    ((verdict,),) = await db.execute_fetchall("PRAGMA integrity_check(1)")
    if verdict != "ok":
        error = sqlite3.DatabaseError(" ".join(verdict.replace("*** in database main ***", "").split()))
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


async def copy(database: Path, out: Path, *, gently: bool = False) -> None:
    """Copy one moment's state, without the bytes of deleted rows. `out` appears only once it is checked and on disk."""
    try:
        part = await asyncio.to_thread(_prepare, database, out)
        try:
            with await asyncio.to_thread(part.open, "rb+") as file:
                pace = Pace(file) if gently else None
                async with reading(database, pace) as db:
                    await db.execute_fetchall("VACUUM INTO ?", (str(part),))
                async with reading(part, pace) as db:
                    await check_pages(db)
            await asyncio.to_thread(_publish, part, out)
        finally:
            part.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        if is_corrupt(error):
            raise BackupError(f"The database {database} is damaged, so no copy was kept: {error}. {RESTORE}") from error
        reason = error.strerror if isinstance(error, OSError) else error
        raise BackupError(f"The database {database} cannot be copied to {out}: {reason}.") from error


def room_lacking(database: Path, folder: Path) -> int:
    """Count the bytes that must be freed before a copy fits into the folder, which is made if it is missing."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return max(0, database.stat().st_size + _SPARE_BYTES - shutil.disk_usage(folder).free)


def _prepare(database: Path, out: Path) -> Path:
    if room_lacking(database, out.parent):
        raise BackupError(f"The disk of {out.parent} has no room for a copy of the database: free some space.")
    handle, name = tempfile.mkstemp(prefix=f"{out.name}.", suffix=".part", dir=out.parent)  # for its owner alone
    os.close(handle)
    return Path(name)


def _publish(part: Path, out: Path) -> None:
    with part.open("rb+") as file:
        os.fsync(file.fileno())
    part.replace(out)
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(out.parent, os.O_RDONLY)
        try:
            os.fsync(handle)  # so that a power cut cannot keep the deletion of older backups and lose this name
        finally:
            os.close(handle)
