"""`allout doctor`: check the settings, the database and the bot's standing with Discord."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeAlias

import aiohttp
import discord
import typer
from PIL import features

from bot.app import build_halves
from bot.chat.connection.permissions import NEEDED, lacking
from bot.games.stored_records import COLUMNS
from bot.settings import BAD_TOKEN, ENV_FILE, Settings, SettingsError, load_settings, unknown_names
from bot.store import backups
from bot.store.health import Health, examine
from bot.store.lock import in_use
from bot.store.migrate import StorageError
from rules.core.phrases import count, quote, series

Level: TypeAlias = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class Finding:
    """A problem keeps the bot from running, and a warning does not."""

    level: Level
    text: str

    def __str__(self) -> str:
        return f"{self.level:8} {self.text}"


# The doctor's questions to Discord. They only read, and open no gateway, so a running bot is not disturbed.

_PATIENCE = 20
_MANY_SERVERS = 2000


async def account_findings(settings: Settings) -> list[Finding]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    try:
        token = settings.usable_token()
        async with asyncio.timeout(_PATIENCE), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            return [*_application(client), *await _servers(client)]
    except SettingsError as error:
        return [Finding("problem", str(error))]
    except discord.LoginFailure:
        return [Finding("problem", BAD_TOKEN)]
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        return [Finding("problem", f"Discord cannot be reached: {str(error) or 'it does not answer'}.")]


def _application(client: discord.Client) -> list[Finding]:
    application = client.application
    assert application is not None
    found = [Finding("ok", f"Discord accepts the token, as that of {client.user}.")]
    if application.interactions_endpoint_url:
        found.append(Finding("problem", "No command reaches the bot: clear Interactions Endpoint URL in the portal."))
    if application.bot_require_code_grant:
        found.append(Finding("warning", "The invite link fails: turn off Requires OAuth2 Code Grant in the portal."))
    return [*found, Finding("ok", f"Its invite link is {discord.utils.oauth_url(application.id, permissions=NEEDED)}")]


async def _servers(client: discord.Client) -> list[Finding]:
    """Discord's list has the bot's permissions in each server, which discord.py's own list leaves out."""
    guilds = list(page := await client.http.get_guilds(200, with_counts=False))
    while len(page) == 200:
        guilds += (page := await client.http.get_guilds(200, after=page[-1]["id"], with_counts=False))
    if not guilds:
        return [Finding("warning", "The bot is in no server yet: open its invite link.")]
    found = []
    for guild in guilds:
        granted = discord.Permissions(int(guild.get("permissions", 0)))
        if not granted.administrator and (missing := lacking(granted, NEEDED)):
            where = f"In {quote(guild['name'])} ({guild['id']})"
            found.append(Finding("warning", f"{where} it lacks {missing}, unless a channel grants that."))
    well = f"It is in {count(len(guilds), 'server')}, and has every permission in {len(guilds) - len(found)}."
    if len(guilds) >= _MANY_SERVERS:
        found.append(Finding("warning", "From 2,500 servers Discord will not let it connect: turn off Public Bot."))
    return [Finding("ok", well), *found]


# The doctor's checks of the database, its disk and its backups.

_MB = 1_000_000
_LEAST_FREE = 100 * _MB


async def storage_findings(database: Path) -> list[Finding]:
    try:
        found = list(_disk(database))
        if (health := await examine(database, build_halves().engines, COLUMNS)) is None:
            return [_not_set_up(database), *found]
        return [*_contents(database, health), *await _backups(database), *privacy(database), *found]
    except StorageError as error:
        return [Finding("problem", str(error)), *(await _backups(database) if backups.kept(database) else ())]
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
    kept, today, found = backups.kept(database), datetime.now(UTC).date(), list[Finding]()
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
    for path in (folder, database, backups.folder(database)):
        if path.exists() and not os.access(path, os.W_OK):
            yield Finding("problem", f"This user cannot write to {path}.")
    free, size = shutil.disk_usage(folder).free, database.stat().st_size if database.exists() else 0
    if free < 2 * size + _LEAST_FREE:
        yield Finding("warning", f"Its disk has only {free // _MB:,} MB free. When it is full, orders are refused.")
    else:
        yield Finding("ok", f"Its disk has {free // _MB:,} MB free.")


async def report() -> bool:
    """Print each finding as it is made. False if there is a problem."""
    well = True
    async for finding in _findings():
        typer.echo(finding)
        well &= finding.level != "problem"
    return well


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield Finding("problem", str(error))
        return
    source = f"the environment and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else "the environment, with no .env"
    yield Finding("ok", f"The settings are read from {source}.")
    for name in unknown_names():
        yield Finding("warning", f"{name} is not a setting, and is ignored. See .env.example.")
    if not features.check_feature("raqm"):
        yield Finding("warning", "Arabic and Hebrew names are drawn backwards on maps: install FriBiDi (libfribidi0).")
    for finding in (*privacy(ENV_FILE), *await storage_findings(settings.database)):
        yield finding
    for finding in await account_findings(settings):
        yield finding
