"""Stop the clocks in a thread that is locked or a server that is unavailable, and start them when it opens."""

import asyncio

from bot.games.clock.holds import update_holds
from bot.games.play.timekeeper import log
from bot.games.session.transactions import GameTransactions
from bot.store import timers
from bot.store.faults import UnavailableError

_CLOSURE_RETRY_SECONDS = 10


class Closures:
    """Record which places are closed. Discord says so once only, so each change is stored in order, however late."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions
        self._in_order = asyncio.Lock()

    async def mark(self, place_id: int, *, closed: bool) -> None:
        """Mark a thread or a server as closed or open, for each game that is running in it."""
        async with self._in_order:
            while True:
                try:
                    return await self._store(place_id, closed=closed)
                except UnavailableError as error:
                    log.warning("A closed or reopened place is noted again in %s s: %s", _CLOSURE_RETRY_SECONDS, error)
                    self._transactions.downtime.note(self._transactions.now())
                    await asyncio.sleep(_CLOSURE_RETRY_SECONDS)

    async def closed_in(self, guild_id: int) -> set[int]:
        """List the places of a server that are marked as closed, itself included."""
        async with self._in_order:
            return await timers.closed_in_server(self._transactions.database.reader, guild_id)

    async def _store(self, place_id: int, *, closed: bool) -> None:
        transactions, affected = self._transactions, timers.games_running_in if closed else timers.games_held_by
        if not await affected(transactions.database.reader, place_id):
            return
        async with transactions.database.transaction() as db:
            await transactions.downtime.beat(db, now := transactions.now())
            for game_id in (game_ids := await affected(db, place_id)):
                await timers.mark_closed(db, place_id, game_id, closed=closed)
                await update_holds(db, game_id, now)
        for game_id in () if closed else game_ids:
            transactions.on_change(game_id)
