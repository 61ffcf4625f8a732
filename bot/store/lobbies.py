"""Store who hosts each lobby, and when it was last used."""

from dataclasses import astuple, dataclass

from bot.store.database import Connection


@dataclass(frozen=True)
class Activity:
    """When a lobby was last used and warned, in seconds since 1970. A warning's time is 0 until it is given."""

    used_at: int
    warned_at: int
    host_seen_at: int
    host_warned_at: int


async def activity(db: Connection, game_id: int) -> Activity | None:
    rows = await db.execute_fetchall("SELECT * FROM lobby_activity WHERE game_id = ?", (game_id,))
    return next((Activity(*row[1:]) for row in rows), None)


async def set_activity(db: Connection, game_id: int, times: Activity) -> None:
    await db.execute_fetchall(
        "INSERT OR REPLACE INTO lobby_activity VALUES (?, ?, ?, ?, ?)", (game_id, *astuple(times))
    )


async def idle_since(db: Connection, moment: int) -> list[int]:
    """List the lobbies that have not been used since then, by their host or at all, or whose use is not on record."""
    rows = await db.execute_fetchall(
        "SELECT id FROM games LEFT JOIN lobby_activity ON game_id = id "
        "WHERE status = 'lobby' AND coalesce(min(used_at, host_seen_at), 0) <= ?",
        (moment,),
    )
    return [row[0] for row in rows]


async def hosts_after(db: Connection, game_id: int, most: int) -> list[tuple[int, int, int]]:
    """List the game, server and host of some lobbies, beginning after that game and wrapping around."""
    rows = await db.execute_fetchall(
        "SELECT id, guild_id, user_id FROM games JOIN members ON game_id = id "
        "WHERE status = 'lobby' AND is_host ORDER BY id <= ?, id LIMIT ?",
        (game_id, most),
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def set_host(db: Connection, game_id: int, user_id: int) -> None:
    """Make that member the host. The last host stays a member only if they have a seat."""
    await db.execute_fetchall("UPDATE members SET is_host = (user_id = ?) WHERE game_id = ?", (user_id, game_id))
    await db.execute_fetchall("DELETE FROM members WHERE game_id = ? AND NOT is_host AND NOT sitting", (game_id,))
