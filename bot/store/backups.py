"""Back up the database, and keep the folder of automatic backups."""

import asyncio
import filecmp
import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from typing import BinaryIO

import aiosqlite

from bot.store.faults import RESTORE, is_corrupt

# Copy the database while it is in use.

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


# Name the automatic backups beside the database, and decide which of them go. The last good one never does.

_DAMAGED = "-damaged"


@dataclass(frozen=True, order=True)
class Backup:
    """A backup is `damaged` if a running game's position in it cannot be read."""

    day: date
    daily: bool  # and not made before a migration, which comes earlier in its day
    path: Path
    damaged: bool


def folder(database: Path) -> Path:
    return database.resolve().parent / "backups"


def daily_path(database: Path, day: date, *, damaged: bool = False) -> Path:
    return _path(database, day, _DAMAGED if damaged else "")


def _path(database: Path, day: date, note: str) -> Path:
    return folder(database) / f"{database.resolve().stem}-{day}{note}.db"


def _pattern(database: Path) -> str:
    return rf"{re.escape(database.resolve().stem)}-(\d{{4}}-\d\d-\d\d)(-schema\d+(?:-\d+)?|{_DAMAGED})?\.db"


def kept(database: Path) -> list[Backup]:
    """List the automatic backups, the oldest first. Other files in the folder are not ours."""
    found = []
    for file in folder(database).glob("*"):
        if match := re.fullmatch(_pattern(database), file.name):
            with suppress(ValueError):
                note = match[2] or ""
                found.append(Backup(date.fromisoformat(match[1]), "schema" not in note, file, note == _DAMAGED))
    return sorted(found)


async def add_before_migration(database: Path, day: date, schema: int) -> None:
    """Back up under a name that is free. Raises `BackupError`."""
    paths = (_path(database, day, f"-schema{schema}" + (f"-{number}" if number > 1 else "")) for number in count(1))
    earlier: Path | None = None
    while await asyncio.to_thread((out := next(paths)).exists):
        earlier = out
    await copy(database, out)
    if earlier is None:
        return
    if await asyncio.to_thread(filecmp.cmp, earlier, out, shallow=False):
        out.unlink()  # a migration that fails at every restart must not fill the disk


async def last_good(database: Path, today: date | None = None) -> Backup | None:
    """Find the newest backup that is whole. One dated after today, by a wrong clock, counts as the oldest."""
    found = await asyncio.to_thread(kept, database)
    for backup in sorted(found, key=lambda one: (one.day <= (today or one.day), one), reverse=True):
        if not backup.damaged and await _is_whole(backup.path):
            return backup
    return None


async def _is_whole(path: Path) -> bool:
    try:
        async with reading(path, Pace()) as db:
            await check_pages(db)
            return bool(await db.execute_fetchall("SELECT 1 FROM sqlite_master"))
    except sqlite3.Error:
        return False


def clear_leftovers(database: Path) -> None:
    """Delete what a kill has left of unfinished backups."""
    for file in folder(database).glob("*"):
        if re.fullmatch(rf"{_pattern(database)}\.\w+\.part(-journal)?", file.name):
            file.unlink(missing_ok=True)


def expire(database: Path, today: date, days: int, keep: Backup | None) -> None:
    """After a new backup, delete those that are `days` old, but no more than one day's while few are left.

    Age counts, since a backup still holds those who have asked to be forgotten. But a clock can be wrong by years,
    and then they would all look old at once.
    """
    found = [one for one in kept(database) if one != keep]
    left = {one.day for one in found} | {today}
    old = sorted(day for day in left if abs((today - day).days) >= days)
    going = old[: max(1, len(left) - days)]
    _delete([one for one in found if one.day in going])


async def make_room(database: Path, today: date, days: int) -> list[Backup]:
    """On a disk too full for a new backup, delete those that are `days` old, and then the oldest if that is enough."""
    lacking = await asyncio.to_thread(room_lacking, database, folder(database))
    found = await asyncio.to_thread(kept, database)
    if not lacking or len(found) < 2 or not _for_room(found[:-1], today, days, lacking):
        return []
    keep = await last_good(database, today)
    going = _for_room([one for one in found if one != keep], today, days, lacking) if keep else []
    await asyncio.to_thread(_delete, going)
    return going


def _for_room(spare: list[Backup], today: date, days: int, lacking: int) -> list[Backup]:
    old = [one for one in spare if (today - one.day).days >= days]
    for number in range(len(old), len(spare) + 1):
        if sum(one.path.stat().st_size for one in spare[:number]) >= lacking:
            return spare[:number]
    return old


def _delete(going: list[Backup]) -> None:
    for backup in going:
        backup.path.unlink(missing_ok=True)
