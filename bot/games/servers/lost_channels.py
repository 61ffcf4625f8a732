"""What becomes of games whose channel or server is gone."""

import logging

from bot.games.session.transactions import GameTransactions
from bot.store import games, timers
from bot.store.faults import DamagedError
from bot.store.games import Place, Status
from rules import pending

log = logging.getLogger(__name__)


async def channel_deleted(transactions: GameTransactions, place: Place) -> None:
    """A lobby is cancelled. A war waits to be moved."""
    game = await games.at(transactions.database.reader, place)
    if game and game.status is Status.RUNNING:
        await _ask_again(transactions, game.id)
    elif game and game.status is Status.LOBBY:
        async with transactions.database.transaction() as db:
            await games.set_status(db, game.id, Status.CANCELLED)


async def server_left(transactions: GameTransactions, guild_id: int) -> None:
    for game_id in await timers.games_timed(transactions.database.reader, guild_id):
        await _ask_again(transactions, game_id)


async def channels_in_play(transactions: GameTransactions, guild_id: int) -> list[int]:
    """Return the channels and threads of a server's running games."""
    return await games.running_channels(transactions.database.reader, guild_id)


async def _ask_again(transactions: GameTransactions, game_id: int) -> None:
    """The prompt fails, which stops the clocks; when it can arrive, it starts them and calls the players back."""
    try:
        async with transactions.of(game_id) as session:
            session.to_prompt |= set(pending(session.public))
    except DamagedError as error:
        log.error("%s, so its clocks cannot be stopped", error)
