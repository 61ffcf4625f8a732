"""Store the threads and servers in which nobody can play just now. A place's id is a channel's or a server's."""

from bot.store.database import Connection


async def is_unreachable(db: Connection, game_id: int) -> bool:
    """Say whether the game's channel refuses its posts, or its channel or server is closed."""
    rows = await db.execute_fetchall(
        "SELECT 1 FROM games WHERE id = ? AND (stalled OR EXISTS ("
        "SELECT 1 FROM closed_places WHERE game_id = games.id AND place_id IN (guild_id, channel_id)))",
        (game_id,),
    )
    return bool(rows)


async def running_in(db: Connection, place_id: int) -> list[int]:
    rows = await db.execute_fetchall(
        "SELECT id FROM games WHERE (guild_id = :id OR channel_id = :id) AND status = 'running'", {"id": place_id}
    )
    return [row[0] for row in rows]


async def held_by(db: Connection, place_id: int) -> list[int]:
    """List the games for which the place is marked as closed."""
    rows = await db.execute_fetchall("SELECT game_id FROM closed_places WHERE place_id = ?", (place_id,))
    return [row[0] for row in rows]


async def in_server(db: Connection, guild_id: int) -> set[int]:
    rows = await db.execute_fetchall(
        "SELECT place_id FROM closed_places CROSS JOIN games ON id = game_id "
        "WHERE guild_id = ? AND place_id IN (guild_id, channel_id) AND status = 'running'",
        (guild_id,),
    )
    return {row[0] for row in rows}


async def mark(db: Connection, place_id: int, game_id: int, *, closed: bool) -> None:
    await db.execute_fetchall(
        "INSERT OR IGNORE INTO closed_places VALUES (?, ?)"
        if closed
        else "DELETE FROM closed_places WHERE place_id = ? AND game_id = ?",
        (place_id, game_id),
    )
