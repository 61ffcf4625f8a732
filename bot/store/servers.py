"""Store each server's settings and the records of its finished games."""

from collections.abc import Collection
from dataclasses import astuple, dataclass

from bot.store.database import Connection
from bot.store.games import Game, GameKind, Person
from rules.core.engine import Placing

_TABLES = ("games", "players", "seasons", "servers")  # all else that is a server's hangs on these
_PEOPLE = (
    "(SELECT user_id, guild_id FROM members JOIN games ON id = game_id UNION ALL "
    "SELECT user_id, guild_id FROM season_people JOIN seasons ON id = season_id WHERE user_id NOTNULL)"
)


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
        f"DELETE FROM profiles WHERE user_id IN (SELECT user_id FROM {_PEOPLE} WHERE guild_id = :guild "
        f"EXCEPT SELECT user_id FROM {_PEOPLE} WHERE guild_id != :guild)",
        {"guild": guild_id},
    )
    for table in (*_TABLES, "departures"):
        await db.execute_fetchall(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


@dataclass(frozen=True)
class Record:
    """A placing as it is kept. `player` still tells people apart once they are forgotten, and `person` is None."""

    game_id: int
    player: int
    person: Person | None
    placing: Placing


async def add_records(db: Connection, game: Game, kind: GameKind, person: Person, placing: Placing) -> None:
    await db.execute_fetchall(
        "INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?) "
        "ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name",
        (game.place.guild_id, person.id, person.name),
    )
    ((player,),) = await db.execute_fetchall(
        "SELECT id FROM players WHERE guild_id = ? AND user_id = ?", (game.place.guild_id, person.id)
    )
    await db.execute_fetchall(
        "INSERT INTO placings (game_id, player_id, kind, rank, won, complete, trophies) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (game.id, player, kind, *astuple(placing)),
    )


async def remove_records(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("DELETE FROM placings WHERE game_id = ?", (game_id,))


async def records(db: Connection, guild_id: int, kind: GameKind) -> list[Record]:
    """List a server's placings in one kind of game, in the order in which the games ended."""
    rows = await db.execute_fetchall(
        "SELECT game_id, player_id, user_id, name, rank, won, complete, trophies "
        "FROM players JOIN placings ON player_id = players.id WHERE guild_id = ? AND kind = ? ORDER BY placings.id",
        (guild_id, kind),
    )
    return [
        Record(game_id, player, user and Person(user, name), Placing(rank, bool(won), bool(complete), trophies))
        for game_id, player, user, name, rank, won, complete, trophies in rows
    ]
