"""A server's settings: who moderates, who may open games and where, and what a new game begins with."""

import asyncio
from collections.abc import Callable

from pydantic import BaseModel, ConfigDict

from bot.games.clock.pace import DEFAULT_PACE
from bot.games.errors import GameError
from bot.games.servers.ratings import Standing, standings
from bot.store import servers
from bot.store.database import Connection, Database
from bot.store.faults import read_record
from bot.store.games import GameKind
from rules import HouseRules
from rules.core.phrases import count


class ServerSettings(BaseModel):
    """A server's settings. The field names are a stored format.

    A role of None, no channels and a cap of 0 restrict nothing.
    """

    model_config = ConfigDict(frozen=True)

    moderator_role: int | None = None
    host_role: int | None = None
    channels: tuple[int, ...] = ()
    max_games: int = 0
    pace: int | None = DEFAULT_PACE
    house_rules: HouseRules = HouseRules()


class Servers:
    """Read and change a server's settings, and rank its players."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild_id: int) -> ServerSettings:
        return await _settings(self._database.reader, guild_id)

    async def change_settings(
        self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        async with self._database.transaction() as db:
            changed = change(await _settings(db, guild_id))
            await servers.set_settings(db, guild_id, changed.model_dump_json(exclude_defaults=True))
        return changed

    async def check_room(self, guild_id: int) -> None:
        """Raise `GameError` if the server is full, before a thread is made. Opening the game checks again."""
        await check_room(self._database.reader, guild_id)

    async def leaderboard(self, guild_id: int, kind: GameKind) -> list[Standing]:
        """Rank the server's people in one kind of game. Each kind has ratings of its own."""
        return await asyncio.to_thread(standings, await servers.records(self._database.reader, guild_id, kind))


async def check_room(db: Connection, guild_id: int) -> None:
    """Raise `GameError` if the server may have no more games. Call it in the transaction that opens one."""
    most = (await _settings(db, guild_id)).max_games
    if most and await servers.open_games(db, guild_id) >= most:
        raise GameError(
            f"This server allows {count(most, 'open game')} at a time, and has no room for another. "
            "Finish or cancel one, or ask a moderator to raise the cap with /gm settings."
        )


async def _settings(db: Connection, guild_id: int) -> ServerSettings:
    return read_record(ServerSettings.model_validate_json, await servers.settings(db, guild_id), "A server's settings")
