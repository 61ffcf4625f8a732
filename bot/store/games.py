"""Store games, their lobbies, and the people in them."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from enum import StrEnum
from functools import cached_property

from bot.store.database import Connection
from rules.core.factions import Faction

_NEXT = "(SELECT coalesce(max(arrival), 0) + 1 FROM games WHERE channel_id = ?)"


class Status(StrEnum):
    """How far a game's life has come."""

    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class GameKind(StrEnum):
    """Which halves a game is played through."""

    BOTH = "both"
    STANDARD = "standard"  # Scythe alone
    WAR = "war"


@dataclass(frozen=True)
class Place:
    """A channel or thread of a server."""

    guild_id: int
    channel_id: int


@dataclass(frozen=True)
class Person:
    """A user, under the name that they go by on the server."""

    id: int
    name: str


@dataclass(frozen=True)
class Member:
    """A person's part in a game. `faction` is the seat that they hold, or once held if they are not `seated`."""

    person: Person
    is_host: bool
    faction: Faction | None
    owns: Faction | None
    seated: bool
    removed: bool = False

    @property
    def may_reclaim(self) -> Faction | None:
        """The seat that they own, unless they have been taken out of the game."""
        return None if self.removed else self.owns


@dataclass(frozen=True)
class Game:
    """A game's place, status and people, without its position."""

    id: int
    place: Place
    title: str
    status: Status
    setup: str
    stalled: bool  # its channel refuses posts
    members: Mapping[int, Member]

    @property
    def host(self) -> Person | None:
        return next((member.person for member in self.members.values() if member.is_host), None)

    @cached_property
    def seats(self) -> Mapping[Faction, Person]:
        return {one.faction: one.person for one in self.members.values() if one.faction and one.seated}

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.RUNNING)

    def seat_of(self, user_id: int) -> Faction | None:
        return next((faction for faction, holder in self.seats.items() if holder.id == user_id), None)


async def create(db: Connection, place: Place, title: str, setup: str, host: Person | None) -> int:
    row = await db.execute_insert(
        f"INSERT INTO games (guild_id, channel_id, title, status, setup, arrival) VALUES (?, ?, ?, ?, ?, {_NEXT})",
        (place.guild_id, place.channel_id, title, Status.LOBBY, setup, place.channel_id),
    )
    assert row is not None
    if host:
        await db.execute_insert(
            "INSERT INTO members (game_id, user_id, name, is_host) VALUES (?, ?, ?, 1)", (row[0], host.id, host.name)
        )
    return int(row[0])


async def by_id(db: Connection, game_id: int) -> Game | None:
    return await _one(db, "?", (game_id,))


async def at(db: Connection, place: Place) -> Game | None:
    """Find the game that came to that channel last. The + picks the channel's index."""
    last = "(SELECT id FROM games WHERE channel_id = ? AND +guild_id = ? ORDER BY arrival DESC, id DESC LIMIT 1)"
    return await _one(db, last, (place.channel_id, place.guild_id))


async def _one(db: Connection, game_id: str, values: tuple[int, ...]) -> Game | None:
    rows = await db.execute_fetchall(
        "SELECT id, guild_id, channel_id, title, status, setup, stalled, user_id, name, is_host, faction, "
        f"owns, sitting, removed FROM games LEFT JOIN members ON game_id = id WHERE id = {game_id}",
        values,
    )
    if not (found := list(rows)):
        return None
    number, guild_id, channel_id, title, status, setup, stalled = found[0][:7]
    members = {
        user: Member(
            Person(user, name), bool(host), held and Faction(held), owns and Faction(owns), bool(sits), bool(out)
        )
        for *_, user, name, host, held, owns, sits, out in found
        if user is not None
    }
    return Game(number, Place(guild_id, channel_id), title, Status(status), setup, bool(stalled), members)


async def open_for(db: Connection, user_id: int) -> list[int]:
    """List the lobbies and running games that a person hosts, sits in or may reclaim a seat in, on every server."""
    rows = await db.execute_fetchall(
        "SELECT id FROM members JOIN games ON id = game_id WHERE user_id = ? AND status IN ('lobby', 'running') "
        "AND (is_host OR (owns NOTNULL AND NOT removed) OR sitting) ORDER BY id",
        (user_id,),
    )
    return [row[0] for row in rows]


async def channels_for(db: Connection, guild_id: int, user_id: int, limit: int) -> list[int]:
    """List where a person may have meant to be: the server's lobbies and their own running games, newest first."""
    rows = await db.execute_fetchall(
        "SELECT channel_id FROM games WHERE guild_id = ? AND (status = 'lobby' OR status = 'running' AND EXISTS "
        "(SELECT 1 FROM members WHERE game_id = id AND user_id = ?)) ORDER BY id DESC LIMIT ?",
        (guild_id, user_id, limit),
    )
    return [row[0] for row in rows]


async def status_of(db: Connection, game_id: int) -> Status | None:
    rows = await db.execute_fetchall("SELECT status FROM games WHERE id = ?", (game_id,))
    return next((Status(row[0]) for row in rows), None)


async def set_status(db: Connection, game_id: int, status: Status) -> None:
    await db.execute_fetchall("UPDATE games SET status = ? WHERE id = ?", (status, game_id))


async def set_stalled(db: Connection, game_id: int, stalled: bool) -> None:
    await db.execute_fetchall("UPDATE games SET stalled = ? WHERE id = ?", (stalled, game_id))


