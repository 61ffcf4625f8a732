"""Keep the bot within Discord's rate limits, and each person within a fair share of the bot."""

import math
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from aiolimiter import AsyncLimiter
from discord.app_commands import Cooldown

from rules.core.phrases import count

_REQUESTS_A_SECOND, _BURST = 35, 8  # Discord allows 50 in any second
COSTLY_A_MINUTE = 12
_COSTLY = {
    "map",
    "atlas",
    "odds",
    "export",
    "timelapse",
    "records",
    "standings",
    "new",
    "solo",
    "rematch",
    "advice",
    "lessonmap",
}
"""The last word of a command, or the name of a screen."""
BROWSING_A_MINUTE = 30
_BROWSING = {"board", "reach", "threats", "zoom"}
"""The screens that lead from one map to the next, which people leaf through."""

Pace: TypeAlias = Callable[[], Awaitable[None]]
"""Awaited before each request."""


class FloodError(Exception):
    """A person asked too often. The message is written for them."""


def new_pace() -> Pace:
    """Build the limiter that spaces out the bot's own requests."""
    return AsyncLimiter(_BURST, _BURST / _REQUESTS_A_SECOND).acquire


class Throttle:
    """Slows a person who floods the commands that draw, think or make a file. Orders are never slowed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._spent: dict[tuple[int, int], Cooldown] = {}

    def admit(self, user_id: int, what: str) -> None:
        """Count a costly request, or raise `FloodError`."""
        if not (most := COSTLY_A_MINUTE if what in _COSTLY else BROWSING_A_MINUTE * (what in _BROWSING)):
            return
        now = self._clock()
        self._spent = {key: spent for key, spent in self._spent.items() if spent.get_tokens(now) < spent.rate}
        wait = self._spent.setdefault((user_id, most), Cooldown(most, 60)).update_rate_limit(now)
        if wait is not None:
            raise FloodError(
                f"🚫 That is more than {most} maps, odds, files, records or new games in a minute. "
                f"Try again in {count(max(1, math.ceil(wait)), 'second')}. You can still give orders."
            )
