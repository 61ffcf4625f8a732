"""Drawing maps off the event loop."""

import asyncio
import logging

from bot.chat.enclosures import Drawing, Enclosure
from bot.games.workers import Workers
from bot.store.games import Game

log = logging.getLogger(__name__)


class Painter:
    """Draws two maps at a time at most, so that a backlog cannot take all memory."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._easels = asyncio.Semaphore(2)

    async def draw(self, game: Game, drawing: Drawing) -> Enclosure | None:
        """None if the drawing failed, which must never stop a turn."""
        try:
            async with self._easels:
                return await self._workers.run(drawing)
        except Exception:
            log.exception("Game %s: a picture could not be drawn", game.id)
            return None
