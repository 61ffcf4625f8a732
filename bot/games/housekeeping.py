"""The regular chores: the daily backup, deleting servers that the bot has left, and sending held posts."""

import asyncio
import logging
from collections.abc import Set
from datetime import UTC, date, datetime
from pathlib import Path

from bot.games.clock.pace import DAY
from bot.games.lobby.setup import awaited, free_factions
from bot.games.session.transactions import GameTransactions
from bot.games.stored_records import COLUMNS
from bot.store import backups, erasing, games, health, outbox, servers
from bot.store.games import Game, Status
from bot.store.log import Engines
from bot.store.migrate import StorageError, check_usable
from bot.store.outbox import HeldPost, Kind

log = logging.getLogger(__name__)

KEPT_DAYS = 30


class Housekeeping:
    """The chores, which the chat runs every few minutes."""

    def __init__(self, transactions: GameTransactions, backup_days: int) -> None:
        self._transactions = transactions
        self._backup_days = backup_days

    async def take_roll(self, present: Set[int]) -> list[int]:
        """Note the servers that have been left or rejoined, and return those whose time is up."""
        reader, now = self._transactions.database.reader, self._transactions.now()
        left = await servers.departures(reader)
        gone, back = await servers.known(reader) - present - left.keys(), left.keys() & present
        if gone or back:
            async with self._transactions.database.transaction() as db:
                await servers.mark_left(db, gone, now)
                await servers.mark_back(db, back)
        for guild_id in gone:
            log.warning("Server %s: the bot is no longer in it, so its data is deleted in %s days", guild_id, KEPT_DAYS)
        for guild_id in back:
            log.info("Server %s: the bot is back, so its data is kept", guild_id)
        return [one for one, since in left.items() if one not in present and now - since >= KEPT_DAYS * DAY]

    async def delete_server(self, guild_id: int) -> None:
        async with self._transactions.database.transaction() as db:
            await servers.delete(db, guild_id)
            await erasing.note_residue(db)
        log.info("Server %s: its data is deleted", guild_id)
        await erasing.scrub(self._transactions.database, if_quick=True)

    async def back_up(self) -> None:
        """Make the backup of this day in UTC, unless there is one. A failure is logged in one sentence."""
        database, today = self._transactions.database.path, datetime.fromtimestamp(self._transactions.now(), UTC).date()
        if any(one.daily and one.day == today for one in await asyncio.to_thread(backups.kept, database)):
            return
        try:
            await _make_backup(database, self._transactions.halves.engines, today, self._backup_days)
        except (backups.BackupError, StorageError) as error:
            log.error("The daily backup failed, and will be tried again. %s", error)
        else:
            await erasing.scrub(self._transactions.database)

    async def release_held(self) -> None:
        """Send the held posts whose time has come and that are still true, and forget whom the sent ones addressed."""
        reader, now = self._transactions.database.reader, self._transactions.now()
        if not (await outbox.held_posts_due(reader, now) or await outbox.has_spent_addressees(reader)):
            return
        async with self._transactions.database.transaction() as db:
            for held in (due := await outbox.held_posts_due(db, now)):
                await outbox.release_held(db, held)
                if (game := await games.by_id(db, held.game_id)) and _still_true(held, game):
                    await outbox.add(db, game.id, [held.post])
            await outbox.delete_spent_addressees(db)
        for held in due:
            self._transactions.on_change(held.game_id)


async def _make_backup(database: Path, engines: Engines, today: date, days: int) -> None:
    if not await check_usable(database):
        raise StorageError(f"The database {database} has been emptied or deleted.")
    await asyncio.to_thread(backups.clear_leftovers, database)
    for backup in await backups.make_room(database, today, days):
        log.warning("The disk is nearly full, so the backup %s is deleted", backup.path)
    damage = await health.find_damage(database, engines, COLUMNS, gently=True)
    out = backups.daily_path(database, today, damaged=damage.stops_play)
    await backups.copy(database, out, gently=True)
    log.info("The database is backed up to %s", out)
    keep = await backups.last_good(database, today) if damage.stops_play else None
    if problem := damage.problem():
        log.error("%s %s", problem, f"The last good one, {keep.path}, is kept." if keep else "There is no good one.")
    if warning := damage.warning():
        log.warning("%s", warning)
    await asyncio.to_thread(backups.expire, database, today, days, keep)


def _still_true(held: HeldPost, game: Game) -> bool:
    match held.post.kind:
        case Kind.UNSEATED:
            return game.seat_of(held.user_id) is not held.post.faction
        case Kind.LOBBY_FULL:
            return game.status is Status.LOBBY and not free_factions(game)
        case Kind.BALLOT | Kind.BALLOT_REMINDER:
            return game.seat_of(held.user_id) in awaited(game)
        case Kind.NEW_HOST | Kind.HOST_NEEDED | Kind.AIRSHIPS_CHANGED | Kind.EXPIRING:
            return game.status is Status.LOBBY
    return True
