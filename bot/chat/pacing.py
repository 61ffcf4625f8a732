"""Keeping the bot within Discord's rates, and each person within a fair share of the bot."""

import asyncio
import math
import time
from collections.abc import Callable

from discord.app_commands import Cooldown

from bot.games.errors import GameError
from rules.phrases import count

POSTS_A_SECOND = 18  # a post is one request or a few, and Discord allows 50 a second
_BURST = 8
COSTLY_A_MINUTE = 12
_COSTLY = {"map", "odds", "export", "timelapse", "new"}  # the last word of a command, or the name of a screen


class Pacer:
    """Spaces out the posts of different games. discord.py keeps each single channel's limit."""

    def __init__(self) -> None:
        self._next = 0.0
        self._last_game = 0

    async def take_turn(self, game_id: int) -> None:
        now = time.monotonic()
        if game_id == self._last_game and self._next <= now:
            return
        self._last_game = game_id
        self._next = max(self._next, now - _BURST / POSTS_A_SECOND) + 1 / POSTS_A_SECOND
        if self._next > now:
            await asyncio.sleep(self._next - now)


class Throttle:
    """Slows a person who floods the commands that draw, think or make a file. Orders are never slowed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._spent: dict[int, Cooldown] = {}

    def admit(self, user_id: int, what: str) -> None:
        """Raises `GameError`."""
        if what not in _COSTLY:
            return
        now = self._clock()
        self._spent = {user: spent for user, spent in self._spent.items() if spent.get_tokens(now) < spent.rate}
        wait = self._spent.setdefault(user_id, Cooldown(COSTLY_A_MINUTE, 60)).update_rate_limit(now)
        if wait is not None:
            raise GameError(
                f"That is more than {COSTLY_A_MINUTE} maps, odds, exports or new games in a minute. "
                f"Try again in {count(max(1, math.ceil(wait)), 'second')}. You can still give orders."
            )
