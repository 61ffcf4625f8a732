"""Store each server's settings, and the servers that the bot has left."""

from collections.abc import Collection

from bot.store.database import Connection

_TABLES = ("games", "players", "servers")  # all else that is a server's hangs on these


async def settings(db: Connection, guild_id: int) -> str:
    rows = await db.execute_fetchall("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,))
    return next((str(row[0]) for row in rows), "{}")


async def set_settings(db: Connection, guild_id: int, chosen: str) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild_id, chosen))


async def open_games(db: Connection, guild_id: int) -> int:
    """Count the lobbies and running games, but for those whose channel is closed to the bot."""
    ((number,),) = await db.execute_fetchall(
        "SELECT count(*) FROM games WHERE guild_id = ? AND status IN ('lobby', 'running') AND NOT stalled", (guild_id,)
    )
    return int(number)


async def known(db: Connection) -> set[int]:
    """List the servers of which anything is stored."""
    rows = await db.execute_fetchall(" UNION ".join(f"SELECT guild_id FROM {table}" for table in _TABLES))
    return {row[0] for row in rows}


async def departures(db: Connection) -> dict[int, int]:
    return {row[0]: row[1] for row in await db.execute_fetchall("SELECT guild_id, left_at FROM departures")}


async def mark_left(db: Connection, guild_ids: Collection[int], now: int) -> None:
    await db.executemany("INSERT OR IGNORE INTO departures VALUES (?, ?)", [(one, now) for one in guild_ids])


async def mark_back(db: Connection, guild_ids: Collection[int]) -> None:
    await db.executemany("DELETE FROM departures WHERE guild_id = ?", [(one,) for one in guild_ids])


async def delete(db: Connection, guild_id: int) -> None:
    """Delete a server's data, with the settings of those who played on no other server."""
    await db.execute_fetchall(
        "DELETE FROM profiles WHERE user_id IN "
        "(SELECT user_id FROM members JOIN games ON id = game_id WHERE guild_id = :guild) AND NOT EXISTS "
        "(SELECT 1 FROM members JOIN games ON id = game_id WHERE user_id = profiles.user_id AND guild_id != :guild)",
        {"guild": guild_id},
    )
    for table in (*_TABLES, "departures"):
        await db.execute_fetchall(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
