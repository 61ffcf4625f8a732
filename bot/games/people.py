"""A person's own settings: time zone, quiet hours and direct messages."""

import asyncio

from bot.games.clock.schedule import MOST_QUIET_HOURS
from bot.games.errors import GameError
from bot.games.time_zones import read_zone
from bot.store import games, profiles
from bot.store.database import Database
from bot.store.profiles import Profile


class People:
    """Settings hold on every server."""

    def __init__(self, database: Database) -> None:
        self._database = database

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
        """What is left out stays as it is. Raises `GameError`."""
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
