"""What becomes of games whose channel or server is gone."""

import logging

from bot.games.tables import Tables
from bot.store import games, timers
from bot.store.faults import DamagedError
from bot.store.games import Place, Status
from rules import pending

log = logging.getLogger(__name__)


async def channel_deleted(tables: Tables, place: Place) -> None:
    """A lobby is cancelled. A war waits to be moved."""
    game = await games.at(tables.database.reader, place)
    if game and game.status is Status.RUNNING:
        await _ask_again(tables, game.id)
    elif game and game.status is Status.LOBBY:
        async with tables.database.transaction() as db:
            await games.set_status(db, game.id, Status.CANCELLED)


async def server_left(tables: Tables, guild_id: int) -> None:
    for game_id in await timers.games_timed(tables.database.reader, guild_id):
        await _ask_again(tables, game_id)


async def channels_in_play(tables: Tables, guild_id: int) -> list[int]:
    """Return the channels and threads of a server's running games."""
    return await games.running_channels(tables.database.reader, guild_id)


async def _ask_again(tables: Tables, game_id: int) -> None:
    """The prompt fails, which stops the clocks; when it can arrive, it starts them and calls the players back."""
    try:
        async with tables.of(game_id) as sitting:
            sitting.to_prompt |= set(pending(sitting.public))
    except DamagedError as error:
        log.error("%s, so its clocks cannot be stopped", error)
