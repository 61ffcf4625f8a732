"""Stop the games whose channel or server is gone."""

import logging

from bot.games.session.transactions import GameTransactions
from bot.store import games, timers
from bot.store.faults import DamagedError
from bot.store.games import Place, Status

log = logging.getLogger(__name__)


class LostChannels:
    """Take Discord's word that a channel or a server is gone."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def channel_deleted(self, place: Place) -> None:
        """Cancel a lobby, or stop a running game's clocks until it is moved."""
        game = await games.at(self._transactions.database.reader, place)
        if game and game.status is Status.RUNNING:
            await self._ask_again(game.id)
        elif game and game.status is Status.LOBBY:
            async with self._transactions.database.transaction() as db:
                await games.set_status(db, game.id, Status.CANCELLED)

    async def server_left(self, guild_id: int) -> None:
        for game_id in await timers.games_timed(self._transactions.database.reader, guild_id):
            await self._ask_again(game_id)

    async def channels_in_play(self, guild_id: int) -> list[int]:
        """Return the channels and threads of a server's running games."""
        return await games.running_channels(self._transactions.database.reader, guild_id)

    async def _ask_again(self, game_id: int) -> None:
        """Prompt the players again. That fails, which stops the clocks until the prompt can arrive."""
        try:
            async with self._transactions.for_game(game_id) as session:
                session.to_prompt |= set(session.status.clocks)
        except DamagedError as error:
            log.error("%s, so its clocks cannot be stopped", error)
