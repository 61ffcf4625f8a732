"""Open a season, sign up for it, start it and leave it; and the chores that keep it going."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from bot.games.errors import GameError
from bot.games.seasons.news import News, Topic
from bot.games.seasons.progress import begin
from bot.games.seasons.schedule import draw_schedule
from bot.games.seasons.state import MOST_WAITING, Season, SeasonState, Stage, Terms
from bot.games.seasons.substitutes import count_absences
from bot.games.seasons.transactions import SeasonTransactions, read_season
from bot.store import seasons
from bot.store.faults import DamagedError
from bot.store.games import Person, Place
from bot.workers import Priority

log = logging.getLogger(__name__)

_PEOPLE_A_ROUND = 50
_MOST_LISTED = 25


class Joined(Enum):
    """What a person has got by signing up."""

    PLACE = auto()
    WAITING_LIST = auto()


class Seasons:
    """What players and organisers do with a season. Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: SeasonTransactions) -> None:
        self._transactions, self._database = transactions, transactions.games.database
        self._last_checked = (0, 0)

    async def on_server(self, guild_id: int) -> list[Season]:
        """List a server's latest seasons, the open one first. An earlier one that is damaged is left out."""
        async with self._database.reading() as db:
            listed = (await seasons.on_server(db, guild_id))[:_MOST_LISTED]
            found = [await read_season(db, one) for one in listed[:1]]
            for earlier in listed[1:]:
                with suppress(DamagedError):
                    found.append(await read_season(db, earlier))
            return found

    async def at(self, place: Place) -> Season:
        """Find the season that has a table in this thread, or else the server's open or latest one."""
        if not (found := await self.on_server(place.guild_id)):
            raise GameError("This server has had no season yet. Open one with /season new.")
        here = (one for one in found if any(table.channel_id == place.channel_id for table in one.state.tables))
        return next(here, found[0])

    async def by_id(self, guild_id: int, season_id: int) -> Season:
        async with self._database.reading() as db:
            if season_id not in await seasons.on_server(db, guild_id):
                raise GameError("This server has no such season.")
            return await read_season(db, season_id)

    async def open(self, place: Place, organiser: Person, title: str, terms: Terms) -> Season:
        """Open the sign-up. With no title the season is numbered."""
        async with self._database.transaction() as db:
            earlier = await seasons.on_server(db, place.guild_id)
            if earlier and (last := await read_season(db, earlier[0])).state.is_open:
                raise GameError(f'This server has one season at a time, and "{last.title}" is not over.')
            state = SeasonState(terms=terms, seed=self._transactions.games.new_seed() % 2**53, organiser=1)
            title = title or f"Season {len(earlier) + 1}"
            season_id = await seasons.create(db, place, title, state.model_dump_json())
            await seasons.add_person(db, season_id, organiser)
            await seasons.add_posts(db, season_id, [News(topic=Topic.SIGN_UP).encode()])
            season = await read_season(db, season_id)
        self._transactions.on_change(season_id)
        return season

    async def set_up(
        self, season_id: int, user_id: int, title: str, changes: Mapping[str, object], *, moderator: bool
    ) -> Season:
        async with self._transactions.changing(season_id) as change:
            check_organiser(change.season, user_id, moderator, "change the settings")
            change.state.terms, change.season.title = change.state.terms.but(changes), title or change.season.title
            change.show_sign_up()
        return change.season

    async def join(self, season_id: int, person: Person, *, as_substitute: bool) -> tuple[Season, Joined]:
        """Ask for a place. After the start, or with no room left, that puts the person on the waiting list."""
        async with self._transactions.changing(season_id) as change:
            state, player = change.state, await change.number_for(person)
            _check_may_join(state, player)
            if state.stage is Stage.SIGN_UP and player not in (state.waiting if as_substitute else state.places):
                change.withdraw(player, None)
                (state.waiting if as_substitute else state.places).append(player)
            elif player not in (*state.places, *state.waiting):
                state.waiting.append(player)
            if len(state.substitutes) > MOST_WAITING and player in state.substitutes:
                raise GameError("The waiting list is full.")
        return change.season, Joined.PLACE if player in state.players else Joined.WAITING_LIST

    async def leave(self, season_id: int, user_id: int) -> None:
        async with self._transactions.changing(season_id) as change:
            check_open(change.state)
            player = change.season.number_of(user_id)
            if player is None or player not in (*change.state.places, *change.state.waiting):
                raise GameError("You are not in this season.")
            change.withdraw(player, Topic.LEFT)

    async def start(self, season_id: int, user_id: int, *, moderator: bool) -> Season:
        """Draw the schedule and begin. A worker draws it, and does so again if the sign-up has changed meanwhile."""
        drawn_for, schedule = None, []
        while True:
            async with self._transactions.changing(season_id) as change:
                state = change.state
                check_may_start(change.season, user_id, moderator=moderator)
                wanted = len(state.players), state.terms.table_size, state.terms.rounds, state.seed
                if wanted == drawn_for:
                    begin(change, schedule)
            if wanted == drawn_for:
                return change.season
            drawn_for = wanted
            schedule = await self._transactions.games.workers.run(partial(draw_schedule, *wanted), Priority.COMPUTER)

    async def call_off(self, season_id: int, user_id: int, *, moderator: bool) -> None:
        async with self._transactions.changing(season_id) as change:
            check_organiser(change.season, user_id, moderator, "call the season off")
            change.state.stage = Stage.CANCELLED
            change.show_sign_up()
            change.announce(News(topic=Topic.CALLED_OFF, players=tuple(change.state.players)))

    async def check_absences(self) -> None:
        """Drop the players whose seat the computer has minded for too long. To be run every few minutes."""
        for season_id in await seasons.everywhere(self._database.reader, only_open=True):
            try:
                async with self._transactions.changing(season_id) as change:
                    await count_absences(change)
            except DamagedError as error:
                log.warning("Season %s: its absences cannot be counted. %s", season_id, error)

    async def check_members(self, has_left: Callable[[int, int], Awaitable[bool]]) -> None:
        """Erase those who have left the server from its open season. `has_left` costs a request, so all take turns."""
        people = await seasons.people_after(self._database.reader, self._last_checked, _PEOPLE_A_ROUND)
        for season_id, guild_id, user_id in people:
            self._last_checked = season_id, user_id
            if await has_left(guild_id, user_id):
                await self._erase(season_id, user_id)

    async def forget(self, user_id: int) -> None:
        """Erase a person from every season, and pass on their places."""
        for season_id in await seasons.of_user(self._database.reader, user_id):
            await self._erase(season_id, user_id)

    async def _erase(self, season_id: int, user_id: int) -> None:
        try:
            async with self._transactions.changing(season_id) as change:
                await seasons.erase_person(change.db, season_id, user_id)
                season = change.season
                season.people = {number: one for number, one in season.people.items() if one.id != user_id}
                if change.state.stage is Stage.SIGN_UP:
                    change.show_sign_up()
        except DamagedError as error:
            log.warning("Season %s: a person is erased, but their place cannot be passed on. %s", season_id, error)
            async with self._database.transaction() as db:
                await seasons.erase_person(db, season_id, user_id)


def check_open(state: SeasonState) -> None:
    if not state.is_open:
        raise GameError(f"This season {'is over' if state.stage is Stage.OVER else 'was cancelled'}.")


def check_may_start(season: Season, user_id: int, *, moderator: bool) -> None:
    check_organiser(season, user_id, moderator, "start the season")
    if len(season.state.players) < 2:
        raise GameError("A season needs at least two players.")


def check_organiser(season: Season, user_id: int, moderator: bool, what: str) -> None:
    check_open(season.state)
    if season.state.stage is not Stage.SIGN_UP:
        raise GameError("This season has begun. From now on only a moderator changes it, with /season gm.")
    if not moderator and season.number_of(user_id) != season.state.organiser:
        raise GameError(f"Only the organiser or a moderator can {what}.")


def _check_may_join(state: SeasonState, player: int) -> None:
    check_open(state)
    if player in state.barred:
        raise GameError("A moderator has removed you from this season, so only a moderator can bring you back.")
    if state.stage is Stage.FINAL and player not in state.places:
        raise GameError("The final has begun, so this season takes nobody else.")
