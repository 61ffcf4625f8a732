"""A game's log of steps, with the snapshot after each. Every row names the engine that reads it.

The log is a tree: an undo or a rewind branches off, and one line from the start to the last step stands.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any, TypeAlias

from cachetools import LRUCache

from bot.store.database import Connection
from bot.store.faults import DamagedError
from rules.core.engine import AnyEngine, Effects, Opaque, Status
from rules.core.events import Event, Outcome, PrivateEvent, TurnBegan
from rules.core.factions import Faction
from rules.core.orders import Order

Engines: TypeAlias = Mapping[str, AnyEngine]

_RECENT_STATES = 64
_STANDING = "game_id = :game AND number <= :step AND (undone_by IS NULL OR undone_by > :step)"


class Source(StrEnum):
    """Who brought a step about."""

    START = "start"  # the opening of either half
    PLAYER = "player"
    PRIVATE = "private"  # an order that only its own seat is told of. Nobody else may notice it, and no undo drops it
    FORCED = "forced"
    PLAN = "plan"
    QUEUE = "queue"
    COMPUTER = "computer"
    UNDO = "undo"
    MODERATOR = "moderator"


class Checkpoint(IntEnum):
    """Whether a snapshot is a turn's start, a stage of setting up or the end, and so outlives its game."""

    NO = 0
    SHOWN = 1
    UNSHOWN = 2  # between two turns of the computer


@dataclass(frozen=True)
class Snapshot:
    """The state after a step, secrets included."""

    step: int
    engine: AnyEngine
    state: Opaque = field(repr=False)

    @property
    def public(self) -> Opaque:
        return self.engine.public_view(self.state)

    @cached_property
    def status(self) -> Status:
        return self.engine.status(self.public)


@dataclass(frozen=True)
class Step:
    """One order and all that came of it. A step with no order has a `notation`: an opening's file, or an override."""

    number: int
    engine: AnyEngine
    source: Source
    order: Order | None
    outcome: Outcome[Any]
    effects: Effects
    interaction_id: int | None = None
    notation: str | None = None
    follows: int | None = None  # for an undo or a rewind: the step that it goes back to


@dataclass(frozen=True)
class Link:
    """A stored step, without its events. `notation` may hold a secret."""

    number: int
    engine: AnyEngine
    source: Source
    faction: Faction | None
    notation: str | None
    follows: int | None
    begins: TurnBegan | None
    message: tuple[int, int] | None  # its channel and its id
    hidden: int  # how many private steps the log has up to this one, standing or not


@dataclass(frozen=True)
class Entry:
    """A stored step, with its events. `notation` may be a sealed order, and the whispers are secret."""

    number: int
    engine: AnyEngine
    source: Source
    faction: Faction | None
    notation: str | None
    events: tuple[Event, ...]
    whispers: tuple[PrivateEvent, ...]


@dataclass(frozen=True)
class Packed:
    """A snapshot as it is stored. Two are equal if they hold the same state."""

    game_id: int = field(compare=False)
    step: int = field(compare=False)
    engine: str
    version: int
    data: bytes = field(repr=False)

    def load(self, engines: Engines) -> Opaque:
        """Decode the state, or raise `DamagedError`."""
        try:
            return engines[self.engine].stored.load_state(zlib.decompress(self.data), self.version)
        except (zlib.error, ValueError, TypeError, KeyError):  # the cause is left out: it may quote a hand
            raise DamagedError(f"Game {self.game_id}: the position after step {self.step} cannot be read") from None


class Logs:
    """Open any game's log. It keeps the last few states, so that a step's reply and post need not decode them again.

    A state is found by its stored bytes, so a rollback or a restored backup cannot make it stale.
    """

    def __init__(self, engines: Engines) -> None:
        self.engines = engines
        self._recent: LRUCache[Packed, Opaque] = LRUCache(_RECENT_STATES)

    def __call__(self, db: Connection, game_id: int) -> "GameLog":
        return GameLog(db, game_id, self.engines, self._recent)


