"""Keep stored names in step with people's nicknames, which Discord reveals only when they use the bot."""

from contextlib import suppress

from bot.store import names
from bot.store.database import Database
from bot.store.faults import UnavailableError
from bot.store.games import Person


async def follow_nickname(database: Database, guild_id: int, person: Person) -> None:
    """Store a changed name. If the database cannot be written, that is left for the person's next command."""
    with suppress(UnavailableError):
        if await names.is_outdated(database.reader, guild_id, person):
            async with database.transaction() as db:
                await names.rename(db, guild_id, person)
