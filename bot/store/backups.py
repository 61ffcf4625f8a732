"""Copies of the database, made while it is in use, and the folder of those that are made automatically."""

import asyncio
import os
import re
import shutil
import sqlite3
import tempfile
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import BinaryIO

import aiosqlite

_SPARE_BYTES = 10_000_000  # left free, so that a backup never takes the room that the next order needs
_WORK_SECONDS, _REST_SECONDS, _STEPS_A_CALL = 0.02, 0.08, 2000


class BackupError(Exception):
    """No copy was made. The message is one sentence for whoever hosts the bot."""


def read_only(database: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)


class _Pace:
    """Called by SQLite as it works: writes out what is copied so far, and leaves the disk and the CPU to orders."""

    def __init__(self, copy: BinaryIO) -> None:
        self._copy, self._rested_at = copy, time.monotonic()

    def __call__(self) -> None:
        if time.monotonic() - self._rested_at >= _WORK_SECONDS:
            os.fsync(self._copy.fileno())
            time.sleep(_REST_SECONDS)
            self._rested_at = time.monotonic()


async def copy(database: Path, out: Path, *, gently: bool = False) -> None:
    """One moment's state, without the bytes of deleted rows. `out` appears only once it is checked and on disk."""
    try:
        part = await asyncio.to_thread(_prepare, database, out)
        try:
            with await asyncio.to_thread(part.open, "rb+") as file:
                pace = _Pace(file) if gently else None
                await _run(database, pace, "VACUUM INTO ?", str(part))
                if (verdict := await _run(part, pace, "PRAGMA quick_check(1)")) != "ok":
                    raise BackupError(f"The copy of {database} is damaged, and was thrown away: {verdict}.")
            await asyncio.to_thread(_publish, part, out)
        finally:
            part.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BackupError(f"The database {database} cannot be copied to {out}: {reason}.") from error


def _prepare(database: Path, out: Path) -> Path:
    out.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if shutil.disk_usage(out.parent).free < database.stat().st_size + _SPARE_BYTES:
        raise BackupError(f"The disk of {out.parent} has no room for a copy of the database: free some space.")
    handle, name = tempfile.mkstemp(prefix=f"{out.name}.", suffix=".part", dir=out.parent)  # for its owner alone
    os.close(handle)
    return Path(name)


async def _run(path: Path, pace: _Pace | None, sql: str, *values: str) -> str | None:
    async with read_only(path) as db:
        if pace:
            await db.set_progress_handler(pace, _STEPS_A_CALL)
        try:
            return next((str(row[0]) for row in await db.execute_fetchall(sql, values)), None)
        except asyncio.CancelledError:
            await db.interrupt()  # or a large copy would hold up the bot's exit
            raise


def _publish(part: Path, out: Path) -> None:
    with part.open("rb+") as file:
        os.fsync(file.fileno())
    part.replace(out)


def folder(database: Path) -> Path:
    return database.resolve().parent / "backups"


def name(database: Path, day: date, schema: int | None = None) -> str:
    """Of that day's backup, or of the one made before a migration from that schema."""
    return f"{database.resolve().stem}-{day}{'' if schema is None else f'-schema{schema}'}.db"


def kept(database: Path) -> dict[Path, date]:
    """The automatic backups with their days, and what a kill has left of any. Other files there are not ours."""
    stem = re.escape(database.resolve().stem)
    ours = re.compile(rf"{stem}-(\d{{4}}-\d\d-\d\d)(-schema\d+)?\.db(\.\w+\.part(-journal)?)?")
    found = {}
    for file in folder(database).glob("*"):
        if match := ours.fullmatch(file.name):
            with suppress(ValueError):
                found[file] = date.fromisoformat(match[1])
    return found


def rotate(database: Path, today: date, days: int) -> None:
    """By age and not by number, since a backup still holds those who have asked to be forgotten."""
    for file, day in kept(database).items():
        if (today - day).days >= days or file.suffix != ".db":
            file.unlink(missing_ok=True)
