"""Deliver the outbox, in order for each game, with retries."""

import asyncio
import logging
from collections.abc import Callable

import discord

from bot.chat.connection.monitor import ConnectionMonitor
from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import TROUBLE, is_closed, is_outage, seconds_to_wait
from bot.chat.delivery.post_editor import LatePictures, PostEditor
from bot.chat.delivery.post_sender import PostSender
from bot.chat.delivery.threads import Threads
from bot.chat.messages.pictures import RenderQueue
from bot.chat.presenter import Wording
from bot.games.services import Services
from bot.games.types import Place, PostContext, UnavailableError

log = logging.getLogger(__name__)

RETRY_SECONDS = (10, 30, 120, 600)
LONGEST_RATE_LIMIT = 30.0
"""discord.py sleeps through a shorter one. After a longer one the post is worded anew, with its deadline as it is."""
_LIMITED_EVERYWHERE = 3  # games under a long rate limit, which is then taken to be on the whole bot
_CLOSING_SECONDS = 1.5
_MOST_AT_ONCE = 100  # so that a backlog cannot take all memory


class OutboxSender:
    """Runs a task for each game that is owed a post. From a post's first failure until it arrives, no clock runs."""

    def __init__(
        self,
        client: discord.Client,
        services: Services,
        render_queue: RenderQueue,
        monitor: ConnectionMonitor,
        pace: Pace,
        word: Callable[[PostContext], Wording],
    ) -> None:
        self._client, self._outbox, self._monitor = client, services.outbox, monitor
        self._take_turn, self._slots = pace, asyncio.Semaphore(_MOST_AT_ONCE)
        self._amendments = services.amendments
        self._late = LatePictures(self._take_turn)
        self.threads = Threads(client, self._take_turn)
        self._editor = PostEditor(client, services.amendments, self._pace)
        self._sender = PostSender(
            client, services.outbox, services.amendments, render_queue, self._editor, self._late, self._pace, word
        )
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._called: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: dict[int, int] = {}
        self._shut_out: dict[int, Place] = {}  # the games whose channel refused a post
        self._rate_limited: set[int] = set()  # the games whose retry nothing may bring forward
        self._in_doubt: set[int] = set()  # the games whose first post may have arrived unnoticed
        self._limited_until = 0.0  # the end of the latest long rate limit, on the event loop's clock
        self._closed = False

    async def resume(self) -> None:
        """Send what was still owed when the bot last stopped."""
        for game_id in await self._outbox.games_owed():
            self._in_doubt.add(game_id)
            self.call(game_id)
        for game_id in await self._amendments.left_undone():
            self.call(game_id)

    def call(self, game_id: int) -> None:
        """Start delivering whatever the game is owed."""
        if self._closed or game_id in self._rate_limited:
            return
        if retry := self._retries.pop(game_id, None):
            retry.cancel()
        self._shut_out.pop(game_id, None)
        self._called.add(game_id)
        if game_id not in self._rounds:
            self._rounds[game_id] = asyncio.create_task(self._deliver(game_id))

    def hurry(self) -> None:
        """Retry every failed post now, because Discord is back."""
        for game_id in list(self._retries):
            self.call(game_id)

    def wake(self, where: Callable[[Place], bool]) -> None:
        """Retry the posts that these places refused, because something has changed there."""
        for game_id in [game_id for game_id, place in self._shut_out.items() if where(place)]:
            self.call(game_id)

    async def close(self) -> None:
        """Give the posts under way a moment to finish. The rest stay in the outbox for the next start."""
        self._closed = True
        self._editor.close()
        if under_way := self._under_way():
            await asyncio.wait(under_way, timeout=_CLOSING_SECONDS)
        while late := self._under_way():  # a post that went out meanwhile may have left its picture for later
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        for retry in self._retries.values():
            retry.cancel()

    def _under_way(self) -> list[asyncio.Task[None]]:
        tasks = (*self._rounds.values(), *self._late.tasks, *self._editor.tasks.values())
        return [task for task in tasks if not task.done()]

    async def _deliver(self, game_id: int) -> None:
        try:
            while game_id in self._called:  # a call that came while the outbox was being read is not missed
                self._called.discard(game_id)
                while await self._send_next(game_id):
                    pass
                if not self._closed and game_id not in self._shut_out:
                    self._editor.check(game_id)
        except Exception as error:  # noqa: BLE001 (it is logged)
            await self._outbox.stall(game_id)
            self._retry_later(game_id, error)
        finally:
            self._called.discard(game_id)
            del self._rounds[game_id]

    async def _send_next(self, game_id: int) -> bool:
        """Send the game's next post. Return False if none is owed, or the channel is closed to the bot."""
        async with self._slots:
            context = await self._outbox.next_post(game_id)
            if sent := context is not None and await self._send(context):
                await self._outbox.delivered(context)
        self._failures.pop(game_id, None)
        return sent

    async def _send(self, context: PostContext) -> bool:
        game, left = context.game, self._limited_until - asyncio.get_running_loop().time()
        if left > 0 and len(self._rate_limited) >= _LIMITED_EVERYWHERE:
            raise discord.RateLimited(left)
        try:
            await self._sender.send(context, in_doubt=game.id in self._in_doubt)
        except discord.HTTPException as error:
            self._shut_out[game.id] = game.place
            if not is_closed(error) or self._is_unavailable(game.place):
                raise
            log.warning("Game %s: its posts and its clocks wait until its channel is open again: %s", game.id, error)
            await self._outbox.stall(game.id)
            return False
        self._in_doubt.discard(game.id)
        self._monitor.heard()
        await self.threads.add_players(context)
        return True

    def _is_unavailable(self, place: Place) -> bool:
        """Tell whether the server has an outage, in which Discord may answer as if it or its channel were gone."""
        guild = self._client.get_guild(place.guild_id)
        return guild is not None and guild.unavailable

    async def _pace(self) -> None:
        if len(self._rounds.keys() | self._editor.tasks.keys()) > 1:  # discord.py keeps a single channel's limit
            await self._take_turn()

    def _retry_later(self, game_id: int, error: Exception) -> None:
        failures = self._failures[game_id] = self._failures.get(game_id, 0) + 1
        delay: float = RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1]
        if asked := seconds_to_wait(error):
            delay = asked
            self._rate_limited.add(game_id)
            self._limited_until = asyncio.get_running_loop().time() + asked
        if not isinstance(error, discord.HTTPException) or is_outage(error):
            self._in_doubt.add(game_id)
        if isinstance(error, (*TROUBLE, UnavailableError)):
            log.warning("Game %s: a post failed, and is tried again in %s s: %r", game_id, delay, error)
        else:
            log.warning("Game %s: a post failed, and is tried again in %s s", game_id, delay, exc_info=error)
        self._retries[game_id] = asyncio.get_running_loop().call_later(delay, self._retry, game_id)
        if is_outage(error):
            self._monitor.check()

    def _retry(self, game_id: int) -> None:
        self._rate_limited.discard(game_id)
        self.call(game_id)
