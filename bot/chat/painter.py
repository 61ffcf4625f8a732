"""Drawing maps off the event loop."""

import asyncio
import io
import logging
from dataclasses import dataclass

import discord

import renderer
from bot.store.games import Game
from rules import PublicView

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picture:
    """A map, with its alt text."""

    data: bytes
    description: str

    def file(self) -> discord.File:
        return discord.File(io.BytesIO(self.data), "map.png", description=self.description)


class Painter:
    """Draws two maps at a time at most, so that a backlog cannot take all memory."""

    def __init__(self) -> None:
        self._easels = asyncio.Semaphore(2)

    async def paint(self, game: Game, public: PublicView) -> Picture | None:
        """None if the drawing failed, which must never stop a turn."""
        scene = renderer.Scene(public, game.title, {faction: holder.name for faction, holder in game.seats.items()})
        try:
            async with self._easels:
                return Picture(await asyncio.to_thread(renderer.draw_map, scene), renderer.alt_text(scene))
        except Exception:
            log.exception("Game %s: the map could not be drawn", game.id)
            return None
