"""Driving the timekeeper: every few seconds and after each change, but only while Discord can be reached."""

import asyncio
import logging

from bot.chat.connection.monitor import ConnectionMonitor
from bot.chat.steady_loop import SteadyLoop
from bot.games.services import Timekeeper
from bot.games.types import HEARTBEAT

log = logging.getLogger(__name__)

TICK_SECONDS = 5
_ROUNDS_A_PROBE = HEARTBEAT // TICK_SECONDS
_CORRECTIONS_A_ROUND = 25


class Ticker:
    """While the line is down nobody can give orders, so no tick is made."""

    def __init__(self, timekeeper: Timekeeper, line: ConnectionMonitor) -> None:
        self._timekeeper = timekeeper
        self._line = line
        self._wanted = False
        self._poll = SteadyLoop(self._round, TICK_SECONDS)
        self._ticking: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._timekeeper.start()
        self._poll.start()

    def wake(self) -> None:
        self._wanted = True
        if self._line.up and (self._ticking is None or self._ticking.done()):
            self._ticking = asyncio.create_task(self._tick())

    async def close(self) -> None:
        self._poll.cancel()
        if self._ticking is not None:
            self._ticking.cancel()
            await asyncio.gather(self._ticking, return_exceptions=True)

    async def _round(self) -> None:
        if not self._line.up or self._line.in_doubt or (self._poll.current_loop + 1) % _ROUNDS_A_PROBE == 0:
            self._line.check()
        if self._line.up:
            self._timekeeper.correct_posts(_CORRECTIONS_A_ROUND)
        self.wake()

    async def _tick(self) -> None:
        while self._wanted and self._line.up:
            self._wanted = False
            try:
                await self._timekeeper.tick()
            except Exception:
                log.exception("The clock could not be read")
                return
