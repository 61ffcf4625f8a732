"""The log of a war, and the snapshot after each of its steps."""

import zlib
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from bot.store.database import Connection
from bot.store.faults import DamagedError
from rules import Order, Outcome, State, write_order
from rules.war import saving
from rules.war.events import TurnEnded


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
