"""Drawing pictures off the event loop."""

import asyncio
import logging

import renderer
from bot.chat.enclosures import Drawing, Enclosure, LongDrawing
from bot.games.workers import Workers
from bot.store.games import Game
from rules import Faction, HouseRules, begin
from rules.quick_start import quick_start

log = logging.getLogger(__name__)

_LONGEST_LINE = 25


class Painter:
    """Each method returns None if the drawing failed, which must never stop a turn."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._easels = asyncio.Semaphore(2)  # so that a backlog cannot take all memory
        self._long_easel = asyncio.Lock()
        self._asked, self._waiting = asyncio.Lock(), 0

    async def warm_up(self) -> None:
        """So that the first turn's post does not wait for a worker to start and to paint the terrain."""
        try:
            await self._workers.warm_up(_sketch)
        except Exception:
            log.exception("A trial map could not be drawn")

    async def draw(self, game: Game, drawing: Drawing) -> Enclosure | None:
        """For a person who asked. However many do, only one of their pictures is ever ahead of a post's.

        Past a few seconds' wait there is no picture, since words now serve better.
        """
        if isinstance(drawing, LongDrawing):
            return await self.draw_for_post(game, drawing)
        if self._waiting >= _LONGEST_LINE:
            return None
        self._waiting += 1
        try:
            async with self._asked:
                return await self.draw_for_post(game, drawing)
        finally:
            self._waiting -= 1

    async def draw_for_post(self, game: Game, drawing: Drawing) -> Enclosure | None:
        try:
            if isinstance(drawing, LongDrawing):
                async with self._long_easel:
                    return await self._workers.run(drawing)
            async with self._easels:
                return await self._workers.run_short(drawing)
        except Exception:
            log.exception("Game %s: a picture could not be drawn", game.id)
            return None


def _sketch() -> None:
    war = quick_start(tuple(Faction), HouseRules(), 0).model_copy(update={"seed": 0})
    renderer.draw_map(renderer.Scene(begin(war).state.public, "", {}))
