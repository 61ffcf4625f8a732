"""Repeat a coroutine at an interval that does not depend on what the host's clock is set to."""

from collections.abc import Awaitable, Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any, TypeAlias

import discord
from discord.ext import tasks

_Round: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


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
