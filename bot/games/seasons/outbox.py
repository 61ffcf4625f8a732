"""Hand the chat what a season owes Discord, which is its news and its tables' threads, and record what is done."""

from collections.abc import Set
from dataclasses import dataclass

from bot.games.clock.schedule import Schedule
from bot.games.errors import GameError
from bot.games.seasons.change import SeasonChange
from bot.games.seasons.news import News, Topic, read_news
from bot.games.seasons.progress import settle
from bot.games.seasons.state import Obstacle, Season, SeasonState, Table
from bot.games.seasons.table_games import begin_game
from bot.games.seasons.transactions import SeasonTransactions, read_season
from bot.games.servers.settings import check_room
from bot.store import games, profiles, seasons
from bot.store.database import Connection
from bot.store.games import Place


@dataclass(frozen=True)
class SeasonPost:
    """A post that is owed, with the season as it is now."""

    season: Season
    news: News
    nonce: str
    awake: Set[int]  # the numbers of the people who are outside their quiet hours
    by_dm: Set[int]  # the ids of the users who have chosen direct messages


class SeasonOutbox:
    """A table is opened in three steps, each of which can be repeated: its post, a thread from that, and its game.

    The thread has the post's id, and a post can have only one, so no crash between the steps makes a second.
    """

    def __init__(self, transactions: SeasonTransactions) -> None:
        self._transactions, self._database = transactions, transactions.games.database

    async def every_season(self) -> list[int]:
        """List the seasons, finished ones too, since a rewind may reopen those."""
        return await seasons.everywhere(self._database.reader, only_open=False)

    async def update(self, season_id: int) -> Season | None:
        """Bring a season up to date with its games, unless it has been deleted."""
        try:
            async with self._transactions.recording(season_id) as change:
                await settle(change)
        except GameError:
            if await seasons.by_id(self._database.reader, season_id):
                raise
            return None
        return change.season

    async def next_post(self, season_id: int) -> SeasonPost | None:
        if (found := await seasons.first_post(self._database.reader, season_id)) is None:
            return None
        season = await read_season(self._database.reader, season_id)
        return await self._post(season, read_news(found[1]), found[0])

    async def delivered(self, post: SeasonPost, message_id: int) -> None:
        """Note that a post has arrived. The ids of a channel that the season has left meanwhile are not kept."""
        async with self._transactions.recording(post.season.id) as change:
            await seasons.remove_post(change.db, post.season.id, post.nonce)
            if change.season.place == post.season.place:
                state = change.state
                state.last_message, state.shut_out = max(message_id, state.last_message or 0), False
                if post.news.topic is Topic.SIGN_UP:
                    state.sign_up_message = message_id
                elif table := _unopened(state, post.nonce):
                    table.message_id = message_id

    async def shut_out(self, season_id: int) -> None:
        async with self._transactions.recording(season_id) as change:
            change.state.shut_out = True

    async def table_post(self, season_id: int, nonce: str) -> tuple[SeasonPost, Table] | None:
        """Read a table that is to be opened, with its post. None if it no longer is, or if the server has no room."""
        async with self._transactions.changing(season_id) as change:
            table = _unopened(change.state, nonce)
            if table is None or not await _has_room(change, table):
                return None
        return await self._post(change.season, News(topic=Topic.TABLE, table=table.key), nonce), table

    async def no_thread(self, season_id: int, nonce: str, *, post_anew: bool) -> None:
        """Note that a table's thread could not be made. With `post_anew` the fault lay with its post."""
        async with self._transactions.recording(season_id) as change:
            if (table := _unopened(change.state, nonce)) and post_anew:
                table.discard_post()
            elif table:
                _hold_up(change, table, Obstacle.NO_THREAD)

    async def begin_table(self, season_id: int, nonce: str, thread_id: int) -> bool:
        """Begin a table's game in its thread, unless it has one. Returns whether it did."""
        async with self._transactions.changing(season_id) as change:
            table = _unopened(change.state, nonce)
            if table is None or not await _has_room(change, table):
                return False
            if await _is_taken(change.db, Place(change.season.place.guild_id, thread_id)):
                table.discard_post()
            else:
                await begin_game(change, table, thread_id)
        return table.game_id is not None

    async def _post(self, season: Season, news: News, nonce: str) -> SeasonPost:
        chosen = await profiles.of_users(self._database.reader, [person.id for person in season.people.values()])
        now = self._transactions.games.now()
        awake = {
            number
            for number, person in season.people.items()
            if Schedule.model_validate(chosen[person.id], from_attributes=True).wakes(now) <= now
        }
        return SeasonPost(season, news, nonce, awake, {user for user, profile in chosen.items() if profile.dms})


def _unopened(state: SeasonState, nonce: str) -> Table | None:
    return next((table for table in state.unopened if table.nonce == nonce), None)


def _hold_up(change: SeasonChange, table: Table, obstacle: Obstacle) -> None:
    """Note why a table waits, and announce it unless another of its round already waits for the same cause."""
    if all(other.obstacle is not obstacle for other in change.state.unopened if other.round == table.round):
        change.announce(News(topic=Topic.HELD_UP, table=table.key, obstacle=obstacle))
    table.obstacle = obstacle


async def _has_room(change: SeasonChange, table: Table) -> bool:
    try:
        await check_room(change.db, change.season.place.guild_id)
    except GameError:
        _hold_up(change, table, Obstacle.NO_ROOM)
        return False
    return True


async def _is_taken(db: Connection, place: Place) -> bool:
    return (game := await games.at(db, place)) is not None and game.is_open
