"""A person's settings, nickname and absences, across all their games."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.games.clock.schedule import MOST_QUIET_HOURS
from bot.games.errors import GameError
from bot.games.play.seats import Presence
from bot.games.queries.views import GameQueries
from bot.games.servers.time_zones import read_zone
from bot.store import games, profiles
from bot.store.database import Database
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Person, Status
from bot.store.profiles import Profile


@dataclass(frozen=True)
class Absence:
    """The result of going away in one game: the `days` taken and those `left`, or else the `refusal`."""

    game: Game
    days: int = 0
    left: int = 0
    refusal: str = ""


class People:
    """Read and change what belongs to a person. Their settings hold on every server."""

    def __init__(self, database: Database, queries: GameQueries, presence: Presence) -> None:
        self._database = database
        self._queries = queries
        self._presence = presence

    async def profile(self, user_id: int) -> Profile:
        return (await profiles.of_users(self._database.reader, [user_id]))[user_id]

    async def open_games(self, user_id: int) -> int:
        return len(await games.open_for(self._database.reader, user_id))

    async def change(
        self,
        user_id: int,
        *,
        zone: str | None = None,
        quiet_from: int | None = None,
        quiet_hours: int | None = None,
        dms: bool | None = None,
    ) -> Profile:
        """Change the given settings and keep the others, or raise `GameError`."""
        if quiet_from not in (None, *range(24)) or quiet_hours not in (None, *range(MOST_QUIET_HOURS + 1)):
            raise GameError(f"Quiet hours begin at an hour from 0 to 23, and are {MOST_QUIET_HOURS} at most.")
        known_zone = None if zone is None else await asyncio.to_thread(read_zone, zone)
        async with self._database.transaction() as db:
            old = (await profiles.of_users(db, [user_id]))[user_id]
            new = Profile(
                zone=known_zone or old.zone,
                quiet_from=old.quiet_from if quiet_from is None else quiet_from,
                quiet_hours=old.quiet_hours if quiet_hours is None else quiet_hours,
                dms=old.dms if dms is None else dms,
            )
            await profiles.save(db, user_id, new)
        return new

    async def follow_nickname(self, guild_id: int, person: Person) -> None:
        """Store a changed nickname, which Discord reveals only when a person uses the bot. A failure is ignored."""
        with suppress(UnavailableError):
            if await games.name_is_outdated(self._database.reader, guild_id, person):
                async with self._database.transaction() as db:
                    await games.rename_person(db, guild_id, person)

    async def go_away_everywhere(self, user_id: int, days: int) -> list[Absence]:
        """Take that many days in each running game that the person plays, or as many as it has left. 0 comes back."""
        absences = []
        for listing in await self._queries.listings(user_id):
            game = listing.game
            if game.status is not Status.RUNNING or listing.faction is None or listing.out or listing.minded:
                continue
            try:
                view = await self._queries.player_view(game.place, user_id)
                taken = min(days, view.seat.away_days_left(view.now) or days) if view.seat else days
                absences.append(Absence(game, taken, await self._presence.go_away(game.place, user_id, taken)))
            except GameError as refusal:
                absences.append(Absence(game, refusal=str(refusal)))
            except DamagedError:
                absences.append(Absence(game, refusal="This game cannot be read. Please tell a moderator."))
        return absences
