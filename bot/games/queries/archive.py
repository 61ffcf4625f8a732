"""Look back over a game: its audit log, its orders, its boards and its export."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.games.errors import GameError
from bot.games.play.undo import snapshot_after, written
from bot.games.queries.moments import Moment, given, moments
from bot.games.session.transactions import GameTransactions, check_begun
from bot.store import audit, games
from bot.store.audit import Record
from bot.store.games import Game, Status
from bot.store.log import Engines, GameLog, Link, Packed, Source
from rules.core.engine import Engine, Opaque, Public
from rules.core.errors import OrderError
from rules.core.events import Event
from rules.core.orders import Override
from rules.core.overrides.kinds import Cancel, Set, Shuffle
from rules.files.model import WarFile
from rules.files.verdict import AnyFile, read_any_file
from rules.files.writing import exported_file, without_secrets


@dataclass(frozen=True)
class Chronicle:
    """A whole game, still packed: whoever draws it does the slow decoding, and gets only what is public."""

    _engines: Engines
    _steps: list[tuple[str, Packed | None, str]] = field(repr=False)

    def boards(self) -> Iterator[tuple[Opaque, tuple[Event, ...]]]:
        """Yield the position at the start of each turn and at the end, with the events that led to it."""
        told: tuple[Event, ...] = ()
        for name, snapshot, events in self._steps:
            engine = self._engines[name]
            told += engine.stored.load_events(events)
            if snapshot:
                yield engine.public_view(snapshot.load(self._engines)), told
                told = ()


async def read_chronicle(log: GameLog, step: int) -> Chronicle:
    return Chronicle(log.engines, await log.checkpoints(step))


@dataclass(frozen=True)
class Export:
    """A war file, with the overrides of the current turn that it holds and those that it could not hold."""

    war: AnyFile
    applied: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


class Archive:
    """Read a game's past. Each method raises `GameError` for a game that has not begun."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._database, self._log = transactions.database, transactions.log

    async def chronicle(self, game: Game) -> Chronicle:
        check_begun(game)
        async with self._database.reading() as db:
            return await read_chronicle(log := self._log(db, game.id), await log.last_public_step())

    async def moments(self, game: Game) -> list[Moment]:
        return moments(await self._line(game))

    async def orders(self, game: Game) -> list[Moment]:
        return given(await self._line(game))

    async def audit(self, game: Game, most: int, last: int | None = None) -> list[Record]:
        """List entries of the audit log, the newest first."""
        db = self._database.reader
        return await audit.up_to(db, game.id, last or await audit.last_number(db, game.id), most)

    async def running_on(self, guild_id: int) -> dict[int, str]:
        return await games.running_on(self._database.reader, guild_id)

    async def disputed_on(self, guild_id: int) -> list[tuple[int, int, str]]:
        return await audit.disputed_games(self._database.reader, guild_id)

    async def game_on(self, guild_id: int, game_id: int) -> Game:
        game = await games.by_id(self._database.reader, game_id)
        if game is None or game.place.guild_id != guild_id:
            raise GameError("This server has no such game. Choose one from the list.")
        return game

    async def export(self, game: Game) -> Export:
        """Export all of a finished game, or the public position of a running one."""
        check_begun(game)
        async with self._database.reading() as db:
            now = await games.by_id(db, game.id) or game  # it may have been rewound since it was read
            line = await (log := self._log(db, game.id)).line_to()
            if now.status is Status.OVER:
                return _whole_game(line)
            return await _running_game(log, line)

    async def _line(self, game: Game) -> list[Link]:
        check_begun(game)
        async with self._database.reading() as db:
            return await self._log(db, game.id).line_to()


def _whole_game(line: list[Link]) -> Export:
    """Export the opening with its secrets, and every order and override that stands."""
    return Export(_opening(line).model_copy(update={"orders": tuple(filter(None, map(written, line)))}))


async def _running_game(log: GameLog, line: list[Link]) -> Export:
    """Export the position before this turn's orders or the sealed deployments, with every override made since."""
    engine, start = line[-1].engine, len(line)
    while (snapshot := await snapshot_after(log, line[:start])).status.mid_turn:
        start -= 1
    untouched = not (any(link.begins for link in line) or _overrides(line))
    if untouched and isinstance(opening := _opening(line), WarFile):
        return Export(without_secrets(opening))
    public, applied, left_out = snapshot.public, list[str](), list[str]()
    for notation in _overrides(line[start:]):
        after = _overruled(engine, public, engine.read_override(notation))
        (applied if after else left_out).append(engine.redact(notation))
        public = after or public
    return Export(exported_file(engine.export(public)), tuple(applied), tuple(left_out))


def _opening(line: list[Link]) -> AnyFile:
    return read_any_file(line[0].notation or "")


def _overrides(links: list[Link]) -> list[str]:
    """List the overrides, but for those that only take back an attack or a sealed order, which no export holds."""
    return [
        link.notation
        for link in links
        if link.source is not Source.START and link.notation and link.faction is None
        if not isinstance(link.engine.read_override(link.notation), Cancel | Shuffle)
    ]


def _overruled(engine: Engine[Any, Public, Any], public: Public, override: Override) -> Public | None:
    """Make an override at the start of a turn, or return None if it is impossible without the turn's orders.

    The real secrets take no part, so the result cannot give one away.
    """
    if isinstance(override, Set) and override.key == "hand":
        override = Set(override.faction, "cards", len(override.value) if isinstance(override.value, tuple) else 0)
    try:
        after = engine.public_view(engine.overrule(engine.blind(public), override).state)
    except OrderError:
        return None
    status = engine.status(after)
    return None if status.over or status.mid_turn else after
