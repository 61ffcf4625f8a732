"""Store how far each person has come in each tutorial."""

from bot.store.database import Connection


async def of_user(db: Connection, user_id: int) -> dict[str, str]:
    """Read a person's stored progress, by the name of each tutorial that they have begun."""
    rows = await db.execute_fetchall("SELECT course, progress FROM tutorials WHERE user_id = ?", (user_id,))
    return {row[0]: row[1] for row in rows}


async def save(db: Connection, user_id: int, course: str, progress: str, now: int) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO tutorials VALUES (?, ?, ?, ?)", (user_id, course, progress, now))


async def any_unused_since(db: Connection, moment: int) -> bool:
    return bool(await db.execute_fetchall("SELECT 1 FROM tutorials WHERE used_at <= ? LIMIT 1", (moment,)))


async def delete_unused_since(db: Connection, moment: int) -> None:
    await db.execute_fetchall("DELETE FROM tutorials WHERE used_at <= ?", (moment,))
