"""The log of a war, and the snapshot after each of its steps."""

import json
import zlib
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from bot.store.database import Connection
from bot.store.faults import DamagedError
from rules import Faction, Order, Outcome, State, write_order
from rules.war import saving
from rules.war.events import Event, TurnBegan, TurnEnded, Whisper


class Source(StrEnum):
    """Who brought a step about."""

    START = "start"
    PLAYER = "player"
    FORCED = "forced"
    PLAN = "plan"
    QUEUE = "queue"
    COMPUTER = "computer"
    UNDO = "undo"
    MODERATOR = "moderator"


class Landmark(IntEnum):
    """Whether a snapshot is a turn's start, a stage of mobilization or the end, and so outlives its war."""

    NO = 0
    SHOWN = 1
    UNSHOWN = 2  # between two turns of the computer


@dataclass(frozen=True)
class Step:
    """One order and all that came of it. A step with no order has a `notation`: the war file, or an override."""

    number: int
    source: Source
    order: Order | None
    outcome: Outcome
    interaction_id: int | None = None
    notation: str | None = None
    follows: int | None = None  # for an undo or a rewind: the step that it goes back to


@dataclass(frozen=True)
class Packed:
    """A snapshot as it is stored."""

    game_id: int
    step: int
    version: int
    data: bytes = field(repr=False)

    def load(self) -> State:
        try:
            return saving.load_state(zlib.decompress(self.data), self.version)
        except (zlib.error, ValueError, TypeError):  # the cause is left out: it may quote a hand
            raise DamagedError(f"Game {self.game_id}: the position after step {self.step} cannot be read") from None


async def append(db: Connection, game_id: int, step: Step, *, landmark: Landmark) -> None:
    order, outcome = step.order, step.outcome
    given = (order.faction, write_order(order)) if order else (None, step.notation)
    events = saving.dump_events((*outcome.events, *outcome.whispers))
    ends_turn = next((event.faction for event in outcome.events if isinstance(event, TurnEnded)), None)
    await db.execute_fetchall(
        "INSERT INTO steps (game_id, number, source, faction, notation, events, ends_turn, interaction_id, follows) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (game_id, step.number, step.source, *given, events, ends_turn, step.interaction_id, step.follows),
    )
    await db.execute_fetchall(
        "INSERT INTO snapshots (game_id, step, landmark, format, state) VALUES (?, ?, ?, ?, ?)",
        (game_id, step.number, landmark, saving.FORMAT, zlib.compress(saving.dump_state(outcome.state))),
    )


async def has_interaction(db: Connection, interaction_id: int) -> bool:
    return bool(await db.execute_fetchall("SELECT 1 FROM steps WHERE interaction_id = ?", (interaction_id,)))


async def latest(db: Connection, game_id: int) -> tuple[int, State]:
    """The number of the last step, and the state after it."""
    ((step, version, data),) = await db.execute_fetchall(
        "SELECT step, format, state FROM snapshots WHERE game_id = ? ORDER BY step DESC LIMIT 1", (game_id,)
    )
    return step, Packed(game_id, step, version, data).load()


async def last_step(db: Connection, game_id: int) -> int:
    ((step,),) = await db.execute_fetchall("SELECT max(number) FROM steps WHERE game_id = ?", (game_id,))
    return int(step)


async def snapshot(db: Connection, game_id: int, step: int) -> State:
    """Raises `DamagedError` if it cannot be read, or has been thinned out."""
    rows = await db.execute_fetchall(
        "SELECT format, state FROM snapshots WHERE game_id = ? AND step = ?", (game_id, step)
    )
    return Packed(game_id, step, *next(iter(rows), (saving.FORMAT, b""))).load()


async def thin_out(db: Connection, game_id: int) -> None:
    """A finished war keeps its whole log, but of its snapshots only the first and the landmarks."""
    await db.execute_fetchall("DELETE FROM snapshots WHERE game_id = ? AND step > 0 AND NOT landmark", (game_id,))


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


@dataclass(frozen=True)
class Link:
    """A step, without its events. `notation` may hold a secret."""

    number: int
    source: Source
    faction: Faction | None
    notation: str | None
    follows: int | None
    begins: TurnBegan | None
    message: tuple[int, int] | None  # its channel and its id


async def line_to(db: Connection, game_id: int, step: int) -> list[Link]:
    """The steps that led to this one, from the start, whether or not they have been taken back since."""
    rows = await db.execute_fetchall(
        "SELECT number, source, faction, notation, follows, channel_id, message_id, "
        "CASE WHEN instr(events, '\"TurnBegan\"') THEN events END "
        "FROM steps WHERE game_id = ? AND number <= ? ORDER BY number DESC",
        (game_id, step),
    )
    line, wanted = [], step
    for number, source, faction, notation, follows, channel, message, told in rows:
        if number == wanted:
            where = (channel, message) if message else None
            line.append(
                Link(number, Source(source), faction and Faction(faction), notation, follows, _turn(told), where)
            )
            wanted = number - 1 if follows is None else follows
    return line[::-1]


def _turn(told: str | None) -> TurnBegan | None:
    begun = [row for row in json.loads(told) if row["type"] == TurnBegan.__name__] if told else []
    return next((one for one in saving.load_events(json.dumps(begun[-1:])) if isinstance(one, TurnBegan)), None)


async def let_stand(db: Connection, game_id: int, line: list[Link], by: int) -> None:
    """From step `by` on, these steps stand and all other earlier ones are taken back."""
    standing = "number IN (SELECT value FROM json_each(:line))"
    await db.execute_fetchall(
        f"UPDATE steps SET undone_by = CASE WHEN {standing} THEN NULL ELSE :by END "
        f"WHERE game_id = :game AND number < :by AND ({standing}) = (undone_by NOTNULL)",
        {"game": game_id, "by": by, "line": json.dumps([link.number for link in line])},
    )
