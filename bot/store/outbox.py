"""Store the posts that each game's channel is owed, and the people whom they address."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import TypeAdapter

from bot.store.database import Connection
from bot.store.faults import read_record
from rules.core.factions import Faction


class Kind(StrEnum):
    """What a post shows."""

    LOBBY = "lobby"  # who has joined; edited as that changes
    OPENING = "opening"  # the players, the house rules and the rulings
    BOARD = "board"  # what happened since the last such post, the map and the points
    DISPATCH = "dispatch"  # a run of the computer's turns, without a map; edited as they go by
    TIMELAPSE = "timelapse"
    BATTLE = "battle"  # one battle so far, and who must decide in it; edited as its rounds go by
    PROMPT = "prompt"  # a ping that comes with no board and no new battle
    ATTACKED = "attacked"  # a call on the defenders of battles that have not opened
    REMINDER = "reminder"
    MORNING = "morning"  # a ping that was held, for a seat that owes nothing
    DIPLOMACY = "diplomacy"  # an offer, an answer to one, or a vote
    UNDO_ASKED = "undo_asked"
    UNDO_REFUSED = "undo_refused"
    UNDONE = "undone"
    REWOUND = "rewound"  # undone by consent
    MISSED = "missed"  # a deadline passed, and the computer decides
    MINDED = "minded"  # that happened twice in a row
    HANDED_OVER = "handed_over"
    VACATED = "vacated"  # its holder has left for good
    SEATED = "seated"  # somebody reclaimed a seat, or took it over
    AWAY = "away"
    PAUSE_VOTE = "pause_vote"
    RESUME_VOTE = "resume_vote"
    PAUSED = "paused"
    RESUMED = "resumed"
    PACE_VOTE = "pace_vote"
    PACE_CHANGED = "pace_changed"  # by a vote
    PACE_REFUSED = "pace_refused"
    PACE_WITHDRAWN = "pace_withdrawn"
    PACE_LAPSED = "pace_lapsed"
    RETURNED = "returned"  # a seat that missed live deadlines is its holder's again, at a slower pace
    ASLEEP = "asleep"
    OVERRIDE = "override"  # an entry of the audit log
    REDRAWN = "redrawn"  # one that changed the board
    KNOCKED_OUT = "knocked_out"
    REINSTATED = "reinstated"  # that was taken back
    UNSEATED = "unseated"
    RULED = "ruled"  # on a dispute
    LOBBY_FULL = "lobby_full"
    AIRSHIPS_CHANGED = "airships_changed"  # by a player who is not the host
    HOST_NEEDED = "host_needed"  # or the lobby passes to a player
    NEW_HOST = "new_host"
    EXPIRING = "expiring"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    BALLOT = "ballot"  # a draft or an auction asks for answers
    BALLOT_REMINDER = "ballot_reminder"
    SHARES = "shares"  # who was given which faction and mat


PERSONAL = (
    Kind.UNSEATED,
    Kind.RULED,
    Kind.LOBBY_FULL,
    Kind.AIRSHIPS_CHANGED,
    Kind.HOST_NEEDED,
    Kind.NEW_HOST,
    Kind.EXPIRING,
    Kind.EXPIRED,
    Kind.CANCELLED,
    Kind.BALLOT,
    Kind.BALLOT_REMINDER,
)
"""These address people instead of seats, and have no step."""
WITH_MAP = (Kind.BOARD, Kind.UNDONE, Kind.REWOUND, Kind.REDRAWN)


@dataclass(frozen=True)
class Mention:
    """A seat that a post names. A silent mention notifies nobody."""

    faction: Faction
    decision: int = 0  # the id of the decision that it is asked for, if any
    deadline: int | None = None
    silent: bool = False
    planned: bool = False  # a secret: its plan will answer, so a direct message need not notify


@dataclass(frozen=True)
class OutboxEntry:
    """A post that is owed. Its words are found when it is sent, from the snapshot and the log up to `step`."""

    kind: Kind
    step: int | None = None
    calls: tuple[Mention, ...] = ()
    faction: Faction | None = None  # whom a piece of news is about
    number: int = 0
    """The votes still needed, the end of an absence or a pause, an entry of the audit log, or earlier steps told."""
    request: int = 0  # the id of a request to undo, or of a vote on the pace
    paces: tuple[int | None, int | None] = (None, None)  # from which and to which that vote would change it
    computer_next: bool = False  # the board is followed by the computer's decision
    nonce: str = field(default_factory=lambda: secrets.token_hex(10))


LATEST = "latest"
"""The name under which a game's newest message in its channel is kept, as page 0."""

_POST = TypeAdapter(OutboxEntry)
_EDITED = {Kind.BATTLE: "battle %", Kind.DISPATCH: "dispatch %"}


def read_post(stored: str) -> OutboxEntry:
    return read_record(_POST.validate_json, stored, "An owed post")


