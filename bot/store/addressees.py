"""Store the people whom a post addresses by name, and the posts that are held until their quiet hours end."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.store.database import Connection
from bot.store.outbox import OutboxEntry, read_post

_POST = TypeAdapter(OutboxEntry)
_SENT = "held_until IS NULL AND nonce NOT IN (SELECT nonce FROM outbox)"


@dataclass(frozen=True)
class HeldPost:
    """A post that waits for one person's morning."""

    game_id: int
    user_id: int
    post: OutboxEntry


async def add(db: Connection, game_id: int, post: OutboxEntry, user_ids: Iterable[int], held_until: int | None) -> None:
    rows = [(game_id, post.nonce, user, held_until, _POST.dump_json(post).decode()) for user in user_ids]
    await db.executemany("INSERT INTO addressees VALUES (?, ?, ?, ?, ?)", rows)


async def of_post(db: Connection, game_id: int, post: OutboxEntry) -> tuple[int, ...]:
    sql = "SELECT user_id FROM addressees WHERE game_id = ? AND nonce = ?"
    return tuple(row[0] for row in await db.execute_fetchall(sql, (game_id, post.nonce)))


async def due(db: Connection, now: int) -> list[HeldPost]:
    sql = "SELECT game_id, user_id, post FROM addressees WHERE held_until <= ? ORDER BY held_until"
    return [HeldPost(game, user, read_post(post)) for game, user, post in await db.execute_fetchall(sql, (now,))]


async def release(db: Connection, held: HeldPost) -> None:
    sql = "UPDATE addressees SET held_until = NULL WHERE game_id = ? AND nonce = ?"
    await db.execute_fetchall(sql, (held.game_id, held.post.nonce))


async def any_sent(db: Connection) -> bool:
    return bool(await db.execute_fetchall(f"SELECT 1 FROM addressees WHERE {_SENT} LIMIT 1"))


async def delete_sent(db: Connection) -> None:
    await db.execute_fetchall(f"DELETE FROM addressees WHERE {_SENT}")
