"""Store the names under which people are shown in a server's games and records."""

from bot.store.database import Connection
from bot.store.games import Person

_IN_GAMES = (
    "user_id = :user AND name != :name AND EXISTS (SELECT 1 FROM games WHERE id = game_id AND +guild_id = :guild)"
)
_IN_RECORDS = "user_id = :user AND name != :name AND guild_id = :guild"


async def is_outdated(db: Connection, guild_id: int, person: Person) -> bool:
    sql = f"SELECT 1 FROM members WHERE {_IN_GAMES} UNION ALL SELECT 1 FROM players WHERE {_IN_RECORDS} LIMIT 1"
    return bool(await db.execute_fetchall(sql, _values(guild_id, person)))


async def rename(db: Connection, guild_id: int, person: Person) -> None:
    await db.execute_fetchall(f"UPDATE members SET name = :name WHERE {_IN_GAMES}", _values(guild_id, person))
    await db.execute_fetchall(f"UPDATE players SET name = :name WHERE {_IN_RECORDS}", _values(guild_id, person))


def _values(guild_id: int, person: Person) -> dict[str, int | str]:
    return {"guild": guild_id, "user": person.id, "name": person.name}
