"""The outbox as its reader sees it: each owed post with the public facts that it tells."""

from dataclasses import replace

from bot.games.letters import Letter, read_letter
from bot.games.tables import Tables
from bot.store import games, log, outbox
from bot.store.games import Game, Status


class Mail:
    """Posts leave in order for each game, and one is removed only once it has arrived."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database

    async def games_owed(self) -> list[int]:
        return await outbox.games_owed(self._database.reader)

    async def next_letter(self, game_id: int) -> Letter | None:
        db = self._database.reader
        post = await outbox.first(db, game_id)
        if post is None or (game := await games.by_id(db, game_id)) is None:
            return None
        return await read_letter(db, game, post)

    async def messages(self, game_id: int, post: str) -> dict[int, int]:
        return await outbox.messages(self._database.reader, game_id, post)

    async def remember(self, game_id: int, post: str, page: int, message_id: int) -> None:
        async with self._database.transaction() as db:
            await outbox.remember(db, game_id, post, page, message_id)

    async def set_stalled(self, game: Game, stalled: bool) -> None:
        """While a game's channel refuses its posts nobody is told anything, so no clock runs."""
        if game.stalled != stalled and game.status is Status.RUNNING:
            async with self._tables.of(game.id) as sitting:
                await games.set_stalled(sitting.db, game.id, stalled)
                sitting.game = replace(sitting.game, stalled=stalled)

    async def delivered(self, letter: Letter) -> None:
        game = letter.game
        await self.set_stalled(game, False)
        async with self._database.transaction() as db:
            await outbox.remove(db, game.id, letter.post)
            if not game.is_open and await outbox.first(db, game.id) is None:
                await outbox.forget_messages(db, game.id)
                await log.thin_out(db, game.id)
