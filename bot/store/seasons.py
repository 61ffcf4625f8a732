"""Store seasons, the people in them, the posts that they owe, and their audit logs."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from bot.store.database import Connection
from bot.store.erasing import note_residue
from bot.store.games import Person, Place, Status


@dataclass(frozen=True)
class StoredSeason:
    """A season's row, with those of its people who have not been erased, by their numbers."""

    id: int
    place: Place
    title: str
    state: str
    people: Mapping[int, Person]


async def create(db: Connection, place: Place, title: str, state: str) -> int:
    row = await db.execute_insert(
        "INSERT INTO seasons (guild_id, channel_id, title, is_open, state) VALUES (?, ?, ?, 1, ?)",
        (place.guild_id, place.channel_id, title, state),
    )
    assert row is not None
    return int(row[0])


async def by_id(db: Connection, season_id: int) -> StoredSeason | None:
    rows = await db.execute_fetchall(
        "SELECT guild_id, channel_id, title, state FROM seasons WHERE id = ?", (season_id,)
    )
    for guild_id, channel_id, title, state in rows:
        people = await db.execute_fetchall(
            "SELECT number, user_id, name FROM season_people WHERE season_id = ? AND user_id NOTNULL", (season_id,)
        )
        known = {number: Person(user, name) for number, user, name in people}
        return StoredSeason(season_id, Place(guild_id, channel_id), title, state, known)
    return None


async def save(db: Connection, season_id: int, channel_id: int, title: str, state: str, *, is_open: bool) -> None:
    await db.execute_fetchall(
        "UPDATE seasons SET channel_id = ?, title = ?, state = ?, is_open = ? WHERE id = ?",
        (channel_id, title, state, is_open, season_id),
    )


async def on_server(db: Connection, guild_id: int) -> list[int]:
    """List a server's seasons: the open ones first, and among those that are alike the newest."""
    sql = "SELECT id FROM seasons WHERE guild_id = ? ORDER BY is_open DESC, id DESC"
    return [row[0] for row in await db.execute_fetchall(sql, (guild_id,))]


async def everywhere(db: Connection, *, only_open: bool) -> list[int]:
    sql = "SELECT id FROM seasons WHERE is_open >= ? ORDER BY is_open DESC, id"
    return [row[0] for row in await db.execute_fetchall(sql, (only_open,))]


async def of_user(db: Connection, user_id: int) -> list[int]:
    sql = "SELECT season_id FROM season_people WHERE user_id = ?"
    return [row[0] for row in await db.execute_fetchall(sql, (user_id,))]


async def progress_of(db: Connection, game_ids: Collection[int]) -> dict[int, tuple[Status, int]]:
    """Read the status and the last step of each of these games."""
    rows = await db.execute_fetchall(
        "SELECT id, status, (SELECT max(number) FROM steps WHERE game_id = games.id) FROM games "
        f"WHERE id IN ({', '.join('?' * len(game_ids))})",
        tuple(game_ids),
    )
    return {game_id: (Status(status), step) for game_id, status, step in rows}


# Store the people of a season apart from it, so that they can be erased.


async def add_person(db: Connection, season_id: int, person: Person) -> int:
    """Give a person the season's next number, and return it."""
    sql = "SELECT coalesce(max(number), 0) + 1 FROM season_people WHERE season_id = ?"
    ((number,),) = await db.execute_fetchall(sql, (season_id,))
    await db.execute_fetchall(
        "INSERT INTO season_people VALUES (?, ?, ?, ?)", (season_id, number, person.id, person.name)
    )
    return int(number)


async def erase_person(db: Connection, season_id: int, user_id: int) -> None:
    await db.execute_fetchall(
        "UPDATE season_people SET user_id = NULL, name = NULL WHERE season_id = ? AND user_id = ?", (season_id, user_id)
    )
    await note_residue(db)


async def people_after(db: Connection, last: tuple[int, int], most: int) -> list[tuple[int, int, int]]:
    """List the season, server and id of some people in open seasons, after that season and id and wrapping around."""
    rows = await db.execute_fetchall(
        "SELECT id, guild_id, user_id FROM seasons JOIN season_people ON season_id = id "
        "WHERE is_open AND user_id NOTNULL ORDER BY (id, user_id) <= (?, ?), id, user_id LIMIT ?",
        (*last, most),
    )
    return [(row[0], row[1], row[2]) for row in rows]


# Store a season's news: until it has been posted, and for good if it tells of an override.


async def add_posts(db: Connection, season_id: int, news: Iterable[str]) -> None:
    for one in news:
        await db.execute_fetchall(
            "INSERT INTO season_outbox (season_id, nonce, news) VALUES (?, ?, ?)",
            (season_id, secrets.token_hex(10), one),
        )


async def first_post(db: Connection, season_id: int) -> tuple[str, str] | None:
    """Read the nonce and the news of the oldest post that is owed."""
    sql = "SELECT nonce, news FROM season_outbox WHERE season_id = ? ORDER BY id LIMIT 1"
    return next(((row[0], row[1]) for row in await db.execute_fetchall(sql, (season_id,))), None)


async def remove_post(db: Connection, season_id: int, nonce: str) -> None:
    await db.execute_fetchall("DELETE FROM season_outbox WHERE season_id = ? AND nonce = ?", (season_id, nonce))


async def last_override(db: Connection, season_id: int) -> int:
    sql = "SELECT coalesce(max(number), 0) FROM season_audit WHERE season_id = ?"
    ((number,),) = await db.execute_fetchall(sql, (season_id,))
    return int(number)


async def add_override(db: Connection, season_id: int, number: int, news: str) -> None:
    await db.execute_fetchall("INSERT INTO season_audit VALUES (?, ?, ?)", (season_id, number, news))


async def overrides_up_to(db: Connection, season_id: int, last: int, most: int) -> list[str]:
    """List a season's overrides up to a number, the newest first."""
    sql = "SELECT news FROM season_audit WHERE season_id = ? AND number <= ? ORDER BY number DESC LIMIT ?"
    return [row[0] for row in await db.execute_fetchall(sql, (season_id, last, most))]