async def add(db: Connection, game_id: int, posts: Iterable[OutboxEntry]) -> None:
    for post in posts:
        row = (game_id, post.nonce, _POST.dump_json(post).decode())
        await db.execute_fetchall("INSERT INTO outbox (game_id, nonce, post) VALUES (?, ?, ?)", row)


async def first(db: Connection, game_id: int) -> OutboxEntry | None:
    rows = await db.execute_fetchall("SELECT post FROM outbox WHERE game_id = ? ORDER BY id LIMIT 1", (game_id,))
    return next((read_post(post) for (post,) in rows), None)


async def asked(db: Connection, game_id: int) -> set[Faction]:
    """List the seats that are asked for a decision by a post that has not arrived yet."""
    rows = await db.execute_fetchall("SELECT post FROM outbox WHERE game_id = ?", (game_id,))
    return {call.faction for (post,) in rows for call in read_post(post).calls if call.decision}


async def remove(db: Connection, game_id: int, post: OutboxEntry) -> None:
    """Delete a post that has arrived, with its messages unless it is one that is edited later."""
    if post.kind in (Kind.BOARD, Kind.DISPATCH, Kind.BATTLE, Kind.DIPLOMACY, Kind.REDRAWN):
        await db.execute_fetchall(
            "UPDATE steps SET channel_id = (SELECT channel_id FROM games WHERE id = :game), message_id = ("
            "SELECT max(message_id) FROM messages WHERE game_id = :game AND page = 0 AND post LIKE :key"
            ") WHERE game_id = :game AND number = :step AND message_id IS NULL",
            {"game": game_id, "step": post.step, "key": _EDITED.get(post.kind, post.nonce)},
        )
    await db.execute_fetchall("DELETE FROM outbox WHERE game_id = ? AND nonce = ?", (game_id, post.nonce))
    await db.execute_fetchall("DELETE FROM messages WHERE game_id = ? AND post = ?", (game_id, post.nonce))


async def drop_all(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("DELETE FROM outbox WHERE game_id = ?", (game_id,))


async def games_owed(db: Connection) -> list[int]:
    return [row[0] for row in await db.execute_fetchall("SELECT DISTINCT game_id FROM outbox")]


async def messages(db: Connection, game_id: int, post: str) -> dict[int, int]:
    """Find the id of the message for each page that has been sent."""
    rows = await db.execute_fetchall(
        "SELECT page, message_id FROM messages WHERE game_id = ? AND post = ?", (game_id, post)
    )
    return {row[0]: row[1] for row in rows}


async def remember(db: Connection, game_id: int, post: str, page: int, message_id: int) -> None:
    """Note a message that has arrived. A page below 0 is a direct message."""
    for key in [(post, page), (LATEST, 0)] if page >= 0 else [(post, page)]:
        await db.execute_fetchall("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?)", (game_id, *key, message_id))


async def forget_messages(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("DELETE FROM messages WHERE game_id = ?", (game_id,))


# Store the people whom a post addresses by name, and the posts that are held until their quiet hours end.

_SENT = "held_until IS NULL AND nonce NOT IN (SELECT nonce FROM outbox)"


@dataclass(frozen=True)
class HeldPost:
    """A post that waits for one person's morning."""

    game_id: int
    user_id: int
    post: OutboxEntry


async def add_addressed(
    db: Connection, game_id: int, post: OutboxEntry, user_ids: Iterable[int], held_until: int | None
) -> None:
    rows = [(game_id, post.nonce, user, held_until, _POST.dump_json(post).decode()) for user in user_ids]
    await db.executemany("INSERT INTO addressees VALUES (?, ?, ?, ?, ?)", rows)


async def addressees(db: Connection, game_id: int, post: OutboxEntry) -> tuple[int, ...]:
    sql = "SELECT user_id FROM addressees WHERE game_id = ? AND nonce = ?"
    return tuple(row[0] for row in await db.execute_fetchall(sql, (game_id, post.nonce)))


async def held_posts_due(db: Connection, now: int) -> list[HeldPost]:
    sql = "SELECT game_id, user_id, post FROM addressees WHERE held_until <= ? ORDER BY held_until"
    return [HeldPost(game, user, read_post(post)) for game, user, post in await db.execute_fetchall(sql, (now,))]


async def release_held(db: Connection, held: HeldPost) -> None:
    sql = "UPDATE addressees SET held_until = NULL WHERE game_id = ? AND nonce = ?"
    await db.execute_fetchall(sql, (held.game_id, held.post.nonce))


async def has_spent_addressees(db: Connection) -> bool:
    return bool(await db.execute_fetchall(f"SELECT 1 FROM addressees WHERE {_SENT} LIMIT 1"))


async def delete_spent_addressees(db: Connection) -> None:
    await db.execute_fetchall(f"DELETE FROM addressees WHERE {_SENT}")
