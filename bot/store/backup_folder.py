"""Name the automatic backups beside the database, and decide which of them go. The last good one never does."""

import asyncio
import filecmp
import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from bot.store import backups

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
    await backups.copy(database, out)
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
        async with backups.reading(path, backups.Pace()) as db:
            await backups.check_pages(db)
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
    lacking = await asyncio.to_thread(backups.room_lacking, database, folder(database))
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
