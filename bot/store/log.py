"""The log of a war, and the snapshot after each of its steps."""

import zlib
from dataclasses import dataclass
from enum import StrEnum

from bot.store.database import Connection
from rules import Order, Outcome, State, saving, write_order
from rules.events import TurnEnded


class Source(StrEnum):
    """Who brought a step about."""

    START = "start"
    PLAYER = "player"
    FORCED = "forced"
    PLAN = "plan"
    QUEUE = "queue"
    COMPUTER = "computer"
    UNDO = "undo"


@dataclass(frozen=True)
class Step:
    """One order and all that came of it. The start of the war (step 0) and an undo have no order."""

    number: int
    source: Source
    order: Order | None
    outcome: Outcome
    interaction_id: int | None = None


async def append(db: Connection, game_id: int, step: Step, *, landmark: bool) -> None:
    order, outcome = step.order, step.outcome
    given = (order.faction, write_order(order)) if order else (None, None)
    events = saving.dump_events((*outcome.events, *outcome.whispers))
    ends_turn = next((event.faction for event in outcome.events if isinstance(event, TurnEnded)), None)
    await db.execute_fetchall(
        "INSERT INTO steps (game_id, number, source, faction, notation, events, ends_turn, interaction_id) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game_id, step.number, step.source, *given, events, ends_turn, step.interaction_id),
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
    return step, saving.load_state(zlib.decompress(data), version)


async def snapshot(db: Connection, game_id: int, step: int) -> State:
    ((version, data),) = await db.execute_fetchall(
        "SELECT format, state FROM snapshots WHERE game_id = ? AND step = ?", (game_id, step)
    )
    return saving.load_state(zlib.decompress(data), version)


async def mark_undone(db: Connection, game_id: int, first: int, by: int) -> None:
    await db.execute_fetchall(
        "UPDATE steps SET undone_by = ? WHERE game_id = ? AND number >= ? AND undone_by IS NULL", (by, game_id, first)
    )


async def thin_out(db: Connection, game_id: int) -> None:
    """A finished war keeps its whole log, but of its snapshots only the first and the landmarks."""
    await db.execute_fetchall("DELETE FROM snapshots WHERE game_id = ? AND step > 0 AND NOT landmark", (game_id,))
