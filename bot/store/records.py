"""Store how each person did in each of a server's finished games."""

from dataclasses import astuple, dataclass

from bot.store.database import Connection
from bot.store.games import Game, Person
from rules.core.engine import Placing


@dataclass(frozen=True)
class Line:
    """A placing as it is kept. `player` still tells people apart once they are forgotten, and `person` is None."""

    game_id: int
    player: int
    person: Person | None
    placing: Placing


async def add(db: Connection, game: Game, person: Person, placing: Placing) -> None:
    await db.execute_fetchall(
        "INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?) "
        "ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name",
        (game.place.guild_id, person.id, person.name),
    )
    ((player,),) = await db.execute_fetchall(
        "SELECT id FROM players WHERE guild_id = ? AND user_id = ?", (game.place.guild_id, person.id)
    )
    await db.execute_fetchall(
        "INSERT INTO placings (game_id, player_id, rank, won, complete, trophies) VALUES (?, ?, ?, ?, ?, ?)",
        (game.id, player, *astuple(placing)),
    )


async def remove(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("DELETE FROM placings WHERE game_id = ?", (game_id,))


async def of_server(db: Connection, guild_id: int) -> list[Line]:
    """List a server's placings, in the order in which the games ended."""
    rows = await db.execute_fetchall(
        "SELECT game_id, player_id, user_id, name, rank, won, complete, trophies "
        "FROM players JOIN placings ON player_id = players.id WHERE guild_id = ? ORDER BY placings.id",
        (guild_id,),
    )
    return [
        Line(game_id, player, user and Person(user, name), Placing(rank, bool(won), bool(complete), trophies))
        for game_id, player, user, name, rank, won, complete, trophies in rows
    ]
