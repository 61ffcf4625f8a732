"""The SQL that only benchmarks need: copy a game, measure the database, and list the logged orders."""

from collections.abc import Mapping

from bot.store.database import Connection
from bot.store.games import Game, Place


async def copy_game(db: Connection, game: Game, place: Place, title: str, user_shift: int) -> None:
    """Copy a game with its history and its timers, and put other people in its seats."""
    where = {"id": None, "guild_id": place.guild_id, "channel_id": place.channel_id, "title": title}
    await _copy(db, "games", "id", game.id, where)
    ((copy,),) = await db.execute_fetchall("SELECT last_insert_rowid()")
    for table in ("members", "steps", "snapshots", "timers"):
        await _copy(db, table, "game_id", game.id, {"game_id": copy, "interaction_id": None})
    await db.execute_fetchall("UPDATE members SET user_id = user_id + ? WHERE game_id = ?", (user_shift, copy))


async def _copy(db: Connection, table: str, key: str, game_id: int, changes: Mapping[str, object]) -> None:
    columns = [row[1] for row in await db.execute_fetchall(f"PRAGMA table_info({table})")]
    values = ", ".join(f":{column}" if column in changes else column for column in columns)
    await db.execute_fetchall(
        f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = :original", {**changes, "original": game_id}
    )


async def bytes_used(db: Connection) -> int:
    """Measure the pages in use, indexes included."""
    ((used,),) = await db.execute_fetchall(
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return int(used)


async def orders_given(db: Connection, game_id: int) -> list[int]:
    """List the interaction id of each order that a person gave, in order."""
    rows = await db.execute_fetchall(
        "SELECT interaction_id FROM steps WHERE game_id = ? AND source = 'player' ORDER BY number", (game_id,)
    )
    return [row[0] for row in rows]
