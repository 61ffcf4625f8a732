"""The posts that each game's channel is owed, and the messages that were sent for them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from bot.store.database import Connection
from rules import Faction


class Kind(StrEnum):
    """What a post shows."""

    LOBBY = "lobby"  # who has joined; edited as that changes
    OPENING = "opening"  # the players, the house rules and the rulings
    BOARD = "board"  # what happened since the last such post, the map and the points
    BATTLE = "battle"  # one battle so far; edited as its rounds go by
    PROMPT = "prompt"  # a ping in mid-turn
    DIPLOMACY = "diplomacy"  # an offer, an answer to one, or a vote


@dataclass(frozen=True)
class Post:
    """A post that is owed. Its words are found when it is sent, from the snapshot and the log up to `step`."""

    kind: Kind
    step: int | None = None
    pings: tuple[Faction, ...] = ()
    nonce: str = field(default_factory=lambda: secrets.token_hex(10))


async def add(db: Connection, game_id: int, posts: Iterable[Post]) -> None:
    for post in posts:
        await db.execute_fetchall(
            "INSERT INTO outbox (game_id, kind, step, pings, nonce) VALUES (?, ?, ?, ?, ?)",
            (game_id, post.kind, post.step, " ".join(post.pings), post.nonce),
        )


async def first(db: Connection, game_id: int) -> Post | None:
    rows = await db.execute_fetchall(
        "SELECT kind, step, pings, nonce FROM outbox WHERE game_id = ? ORDER BY id LIMIT 1", (game_id,)
    )
    for kind, step, pings, nonce in rows:
        return Post(Kind(kind), step, tuple(map(Faction, pings.split())), nonce)
    return None


async def remove(db: Connection, game_id: int, post: Post) -> None:
    """The post has arrived. The messages of one that is never edited are forgotten with it."""
    await db.execute_fetchall("DELETE FROM outbox WHERE game_id = ? AND nonce = ?", (game_id, post.nonce))
    await db.execute_fetchall("DELETE FROM messages WHERE game_id = ? AND post = ?", (game_id, post.nonce))


async def games_owed(db: Connection) -> list[int]:
    return [row[0] for row in await db.execute_fetchall("SELECT DISTINCT game_id FROM outbox")]


async def messages(db: Connection, game_id: int, post: str) -> dict[int, int]:
    """The id of the message for each page that has been sent."""
    rows = await db.execute_fetchall(
        "SELECT page, message_id FROM messages WHERE game_id = ? AND post = ?", (game_id, post)
    )
    return {row[0]: row[1] for row in rows}


async def remember(db: Connection, game_id: int, post: str, page: int, message_id: int) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?)", (game_id, post, page, message_id))


async def forget_messages(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("DELETE FROM messages WHERE game_id = ?", (game_id,))
