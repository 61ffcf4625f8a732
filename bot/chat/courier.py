"""Delivering the outbox: in order for each game, and each game apart from the others."""

import asyncio
import logging

import discord

from bot.chat.painter import Painter
from bot.chat.sending import send_letter
from bot.games.letters import Letter
from bot.games.mail import Mail

log = logging.getLogger(__name__)

RETRY_SECONDS = (10, 30, 120, 600)
_CLOSING_SECONDS = 3


class Courier:
    """A game has a task only while it is owed a post."""

    def __init__(self, client: discord.Client, mail: Mail, painter: Painter) -> None:
        self._client = client
        self._mail = mail
        self._painter = painter
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._called: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._stalled: dict[int, set[int]] = {}  # by channel: the games whose posts it refused
        self._closed = False

    async def resume(self) -> None:
        """Send what was still owed when the bot last stopped."""
        for game_id in await self._mail.games_owed():
            self.call(game_id)

    def call(self, game_id: int, failures: int = 0) -> None:
        """The game may be owed a post."""
        if self._closed:
            return
        if retry := self._retries.pop(game_id, None):
            retry.cancel()
        self._called.add(game_id)
        if game_id not in self._rounds:
            self._rounds[game_id] = asyncio.create_task(self._deliver(game_id, failures))

    def wake(self, channel_id: int) -> None:
        """Somebody has used a command there, so a channel that refused a post is worth another try."""
        for game_id in self._stalled.pop(channel_id, ()):
            self.call(game_id)

    async def close(self) -> None:
        """Posts under way get a moment to finish. The rest stay in the outbox for the next start."""
        self._closed = True
        if rounds := list(self._rounds.values()):
            _, late = await asyncio.wait(rounds, timeout=_CLOSING_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        for retry in self._retries.values():
            retry.cancel()

    async def _deliver(self, game_id: int, failures: int) -> None:
        try:
            while game_id in self._called:  # a call that came while the outbox was being read is not missed
                self._called.discard(game_id)
                while letter := await self._mail.next_letter(game_id):
                    if not await self._hand_over(letter):
                        return
                    failures = 0
        except Exception:
            delay = RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)]
            log.warning("Game %s: a post failed, and is tried again in %s s", game_id, delay, exc_info=True)
            self._retries[game_id] = asyncio.get_running_loop().call_later(delay, self.call, game_id, failures + 1)
        finally:
            self._called.discard(game_id)
            del self._rounds[game_id]

    async def _hand_over(self, letter: Letter) -> bool:
        """False if the channel is closed to the bot, which no retry would change."""
        try:
            await send_letter(self._client, self._mail, self._painter, letter)
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("Game %s: its posts wait until somebody uses a command there: %s", letter.game.id, error)
            self._stalled.setdefault(letter.game.place.channel_id, set()).add(letter.game.id)
            await self._mail.set_stalled(letter.game, True)
            return False
        await self._mail.delivered(letter)
        return True
