"""Run the repeated work: the game clocks every few seconds, and the chores every few minutes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any, TypeAlias

import discord
from discord.ext import tasks

from bot.chat.connection.monitor import ConnectionMonitor
from bot.games.services import Services, Timekeeper
from bot.games.types import HEARTBEAT

_Round: TypeAlias = Callable[[], Coroutine[Any, Any, None]]
log = logging.getLogger(__name__)
TICK_SECONDS = 5
_ROUNDS_A_PROBE = HEARTBEAT // TICK_SECONDS
_CORRECTIONS_A_ROUND = 25
FIRST_SECONDS = 60  # a start has more urgent work
ROUND_SECONDS = 600
_UNKNOWN_MEMBER = 10007


class SteadyLoop(tasks.Loop[_Round]):
    """Sleep for the same time after each round.

    discord.py's own loop aims at times of day, so it stops while a clock that was set back catches up, and replays
    every round that a clock set ahead has skipped.
    """

    def __init__(self, each_round: _Round, seconds: float) -> None:
        missing = discord.utils.MISSING
        super().__init__(each_round, seconds, missing, missing, missing, count=None, reconnect=True, name=None)

    def _try_sleep_until(self, dt: datetime) -> Awaitable[None]:
        sleep: Awaitable[None] = super()._try_sleep_until(discord.utils.utcnow() + timedelta(seconds=self.seconds or 0))
        return sleep


class Ticker:
    """Wakes the timekeeper every few seconds and after each change, while Discord can be reached."""

    def __init__(self, timekeeper: Timekeeper, monitor: ConnectionMonitor) -> None:
        self._timekeeper = timekeeper
        self._monitor = monitor
        self._wanted = False
        self._poll = SteadyLoop(self._round, TICK_SECONDS)
        self._ticking: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._timekeeper.start()
        self._poll.start()

    def wake(self) -> None:
        self._wanted = True
        if self._monitor.up and (self._ticking is None or self._ticking.done()):
            self._ticking = asyncio.create_task(self._tick())

    async def close(self) -> None:
        self._poll.cancel()
        if self._ticking is not None:
            self._ticking.cancel()
            await asyncio.gather(self._ticking, return_exceptions=True)

    async def _round(self) -> None:
        if not self._monitor.up or self._monitor.in_doubt or (self._poll.current_loop + 1) % _ROUNDS_A_PROBE == 0:
            self._monitor.check()
        if self._monitor.up:
            self._timekeeper.correct_posts(_CORRECTIONS_A_ROUND)
        self.wake()

    async def _tick(self) -> None:
        while self._wanted and self._monitor.up:
            self._wanted = False
            try:
                await self._timekeeper.tick()
            except Exception:
                log.exception("The clock could not be read")
                return


class Housekeeper:
    """Runs the chores. One that fails is logged and tried again in the next round, and stops no other."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._rounds = SteadyLoop(self._round, FIRST_SECONDS)
        self._lobbies, self._seasons = services.idle_lobbies, services.seasons

    def start(self) -> None:
        self._rounds.start()

    async def close(self) -> None:
        self._rounds.cancel()
        if task := self._rounds.get_task():
            await asyncio.gather(task, return_exceptions=True)

    async def do_chores(self) -> None:
        await _attempt("Sending the posts that were held overnight", self._services.housekeeping.release_held)
        if not self._services.downtime.ongoing:  # nobody could answer a warning
            await _attempt("Looking for idle lobbies", self._lobbies.check_silence)
            await _attempt("Looking for hosts who have left", lambda: self._lobbies.check_hosts(self._has_left))
            await _attempt("Looking for players who are absent from seasons", self._seasons.check_absences)
            await _attempt("Looking for players who have left", lambda: self._seasons.check_members(self._has_left))
        await _attempt("Looking for servers that the bot has left", self._drop_left_servers)
        await _attempt("Deleting unused progress in the tutorials", self._services.tutorials.forget_unused)
        await _attempt("The daily backup", self._services.housekeeping.back_up)

    async def _round(self) -> None:
        """Do nothing at the start. The first wait is the loop's own, since SimCord takes a plain sleep for work."""
        if self._rounds.current_loop:
            self._rounds.change_interval(seconds=ROUND_SECONDS)
            await self.do_chores()

    async def _drop_left_servers(self) -> None:
        """Delete the servers that the bot has left. Polling also finds a removal while the bot was down."""
        if self._client.is_ready():
            for guild_id in await self._services.housekeeping.take_roll({guild.id for guild in self._client.guilds}):
                if await self._is_gone(guild_id):
                    await self._services.housekeeping.delete_server(guild_id)

    async def _has_left(self, guild_id: int, user_id: int) -> bool:
        """Ask Discord whether a member has left. Any answer but "unknown member" counts as still there."""
        try:
            if guild := self._client.get_guild(guild_id):
                await guild.fetch_member(user_id)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_MEMBER
        return False

    async def _is_gone(self, guild_id: int) -> bool:
        """Ask Discord whether the bot has left a server, since the client's list is out of date during an outage."""
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            return True
        return False


async def _attempt(what: str, chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except Exception:
        log.exception("%s failed, and is tried again in %s s", what, ROUND_SECONDS)