@dataclass(frozen=True)
class GameLog:
    """One game's log on one connection. Steps that were taken back are left out, unless a method says otherwise."""

    db: Connection
    game_id: int
    engines: Engines
    _recent: LRUCache[Packed, Opaque]

    async def append(self, step: Step, checkpoint: Checkpoint) -> None:
        """Store a step and the snapshot after it."""
        engine, order, outcome, began = step.engine, step.order, step.outcome, step.outcome.turn_began
        row = {
            "game_id": self.game_id,
            "number": step.number,
            "engine": engine.name,
            "source": step.source,
            "faction": order and order.faction,
            "notation": engine.write_order(order) if order else step.notation,
            "events": engine.stored.dump_events((*outcome.events, *outcome.whispers)),
            "ends_turn": step.effects.turn_ended,
            "begins_turn": began and began.faction,
            "begins_round": began and began.round,
            "interaction_id": step.interaction_id,
            "follows": step.follows,
        }
        await self.db.execute_fetchall(f"INSERT INTO steps ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        stored = (engine.name, engine.stored.version, zlib.compress(engine.stored.dump_state(outcome.state)))
        await self.db.execute_fetchall(
            "INSERT INTO snapshots (game_id, step, landmark, engine, format, state) VALUES (?, ?, ?, ?, ?, ?)",
            (self.game_id, step.number, checkpoint, *stored),
        )
        self._recent[Packed(self.game_id, step.number, *stored)] = outcome.state

    async def let_stand(self, line: list[Link], by: int) -> None:
        """Mark these steps as standing from step `by` on, and all other earlier ones as taken back."""
        standing = "number IN (SELECT value FROM json_each(:line))"
        await self._run(
            f"UPDATE steps SET undone_by = CASE WHEN {standing} THEN NULL ELSE :step END "
            f"WHERE game_id = :game AND number < :step AND ({standing}) = (undone_by NOTNULL)",
            step=by,
            line=json.dumps([link.number for link in line]),
        )

    async def thin_out(self) -> None:
        """Delete a finished game's snapshots, but for the first and the checkpoints."""
        await self._run("DELETE FROM snapshots WHERE game_id = :game AND step > 0 AND NOT landmark")

    async def latest(self) -> Snapshot:
        """Load the newest snapshot, or raise `DamagedError`."""
        ((step, *stored),) = await self._run(
            "SELECT step, engine, format, state FROM snapshots WHERE game_id = :game ORDER BY step DESC LIMIT 1"
        )
        return self._load(Packed(self.game_id, step, *stored))

    async def snapshot(self, step: int) -> Snapshot:
        """Load the snapshot after a step. Raises `DamagedError` if it cannot be read, or has been thinned out."""
        sql = "SELECT engine, format, state FROM snapshots WHERE game_id = :game AND step = :step"
        return self._load(Packed(self.game_id, step, *next(iter(await self._run(sql, step=step)), ("", 0, b""))))

    async def checkpoints(self, step: int) -> list[tuple[str, Packed | None, str]]:
        """List each step's engine, its snapshot if that is a checkpoint or the last, and its events, all undecoded."""
        rows = await self._run(
            "SELECT number, steps.engine, format, state, events "
            f"FROM (SELECT number, engine, events FROM steps WHERE {_STANDING}) AS steps "
            "LEFT JOIN snapshots ON game_id = :game AND step = number AND (landmark OR step = :step) ORDER BY number",
            step=step,
        )
        return [
            (engine, data and Packed(self.game_id, number, engine, version, data), events)
            for number, engine, version, data, events in rows
        ]

    async def last_step(self) -> int:
        return await self._number("SELECT max(number) FROM steps WHERE game_id = :game")

    async def last_public_step(self) -> int:
        return await self._number(_last("source != 'private'"), step=await self.last_step())

    async def parent(self, step: int) -> int:
        """Find the step that this one went on from, or -1 for the start."""
        sql = "SELECT coalesce(follows, number - 1) FROM steps WHERE game_id = :game AND number = :step"
        return await self._number(sql, step=step)

    async def end_of_own_turn(self, step: int, faction: Faction) -> int:
        """Find the last step with which the faction's player ended a turn in person, or -1."""
        return await self._number(_last("ends_turn = :faction AND source = 'player'"), step=step, faction=faction)

    async def end_of_earlier_turn(self, step: int, turns: int) -> int:
        """Find the step after which that many turns have ended, or -1 if the game is no longer than that."""
        return await self._number(_last("ends_turn NOTNULL") + " OFFSET :turns", step=step, turns=turns)

    async def caught_up_at(self, step: int, faction: Faction, most_turns: int, ended_by: int) -> int:
        """Find the latest of: the half's opening, the faction's last turn ended in person, and so many turns ago.

        A turn that it ended after step `ended_by` does not count.
        """
        opening = _last("source = 'start'")
        own = _last("ends_turn = :faction AND source = 'player' AND number <= :ended_by")
        oldest = _last("ends_turn NOTNULL") + " OFFSET :turns"
        sql = f"SELECT max(({opening}), coalesce(({own}), -1), coalesce(({oldest}), -1))"
        return await self._number(sql, step=step, faction=faction, turns=most_turns, ended_by=ended_by)

    async def from_turn_of(self, step: int, earlier: int) -> list[Entry]:
        """List the public steps up to this one, from that which began the turn or the half of an earlier one."""
        first = _last("number <= :earlier AND (begins_turn NOTNULL OR source = 'start')")
        return await self._entries(
            f"{_STANDING} AND source != 'private' AND number >= ({first})", step=step, earlier=earlier
        )

    async def line_to(self, step: int | None = None) -> list[Link]:
        """List the steps that led to this one, by default the last, whether or not they were taken back since."""
        step = await self.last_step() if step is None else step
        rows = await self._run(
            "SELECT number, engine, source, faction, notation, follows, begins_turn, begins_round, channel_id, "
            "message_id FROM steps WHERE game_id = :game AND number <= :step ORDER BY number DESC",
            step=step,
        )
        line, wanted, hidden = [], step, sum(row[2] == Source.PRIVATE for row in rows)
        for number, engine, source, faction, notation, follows, turn, round_, channel, message in rows:
            if number == wanted:
                given = (self.engines[engine], Source(source), faction and Faction(faction), notation)
                begins = turn and TurnBegan(Faction(turn), round_)
                line.append(Link(number, *given, follows, begins, (channel, message) if message else None, hidden))
                wanted = number - 1 if follows is None else follows
            hidden -= source == Source.PRIVATE
        return line[::-1]

    async def since_checkpoint(self, step: int) -> list[Entry]:
        """List the public steps after the last board that was shown before this step, up to and with this one."""
        checkpoint = "SELECT landmark = 1 FROM snapshots WHERE snapshots.game_id = :game AND step = number"
        shown = _last(f"number < :step AND ({checkpoint})")
        since = f"source != 'private' AND number > coalesce(({shown}), -1)"
        return await self._entries(f"{_STANDING} AND {since}", step=step)

    async def after(self, step: int, earlier: int) -> list[Entry]:
        """List the steps after an earlier one, up to and with this one."""
        return await self._entries(f"{_STANDING} AND number > :earlier", step=step, earlier=earlier)

    async def from_last_order_of(self, step: int, faction: Faction) -> list[Entry]:
        """List the last order that a person gave for the faction, and all after it. Empty if there is none."""
        own = _last("faction = :faction AND source IN ('player', 'queue')")
        return await self._entries(f"{_STANDING} AND number >= ({own})", step=step, faction=faction)

    async def taken_back_by(self, step: int) -> list[Entry]:
        """List the steps that this undo or rewind took back."""
        return await self._entries("game_id = :game AND undone_by = :step", step=step)

    async def undos_after(self, step: int, earlier: int) -> list[tuple[int, Source]]:
        """List the undos and rewinds after an earlier step, including those that a later one went back past."""
        rows = await self._run(
            "SELECT number, source FROM steps "
            "WHERE game_id = :game AND number > :earlier AND number <= :step AND follows NOTNULL",
            step=step,
            earlier=earlier,
        )
        return [(number, Source(source)) for number, source in rows]

    def _load(self, packed: Packed) -> Snapshot:
        if packed not in self._recent:
            self._recent[packed] = packed.load(self.engines)
        return Snapshot(packed.step, self.engines[packed.engine], self._recent[packed])

    async def _entries(self, condition: str, **values: object) -> list[Entry]:
        sql = f"SELECT number, engine, source, faction, notation, events FROM steps WHERE {condition} ORDER BY number"
        entries = []
        for number, name, source, faction, notation, events in await self._run(sql, **values):
            engine = self.engines[name]
            told = (engine.stored.load_events(events), engine.stored.load_whispers(events))
            entries.append(Entry(number, engine, Source(source), faction and Faction(faction), notation, *told))
        return entries

    async def _number(self, sql: str, **values: object) -> int:
        return next((int(number) for (number,) in await self._run(sql, **values)), -1)

    async def _run(self, sql: str, **values: object) -> list[Any]:
        return list(await self.db.execute_fetchall(sql, {"game": self.game_id, **values}))


async def has_interaction(db: Connection, interaction_id: int) -> bool:
    """Say whether any game has logged a step for this Discord interaction."""
    return bool(await db.execute_fetchall("SELECT 1 FROM steps WHERE interaction_id = ?", (interaction_id,)))


def _last(condition: str) -> str:
    return f"SELECT number FROM steps WHERE {_STANDING} AND {condition} ORDER BY number DESC LIMIT 1"
