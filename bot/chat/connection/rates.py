"""Keeping the bot within Discord's rates, and each person within a fair share of the bot."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from discord.app_commands import Cooldown

from rules.core.phrases import count

_REQUESTS_A_SECOND, _BURST = 35, 8  # Discord allows 50 in any second
COSTLY_A_MINUTE = 12
_COSTLY = {"map", "atlas", "odds", "export", "timelapse", "records", "new", "solo", "rematch"}
"""The last word of a command, or the name of a screen."""

Pace: TypeAlias = Callable[[], Awaitable[None]]
"""Awaited before each request."""


class FloodError(Exception):
    """The message is for the person who asked too often."""


class Pacer:
    """Spaces out requests."""

    def __init__(self) -> None:
        self._next = 0.0

    async def take_turn(self) -> None:
        now = time.monotonic()
        self._next = max(self._next, now - _BURST / _REQUESTS_A_SECOND) + 1 / _REQUESTS_A_SECOND
        if self._next > now:
            await asyncio.sleep(self._next - now)


class Throttle:
    """Slows a person who floods the commands that draw, think or make a file. Orders are never slowed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._spent: dict[int, Cooldown] = {}

    def admit(self, user_id: int, what: str) -> None:
        """Raises `FloodError`."""
        if what not in _COSTLY:
            return
        now = self._clock()
        self._spent = {user: spent for user, spent in self._spent.items() if spent.get_tokens(now) < spent.rate}
        wait = self._spent.setdefault(user_id, Cooldown(COSTLY_A_MINUTE, 60)).update_rate_limit(now)
        if wait is not None:
            raise FloodError(
                f"🚫 That is more than {COSTLY_A_MINUTE} maps, odds, files, records or new games in a minute. "
                f"Try again in {count(max(1, math.ceil(wait)), 'second')}. You can still give orders."
            )
