"""A server's settings: who moderates, who may open games and where, and what a new game begins with."""

from collections.abc import Callable

from pydantic import BaseModel, ConfigDict

from bot.games.clock.pace import DEFAULT_PACE
from bot.games.errors import GameError
from bot.store import servers
from bot.store.database import Connection, Database
from rules import HouseRules
from rules.core.phrases import count


class ServerSettings(BaseModel):
    """The field names are a stored format. A role of None, no channels and a cap of 0 restrict nothing."""

    model_config = ConfigDict(frozen=True)

    moderator_role: int | None = None
    host_role: int | None = None
    channels: tuple[int, ...] = ()
    max_games: int = 0
    pace: int | None = DEFAULT_PACE
    house_rules: HouseRules = HouseRules()


async def settings_of(db: Connection, guild_id: int) -> ServerSettings:
    return ServerSettings.model_validate_json(await servers.settings(db, guild_id))


async def change_settings(
    database: Database, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    async with database.transaction() as db:
        changed = change(await settings_of(db, guild_id))
        await servers.set_settings(db, guild_id, changed.model_dump_json(exclude_defaults=True))
    return changed


async def check_room(db: Connection, guild_id: int) -> None:
    """Raises `GameError` if the server may have no more games. Ask in the transaction that opens one."""
    most = (await settings_of(db, guild_id)).max_games
    if most and await servers.open_games(db, guild_id) >= most:
        raise GameError(
            f"This server allows {count(most, 'open game')} at a time, and has no room for another. "
            "Finish or cancel one, or ask a moderator to raise the cap with /gm settings."
        )
