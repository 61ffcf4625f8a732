"""Looking back over a war: its audit log, its orders, its boards and its export."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.games import exports
from bot.games.errors import GameError
from bot.games.moderating.moments import Moment, given, moments
from bot.games.session.transactions import check_begun
from bot.store import audit, games, log
from bot.store.audit import Record
from bot.store.database import Connection, Database
from bot.store.games import Game, Status
from bot.store.log import Link, Packed
from rules import PublicView
from rules.war import saving
from rules.war.events import Event


@dataclass(frozen=True)
class Chronicle:
    """A whole war, still packed: whoever draws it does the slow decoding, and gets only what is public."""

    _steps: list[tuple[Packed | None, str]] = field(repr=False)

    def boards(self) -> Iterator[tuple[PublicView, tuple[Event, ...]]]:
        """The position at the start of each turn and at the end, with what led to it."""
        told: tuple[Event, ...] = ()
        for snapshot, events in self._steps:
            told += saving.load_events(events)
            if snapshot:
                yield snapshot.load().public, told
                told = ()


async def read_chronicle(db: Connection, game_id: int, step: int) -> Chronicle:
    return Chronicle(await log.landmarks(db, game_id, step))


class Archive:
    """Each method raises `GameError` for a game that has not begun."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def chronicle(self, game: Game) -> Chronicle:
        check_begun(game)
        async with self._database.reading() as db:
            return await read_chronicle(db, game.id, await log.last_step(db, game.id))

    async def moments(self, game: Game) -> list[Moment]:
        return moments(await self._line(game))

    async def orders(self, game: Game) -> list[Moment]:
        return given(await self._line(game))

    async def audit(self, game: Game, most: int, last: int | None = None) -> list[Record]:
        """The newest first."""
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

    async def export(self, game: Game) -> exports.Export:
        """Export all of a finished war, or the public position of a running one."""
        check_begun(game)
        async with self._database.reading() as db:
            now = await games.by_id(db, game.id) or game  # it may have been rewound since it was read
            line = await log.line_to(db, game.id, await log.last_step(db, game.id))
            if now.status is Status.OVER:
                return exports.whole_war(line)
            return await exports.running_war(db, game.id, line)

    async def _line(self, game: Game) -> list[Link]:
        check_begun(game)
        async with self._database.reading() as db:
            return await log.line_to(db, game.id, await log.last_step(db, game.id))
