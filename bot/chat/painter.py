"""Drawing maps off the event loop."""

import asyncio
import logging
from collections.abc import Callable

import renderer
from bot.chat.enclosures import Enclosure
from bot.store.games import Game
from rules import PublicView

log = logging.getLogger(__name__)


class Painter:
    """Draws two maps at a time at most, so that a backlog cannot take all memory."""

    def __init__(self) -> None:
        self._easels = asyncio.Semaphore(2)

    async def paint(self, game: Game, public: PublicView) -> Enclosure | None:
        scene = renderer.Scene(public, game.title, {faction: holder.name for faction, holder in game.seats.items()})
        return await self.draw(game, lambda: Enclosure("map.png", renderer.draw_map(scene), renderer.alt_text(scene)))

    async def draw(self, game: Game, drawing: Callable[[], Enclosure]) -> Enclosure | None:
        """None if the drawing failed, which must never stop a turn."""
        try:
            async with self._easels:
                return await asyncio.to_thread(drawing)
        except Exception:
            log.exception("Game %s: a picture could not be drawn", game.id)
            return None
