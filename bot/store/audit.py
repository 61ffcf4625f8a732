"""Store the audit log: each override and each dispute. All of it is public, and its field names are a stored format."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter

from bot.store.database import Connection
from bot.store.faults import read_record
from rules.core.events import Change
from rules.core.factions import Faction

TAKEN_OVER = "seat"
"""The `what` of a look that came with taking a seat over from the computer."""
LENT = "lent"
"""The `what` of a seating by which the host's own seat got a substitute."""


class Act(StrEnum):
    """What was done."""

    ALTER = "alter"  # an override that the rules make
    ORDER = "order"
    DEFAULT = "default"
    REWIND = "rewind"
    SEAT = "seat"
    HAND_OVER = "hand_over"
    UNSEAT = "unseat"
    PAUSE = "pause"
    RESUME = "resume"
    EXTEND = "extend"
    PACE = "pace"
    MOVE = "move"
    LOOK = "look"
    PROBE = "probe"  # an override was refused for a cause that is a secret
    DISPUTE = "dispute"  # a complaint, which opens a dispute or adds to the open one
    WITHDRAW = "withdraw"  # a player's own complaints
    RULING = "ruling"  # it closes a dispute
    REOPEN = "reopen"


@dataclass(frozen=True)
class Entry:
    """An act in public terms. The fields below `step` are set by the acts that need them."""

    act: Act
    reason: str = ""
    at: int = 0
    playing: Faction | None = None  # the seat of whoever acted
    as_host: bool = False
    undoes: int = 0  # the number of the entry that it takes back
    step: int = 0  # the last step before it
    faction: Faction | None = None
    what: str = ""  # the override or the order in the notation, a moment's name, or whose pause it was; no secret
    changes: tuple[Change, ...] = ()
    secret: bool = False  # whoever acted now knows a secret of `faction`
    trapped: bool = False  # the order springs a trap, so a preview's `changes` are made up
    amount: int = 0  # seconds, the orders that a rewind takes back, or the end of a pause
    left: Faction | None = None  # the seat that the new holder gave up
    returned: Faction | None = None  # the seat to which the last holder went back
    channels: tuple[int, int] | None = None  # from and to
    paces: tuple[int | None, int | None] = (None, None)  # from and to
    message: tuple[int, int] | None = None  # a channel, and the message in it that is disputed
    role: int | None = None  # the moderators whom a dispute calls
    interrupts: str = ""  # whose pause a dispute took the place of
    calls_ousted: bool = False  # whoever lost the seat is pinged
    dispute: int = 0  # the number of the dispute that it adds to, closes or reopens
    closes: tuple[int, ...] = ()  # the numbers of the complaints that it rules on or withdraws
    stays_open: bool = False  # after this withdrawal the dispute has other complaints
    redoes: int = 0  # the override that stands again, since this takes back its undoing


@dataclass(frozen=True)
class Record:
    """An entry with its people. Their ids stand apart from it, so that they can be erased."""

    entry: Entry
    before_id: int | None = None
    after_id: int | None = None
    actor_id: int | None = None
    number: int = 0


_ENTRY = TypeAdapter(Entry)


def read_entry(stored: str) -> Entry:
    return read_record(_ENTRY.validate_json, stored, "An entry of the audit log")


async def last_number(db: Connection, game_id: int) -> int:
    ((number,),) = await db.execute_fetchall("SELECT coalesce(max(number), 0) FROM audit WHERE game_id = ?", (game_id,))
    return int(number)


async def add(db: Connection, game_id: int, record: Record) -> None:
    entry = _ENTRY.dump_json(record.entry, exclude_defaults=True).decode()
    await db.execute_fetchall(
        "INSERT INTO audit (game_id, number, actor_id, before_id, after_id, entry) VALUES (?, ?, ?, ?, ?, ?)",
        (game_id, record.number, record.actor_id, record.before_id, record.after_id, entry),
    )


async def last_ousting(db: Connection, game_id: int, user_id: int) -> Entry | None:
    """Find the entry by which the person last lost a seat for good."""
    rows = await db.execute_fetchall(
        "SELECT entry FROM audit WHERE game_id = ? AND before_id = ? ORDER BY number DESC", (game_id, user_id)
    )
    entries = (read_entry(entry) for (entry,) in rows)
    return next((entry for entry in entries if entry.act in (Act.SEAT, Act.UNSEAT)), None)


async def entries_of(db: Connection, game_id: int, act: Act) -> list[Record]:
    """List a game's entries of one kind, the newest first."""
    last = await last_number(db, game_id)
    return [record for record in await up_to(db, game_id, last, last) if record.entry.act is act]


async def up_to(db: Connection, game_id: int, last: int, most: int) -> list[Record]:
    """List a game's entries up to a number, the newest first."""
    rows = await db.execute_fetchall(
        "SELECT entry, before_id, after_id, actor_id, number FROM audit WHERE game_id = ? AND number <= ? "
        "ORDER BY number DESC LIMIT ?",
        (game_id, last, most),
    )
    return [Record(read_entry(entry), *rest) for entry, *rest in rows]


async def disputed_games(db: Connection, guild_id: int) -> list[tuple[int, int, str]]:
    """List the id, channel and title of a server's games that have an open dispute, the newest first."""
    rows = await db.execute_fetchall(
        "SELECT id, channel_id, title FROM games WHERE guild_id = ? AND json_array_length(books, '$.complaints') "
        "ORDER BY id DESC",
        (guild_id,),
    )
    return [(row[0], row[1], row[2]) for row in rows]
