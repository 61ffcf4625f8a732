"""Open a transaction on a season, and store all that follows from it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.games.errors import GameError
from bot.games.seasons.change import SeasonChange
from bot.games.seasons.progress import settle
from bot.games.seasons.state import Season
from bot.games.session.transactions import GameTransactions
from bot.store import seasons
from bot.store.database import Connection


@dataclass(frozen=True)
class SeasonTransactions:
    """The one way to change a season. `on_change` is told its id when it has posts to send, or a game to look at."""

    games: GameTransactions
    on_change: Callable[[int], None]
    _season_of_game: dict[int, int] = field(default_factory=dict)  # filled as the bot starts, which updates them all

    def game_changed(self, game_id: int) -> None:
        if season_id := self._season_of_game.get(game_id):
            self.on_change(season_id)

    @asynccontextmanager
    async def changing(self, season_id: int) -> AsyncIterator[SeasonChange]:
        """Open a season for change. It is settled before and after, so the caller acts on how things really stand."""
        async with self.recording(season_id) as change:
            await settle(change)
            yield change
            await settle(change)

    @asynccontextmanager
    async def recording(self, season_id: int) -> AsyncIterator[SeasonChange]:
        """Open a season for change, without settling it."""
        async with self.games.database.transaction() as db:
            change = SeasonChange(self.games, db, season := await read_season(db, season_id))
            before = season.place, season.title, season.state.model_dump_json()
            yield change
            state = season.state.model_dump_json()
            if (season.place, season.title, state) != before:
                channel_id = season.place.channel_id
                await seasons.save(db, season_id, channel_id, season.title, state, is_open=season.state.is_open)
            await seasons.add_posts(db, season_id, (news.encode() for news in change.news))
            self._season_of_game.update({one.game_id: season_id for one in season.state.tables if one.game_id})
        for game_id in change.changed_games:
            self.games.on_change(game_id)
        if change.news:
            self.on_change(season_id)


async def read_season(db: Connection, season_id: int) -> Season:
    if (stored := await seasons.by_id(db, season_id)) is None:
        raise GameError("That season is gone.")
    return Season.decode(stored)
