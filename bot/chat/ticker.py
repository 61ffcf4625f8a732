"""Driving the timekeeper: every few seconds and after each change, but only while Discord can be heard."""

import asyncio
import logging

from discord.ext import tasks

from bot.games.clock.timekeeper import Timekeeper

log = logging.getLogger(__name__)

TICK_SECONDS = 5


class Ticker:
    """While the connection is down nobody can give orders, so no tick is made and that time is given back."""

    def __init__(self, timekeeper: Timekeeper) -> None:
        self._timekeeper = timekeeper
        self._connected = False
        self._wanted = False
        self._ticking: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._timekeeper.start()
        self._poll.start()

    def set_connected(self, connected: bool) -> None:
        self._connected = connected
        self.wake()

    def wake(self) -> None:
        self._wanted = True
        if self._connected and (self._ticking is None or self._ticking.done()):
            self._ticking = asyncio.create_task(self._tick())

    async def close(self) -> None:
        self._connected = False
        self._poll.cancel()
        if self._ticking is not None:
            self._ticking.cancel()
            await asyncio.gather(self._ticking, return_exceptions=True)

    @tasks.loop(seconds=TICK_SECONDS)
    async def _poll(self) -> None:
        self.wake()

    async def _tick(self) -> None:
        while self._wanted and self._connected:
            self._wanted = False
            try:
                await self._timekeeper.tick()
            except Exception:
                log.exception("The clock could not be read")
                return
