"""The doctor's checks of the database, its disk and its backups."""

import os
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from bot.app import build_halves
from bot.cli.doctor.findings import Finding, Level
from bot.games.stored_records import COLUMNS
from bot.store import backup_folder
from bot.store.health import Health, examine
from bot.store.lock import in_use
from bot.store.migrate import StorageError
from rules.core.phrases import count, series

_MB = 1_000_000
_LEAST_FREE = 100 * _MB


async def findings(database: Path) -> list[Finding]:
    try:
        found = list(_disk(database))
        if (health := await examine(database, build_halves().engines, COLUMNS)) is None:
            return [_not_set_up(database), *found]
        return [*_contents(database, health), *await _backups(database), *privacy(database), *found]
    except StorageError as error:
        return [Finding("problem", str(error)), *(await _backups(database) if backup_folder.kept(database) else ())]
    except OSError as error:
        return [Finding("problem", f"The database {database} cannot be examined: {error}.")]


def privacy(file: Path) -> Iterator[Finding]:
    if os.name == "posix" and file.is_file() and file.stat().st_mode & 0o007:
        yield Finding("warning", f"Other users of this machine have access to {file}: run chmod 600 on it.")


def _not_set_up(database: Path) -> Finding:
    if database.exists():
        return Finding("warning", f"The database {database} is empty. If it ever held games, restore a backup.")
    return Finding("ok", f"There is no database yet: the first start creates {database}.")


def _contents(database: Path, health: Health) -> Iterator[Finding]:
    lobbies, running, over = (health.games.get(status, 0) for status in ("lobby", "running", "over"))
    problem, warning = health.damage.problem(), health.damage.warning()
    verdict = "opens" if problem or warning else "is sound"
    yield Finding("ok", f"The database {database} {verdict}. Games: {lobbies} in the lobby, {running} on, {over} over.")
    if problem:
        yield Finding("problem", problem)
    if warning:
        yield Finding("warning", warning)
    yield Finding("ok", "A bot is running on it." if in_use(database) else "No bot is running on it.")
    if health.migrations_due:
        yield Finding("ok", f"The next start backs it up and applies {count(health.migrations_due, 'migration')}.")
    if stalled := health.stalled:
        which = f"{count(len(stalled), 'game')}, such as {series(stalled[:5])}"
        yield Finding("warning", f"The bot may not post in the channels of {which}. Their clocks stand.")


async def _backups(database: Path) -> list[Finding]:
    """Examine them from the newest back, as far as the first that could be restored."""
    kept, today, found = backup_folder.kept(database), datetime.now(UTC).date(), list[Finding]()
    if not kept:
        return [
            Finding("warning", "There is no automatic backup yet. The first is made a minute after the bot starts.")
        ]
    if kept[-1].day > today:
        found.append(Finding("warning", f"The backup {kept[-1].path} is dated in the future: check the clock."))
    for backup in sorted(kept, key=lambda one: (one.day <= today, one), reverse=True):
        if await _can_be_restored(backup.path):
            level: Level = "ok" if (today - backup.day).days <= 1 else "warning"
            return [*found, Finding(level, f"The newest good backup is from {backup.day}: {backup.path}.")]
        found.append(Finding("warning", f"The backup {backup.path} is damaged or empty."))
    return [*found, Finding("warning", "There is no good backup.")]


async def _can_be_restored(backup: Path) -> bool:
    try:
        health = await examine(backup, build_halves().engines, COLUMNS)
    except StorageError:
        return False
    return health is not None and not health.damage.stops_play


def _disk(database: Path) -> Iterator[Finding]:
    folder = next(one for one in database.resolve().parents if one.exists())
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder")
    for path in (folder, database, backup_folder.folder(database)):
        if path.exists() and not os.access(path, os.W_OK):
            yield Finding("problem", f"This user cannot write to {path}.")
    free, size = shutil.disk_usage(folder).free, database.stat().st_size if database.exists() else 0
    if free < 2 * size + _LEAST_FREE:
        yield Finding("warning", f"Its disk has only {free // _MB:,} MB free. When it is full, orders are refused.")
    else:
        yield Finding("ok", f"Its disk has {free // _MB:,} MB free.")
