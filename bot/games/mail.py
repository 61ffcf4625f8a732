"""The outbox as its reader sees it: each owed post with the public facts that it tells."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.games.tables import Tables
from bot.store import games, history, log, outbox, profiles
from bot.store.games import Game, Status
from bot.store.outbox import Post
from rules import Faction, PublicView, public_view
from rules.events import Event


@dataclass(frozen=True)
class Letter:
    """A post, with the position at its step and the public events of each step since the last board was shown."""

    post: Post
    game: Game
    public: PublicView | None
    steps: Mapping[int, tuple[Event, ...]]  # an undo has no events
    by_dm: tuple[Faction, ...] = ()  # the seats that it calls on whose holders asked for direct messages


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
        if post.step is None:
            return Letter(post, game, None, {})
        public = public_view(await log.snapshot(db, game_id, post.step))
        steps = {entry.number: entry.events for entry in await history.since_landmark(db, game_id, post.step)}
        holders = {call.faction: game.seats[call.faction].id for call in post.calls if call.faction in game.seats}
        people = await profiles.of_users(db, holders.values())
        return Letter(post, game, public, steps, tuple(seat for seat, user in holders.items() if people[user].dms))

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
