"""A person's own settings: time zone, quiet hours and direct messages."""

from functools import cache
from zoneinfo import available_timezones

from bot.games.clock.schedule import MOST_QUIET_HOURS
from bot.games.errors import GameError
from bot.store import games, profiles
from bot.store.database import Database
from bot.store.profiles import Profile
from rules.core.names import fold, nearest
from rules.core.phrases import quote

REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def zones() -> tuple[str, ...]:
    """The time zones that are named for a place, and UTC."""
    return ("UTC", *sorted(zone for zone in available_timezones() if zone.partition("/")[0] in REGIONS))


def read_zone(text: str) -> str:
    """A zone by its whole name or by its city: "Europe/Berlin" or "new york"."""
    names = {fold(name): zone for zone in reversed(zones()) for name in (zone.rpartition("/")[2], zone)}
    if found := names.get(fold(text)):
        return found
    close = nearest(fold(text), tuple(names))
    hint = f'Did you mean "{names[close]}"?' if close else 'Name a large city near you, such as "Berlin".'
    raise GameError(f"{quote(text)} is not a time zone. {hint}")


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
        async with self._database.transaction() as db:
            old = (await profiles.of_users(db, [user_id]))[user_id]
            new = Profile(
                zone=old.zone if zone is None else read_zone(zone),
                quiet_from=old.quiet_from if quiet_from is None else quiet_from,
                quiet_hours=old.quiet_hours if quiet_hours is None else quiet_hours,
                dms=old.dms if dms is None else dms,
            )
            await profiles.save(db, user_id, new)
        return new
