"""The chores that keep the database safe and small: its daily backup, and deleting the servers that have been left."""

import asyncio
import logging
from collections.abc import Set
from datetime import UTC, datetime

from bot.games.clock.pace import DAY
from bot.games.tables import Tables
from bot.store import backups, erasing, servers

log = logging.getLogger(__name__)

KEPT_DAYS = 30


async def take_roll(tables: Tables, present: Set[int]) -> list[int]:
    """Note the servers that have been left or rejoined, and return those whose time is up."""
    reader, now = tables.database.reader, tables.now()
    left = await servers.departures(reader)
    gone, back = await servers.known(reader) - present - left.keys(), left.keys() & present
    if gone or back:
        async with tables.database.transaction() as db:
            await servers.mark_left(db, gone, now)
            await servers.mark_back(db, back)
    for guild_id in gone:
        log.warning("Server %s: the bot is no longer in it, so its data is deleted in %s days", guild_id, KEPT_DAYS)
    for guild_id in back:
        log.info("Server %s: the bot is back, so its data is kept", guild_id)
    return [one for one, since in left.items() if one not in present and now - since >= KEPT_DAYS * DAY]


async def delete_server(tables: Tables, guild_id: int) -> None:
    async with tables.database.transaction() as db:
        await servers.delete(db, guild_id)
        await erasing.note_residue(db)
    log.info("Server %s: its data is deleted", guild_id)
    await erasing.scrub(tables.database, if_quick=True)


async def back_up(tables: Tables, days: int) -> None:
    """Once for each day in UTC. Old backups go only when there is a new one. Raises `BackupError`."""
    database, today = tables.database.path, datetime.fromtimestamp(tables.now(), UTC).date()
    out = backups.folder(database) / backups.name(database, today)
    if not await asyncio.to_thread(out.exists):
        await backups.copy(database, out, gently=True)
        log.info("The database is backed up to %s", out)
        await asyncio.to_thread(backups.rotate, database, today, days)
        await erasing.scrub(tables.database)
