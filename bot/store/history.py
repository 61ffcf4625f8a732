"""Stretches of the log, without the steps that were taken back unless those are asked for."""

from dataclasses import dataclass

from bot.store.database import Connection
from bot.store.log import Packed, Source
from rules import Faction
from rules.war import saving
from rules.war.events import Event, Whisper

_STANDING = "game_id = :game AND number <= :step AND (undone_by IS NULL OR undone_by > :step)"


@dataclass(frozen=True)
class Entry:
    """A step as the log holds it. `notation` may be a sealed order, and the whispers are secret."""

    number: int
    source: Source
    faction: Faction | None
    notation: str | None
    events: tuple[Event, ...]
    whispers: tuple[Whisper, ...]


async def since_landmark(db: Connection, game_id: int, step: int) -> list[Entry]:
    """The steps after the last board that was shown before this step, up to and with this one."""
    landmark = "SELECT landmark = 1 FROM snapshots WHERE snapshots.game_id = :game AND step = number"
    shown = _last(f"number < :step AND ({landmark})")
    return await _entries(db, game_id, step, f"{_STANDING} AND number > coalesce(({shown}), -1)")


async def parent(db: Connection, game_id: int, step: int) -> int:
    """The step that this one went on from, or -1 for the start."""
    sql = "SELECT coalesce(follows, number - 1) FROM steps WHERE game_id = ? AND number = ?"
    ((found,),) = await db.execute_fetchall(sql, (game_id, step))
    return int(found)


async def landmarks(db: Connection, game_id: int, step: int) -> list[tuple[Packed | None, str]]:
    """For each step up to this one, its snapshot if that is a landmark or the last, and its events. None is decoded."""
    rows = await db.execute_fetchall(
        f"SELECT number, format, state, events FROM (SELECT number, events FROM steps WHERE {_STANDING}) "
        "LEFT JOIN snapshots ON game_id = :game AND step = number AND (landmark OR step = :step) ORDER BY number",
        {"game": game_id, "step": step},
    )
    return [(data and Packed(game_id, number, version, data), told) for number, version, data, told in rows]


async def end_of_own_turn(db: Connection, game_id: int, step: int, faction: Faction) -> int:
    """The last step with which the faction's player ended a turn in person, or -1."""
    sql = _last("ends_turn = :faction AND source = 'player'")
    rows = await db.execute_fetchall(sql, {"game": game_id, "step": step, "faction": faction})
    return next((int(number) for (number,) in rows), -1)


async def end_of_earlier_turn(db: Connection, game_id: int, step: int, turns: int) -> int:
    """The step after which that many turns have ended, or -1 if the war is no longer than that."""
    sql = _last("ends_turn NOTNULL") + " OFFSET :turns"
    rows = await db.execute_fetchall(sql, {"game": game_id, "step": step, "turns": turns})
    return next((int(number) for (number,) in rows), -1)


async def after(db: Connection, game_id: int, step: int, earlier: int) -> list[Entry]:
    """The steps after an earlier one, up to and with this one."""
    return await _entries(db, game_id, step, f"{_STANDING} AND number > {earlier:d}")


async def undos_after(db: Connection, game_id: int, step: int, earlier: int) -> list[tuple[int, Source]]:
    """The undos and rewinds after an earlier step, including those that a later one went back past."""
    rows = await db.execute_fetchall(
        "SELECT number, source FROM steps WHERE game_id = ? AND number > ? AND number <= ? AND follows NOTNULL",
        (game_id, earlier, step),
    )
    return [(number, Source(source)) for number, source in rows]


async def taken_back_by(db: Connection, game_id: int, step: int) -> list[Entry]:
    """The steps that this undo or rewind took back."""
    return await _entries(db, game_id, step, "game_id = :game AND undone_by = :step")


async def from_last_order_of(db: Connection, game_id: int, step: int, faction: Faction) -> list[Entry]:
    """The last order that a person gave for the faction, and all after it. Empty if there is no such order."""
    own = "faction = :faction AND source IN ('player', 'queue')"
    return await _entries(db, game_id, step, f"{_STANDING} AND number >= ({_last(own)})", faction)


def _last(condition: str) -> str:
    return f"SELECT number FROM steps WHERE {_STANDING} AND {condition} ORDER BY number DESC LIMIT 1"


async def _entries(db: Connection, game_id: int, step: int, condition: str, who: Faction | None = None) -> list[Entry]:
    rows = await db.execute_fetchall(
        f"SELECT number, source, faction, notation, events FROM steps WHERE {condition} ORDER BY number",
        {"game": game_id, "step": step, "faction": who},
    )
    return [
        Entry(
            number,
            Source(source),
            faction and Faction(faction),
            notation,
            saving.load_events(told),
            saving.load_whispers(told),
        )
        for number, source, faction, notation, told in rows
    ]