async def set_setup(db: Connection, game_id: int, setup: str) -> None:
    await db.execute_fetchall("UPDATE games SET setup = ? WHERE id = ?", (setup, game_id))


async def session_json(db: Connection, game_id: int) -> str:
    """Read the game's `SessionState`, as JSON."""
    ((found,),) = await db.execute_fetchall("SELECT books FROM games WHERE id = ?", (game_id,))
    return str(found)


async def set_session_json(db: Connection, game_id: int, kept: str) -> None:
    await db.execute_fetchall("UPDATE games SET books = ? WHERE id = ?", (kept, game_id))


async def seat(db: Connection, game_id: int, person: Person, faction: Faction, *, owner: bool) -> None:
    """Seat a person in place of whoever held the seat. An `owner` may always reclaim it."""
    await db.execute_fetchall("UPDATE members SET sitting = 0 WHERE game_id = ? AND faction = ?", (game_id, faction))
    await db.execute_fetchall(
        "INSERT INTO members (game_id, user_id, name, faction, owns, sitting) VALUES (?, ?, ?, ?, ?, 1) "
        "ON CONFLICT (game_id, user_id) DO UPDATE "
        "SET name = excluded.name, faction = excluded.faction, owns = coalesce(excluded.owns, owns), sitting = 1, "
        "removed = 0",
        (game_id, person.id, person.name, faction, faction if owner else None),
    )


async def unseat(db: Connection, game_id: int, user_id: int) -> None:
    who = (game_id, user_id)
    await db.execute_fetchall("DELETE FROM members WHERE game_id = ? AND user_id = ? AND NOT is_host", who)
    await db.execute_fetchall(
        "UPDATE members SET faction = NULL, owns = NULL, sitting = 0 WHERE game_id = ? AND user_id = ?", who
    )


async def vacate(db: Connection, game_id: int, faction: Faction, *, keep_owner: bool = False) -> None:
    """Take a seat from its holder and its owner for good. An owner who now holds another seat keeps that.

    With `keep_owner` the records still count it as the owner's.
    """
    values = {"game": game_id, "seat": faction}
    await db.execute_fetchall(
        "UPDATE members SET sitting = 0, removed = 1 WHERE game_id = :game "
        "AND (sitting AND faction = :seat OR NOT sitting AND owns = :seat)",
        values,
    )
    if not keep_owner:
        await db.execute_fetchall("UPDATE members SET owns = NULL WHERE game_id = :game AND owns = :seat", values)


async def move(db: Connection, game_id: int, channel_id: int) -> None:
    sql = f"UPDATE games SET channel_id = ?, arrival = {_NEXT} WHERE id = ?"
    await db.execute_fetchall(sql, (channel_id, channel_id, game_id))


async def running_on(db: Connection, guild_id: int) -> dict[int, str]:
    """List the title of each of a server's running games, by id, newest first."""
    sql = "SELECT id, title FROM games WHERE guild_id = ? AND status = 'running' ORDER BY id DESC"
    return {row[0]: row[1] for row in await db.execute_fetchall(sql, (guild_id,))}


async def running_channels(db: Connection, guild_id: int) -> list[int]:
    sql = "SELECT channel_id FROM games WHERE guild_id = ? AND status = 'running'"
    return [row[0] for row in await db.execute_fetchall(sql, (guild_id,))]


# Store who hosts each lobby, and when it was last used.


@dataclass(frozen=True)
class LobbyActivity:
    """When a lobby was last used and warned, in seconds since 1970. A warning's time is 0 until it is given."""

    used_at: int
    warned_at: int
    host_seen_at: int
    host_warned_at: int


async def lobby_activity(db: Connection, game_id: int) -> LobbyActivity | None:
    rows = await db.execute_fetchall("SELECT * FROM lobby_activity WHERE game_id = ?", (game_id,))
    return next((LobbyActivity(*row[1:]) for row in rows), None)


async def set_lobby_activity(db: Connection, game_id: int, times: LobbyActivity) -> None:
    await db.execute_fetchall(
        "INSERT OR REPLACE INTO lobby_activity VALUES (?, ?, ?, ?, ?)", (game_id, *astuple(times))
    )


async def lobbies_idle_since(db: Connection, moment: int) -> list[int]:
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


# Store the names under which people are shown in a server's games, seasons and records.

_IN_GAMES = (
    "user_id = :user AND name != :name AND EXISTS (SELECT 1 FROM games WHERE id = game_id AND +guild_id = :guild)"
)
_IN_SEASONS = (
    "user_id = :user AND name != :name AND EXISTS (SELECT 1 FROM seasons WHERE id = season_id AND +guild_id = :guild)"
)
_IN_RECORDS = "user_id = :user AND name != :name AND guild_id = :guild"
_NAMED_IN = {"members": _IN_GAMES, "season_people": _IN_SEASONS, "players": _IN_RECORDS}


async def name_is_outdated(db: Connection, guild_id: int, person: Person) -> bool:
    sql = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE {where}" for table, where in _NAMED_IN.items()) + " LIMIT 1"
    return bool(await db.execute_fetchall(sql, _name_values(guild_id, person)))


async def rename_person(db: Connection, guild_id: int, person: Person) -> None:
    for table, where in _NAMED_IN.items():
        await db.execute_fetchall(f"UPDATE {table} SET name = :name WHERE {where}", _name_values(guild_id, person))


def _name_values(guild_id: int, person: Person) -> dict[str, int | str]:
    return {"guild": guild_id, "user": person.id, "name": person.name}
