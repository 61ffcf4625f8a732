"""Keep each season going in Discord: post its news in order, and open its tables, with retries."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

import discord

from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import (
    TROUBLE,
    is_bad_message,
    is_closed,
    is_outage,
    is_picture_refused,
    seconds_to_wait,
)
from bot.chat.delivery.direct_messages import NO_DM, has_news, write_to
from bot.chat.delivery.outbox_sender import RETRY_SECONDS
from bot.chat.delivery.post_sender import find_arrived
from bot.chat.delivery.threads import A_WEEK
from bot.chat.messages.controls import files_of, view_of
from bot.chat.messages.mentions import Pings
from bot.chat.messages.pictures import Attachment, RenderQueue
from bot.chat.presenter import Wording
from bot.chat.words.text import pages
from bot.games.services import SeasonOutbox
from bot.games.types import DamagedError, Season, SeasonPost, Table, Topic, UnavailableError, game_title

log = logging.getLogger(__name__)

_NOTICE = "🏆 There is news of the season that could not be posted: see `/season status`."
_MESSAGE_GONE, _CANNOT_EDIT, _HAS_THREAD = 10008, (10008, 30046), 160004
_CLOSING_SECONDS = 1.0
_MOST_AT_ONCE = 8


class SeasonSender:
    """Runs a task for each season that has work, so that one broken channel delays no other."""

    def __init__(
        self,
        client: discord.Client,
        outbox: SeasonOutbox,
        render_queue: RenderQueue,
        pace: Pace,
        word: Callable[[SeasonPost], Wording],
    ) -> None:
        self._client, self._outbox, self._render_queue, self._pace = client, outbox, render_queue, pace
        self._word, self._slots = word, asyncio.Semaphore(_MOST_AT_ONCE)
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._called: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: dict[int, int] = {}
        self._in_doubt: set[int] = set()  # the seasons whose next post may have arrived unnoticed
        self._closed = False

    async def resume(self) -> None:
        """Look at every season, since anything may have been left half done when the bot last stopped."""
        for season_id in await self._outbox.every_season():
            self._in_doubt.add(season_id)
            self.call(season_id)

    def call(self, season_id: int) -> None:
        if not self._closed:
            self._called.add(season_id)
            if season_id not in self._tasks:
                self._tasks[season_id] = asyncio.create_task(self._serve(season_id))

    def hurry(self) -> None:
        """Try again now whatever has failed, because Discord is back."""
        for season_id in self._retries:
            self.call(season_id)

    async def close(self) -> None:
        """Give the work under way a moment to finish. The next start takes up the rest."""
        self._closed = True
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=_CLOSING_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for retry in self._retries.values():
            retry.cancel()

    async def _serve(self, season_id: int) -> None:
        try:
            while season_id in self._called:
                self._called.discard(season_id)
                async with self._slots:
                    done = await self._catch_up(season_id)
            self._in_doubt.discard(season_id)
            if done:
                self._cancel_retry(season_id)
                self._failures.pop(season_id, None)
            else:
                self._retry_later(season_id, 0)
        except Exception as error:
            self._in_doubt.add(season_id)
            delay = self._retry_later(season_id, seconds_to_wait(error))
            expected = isinstance(error, (*TROUBLE, UnavailableError, DamagedError))
            level, trace = (logging.WARNING, None) if expected else (logging.ERROR, error)
            log.log(level, "Season %s is held up, and tried again in %s s: %r", season_id, delay, error, exc_info=trace)
        finally:
            self._called.discard(season_id)
            del self._tasks[season_id]

    def _cancel_retry(self, season_id: int) -> None:
        if retry := self._retries.pop(season_id, None):
            retry.cancel()

    def _retry_later(self, season_id: int, asked: float) -> float:
        failures = self._failures[season_id] = self._failures.get(season_id, 0) + 1
        delay = asked or RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1]
        self._cancel_retry(season_id)
        self._retries[season_id] = asyncio.get_running_loop().call_later(delay, self.call, season_id)
        return delay

    async def _catch_up(self, season_id: int) -> bool:
        """Post the season's news, and then open its tables. Returns False if one of them has to wait."""
        if (season := await self._outbox.update(season_id)) is None:
            return True
        while post := await self._outbox.next_post(season_id):
            await self._deliver(post)
        return all([await self._open(season_id, table.nonce) for table in season.state.unopened])

    async def _open(self, season_id: int, nonce: str) -> bool:
        if (due := await self._outbox.table_post(season_id, nonce)) is None:
            return False
        post, table = due
        message_id = table.message_id or await self._deliver(post)
        try:
            await self._make_thread(post.season, table, message_id)
        except discord.HTTPException as error:
            if is_outage(error):
                raise
            log.warning("Season %s: the thread of table %s could not be made: %s", season_id, table.key, error)
            await self._outbox.no_thread(season_id, nonce, post_anew=error.code == _MESSAGE_GONE)
            return False
        return await self._outbox.begin_table(season_id, nonce, message_id)

    async def _make_thread(self, season: Season, table: Table, message_id: int) -> None:
        """Make the thread of a table's post, unless it has one. If Discord refuses its name, the title is left out."""
        for name in (game_title(season, table), table.label):
            try:
                await self._pace()
                await self._client.http.start_thread_with_message(
                    season.place.channel_id, message_id, name=name, auto_archive_duration=A_WEEK
                )
            except discord.HTTPException as error:
                if error.code == _HAS_THREAD:
                    return
                if name == table.label or not is_bad_message(error):
                    raise
            else:
                return

    async def _deliver(self, post: SeasonPost) -> int:
        try:
            wording = self._word(post)
        except Exception:
            log.exception("Season %s: a %s post could not be worded", post.season.id, post.news.topic)
            wording = Wording("", [_NOTICE])
        pinged = tuple(user for user in wording.pings if user not in post.by_dm)
        try:
            message_id = await self._send(post, replace(wording, pings=pinged))
            await self._send_direct(post, [user for user in wording.pings if user in post.by_dm])
        except discord.HTTPException as error:
            if is_closed(error):
                await self._outbox.shut_out(post.season.id)
            raise
        await self._outbox.delivered(post, message_id)
        return message_id

    async def _send_direct(self, post: SeasonPost, users: Sequence[int]) -> None:
        """Tell people of a post that has arrived. Those who cannot be reached are pinged below it."""
        season, missed = post.season, []
        text = has_news(season.title, season.place.channel_id)
        for number, user in enumerate(users):
            try:
                await write_to(self._client, self._pace, user, text, f"{post.nonce}.{number}")
            except TROUBLE as error:
                log.info("Season %s: a direct message failed, so the ping goes to the channel: %s", season.id, error)
                missed.append(user)
        if not missed:
            return
        pings = Pings(missed)
        await self._pace()
        try:
            await self._channel(season).send(
                f"{' '.join(pings.mentions)}: {NO_DM}", nonce=f"{post.nonce}p", allowed_mentions=pings.allowed
            )
        except discord.HTTPException as error:
            if not is_bad_message(error):
                raise
            log.warning("Season %s: Discord refused a ping: %s", season.id, error)

    def _channel(self, season: Season) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(season.place.channel_id, guild_id=season.place.guild_id)

    async def _send(self, post: SeasonPost, wording: Wording) -> int:
        """Send a post: with its picture, or else in words, or else as a notice, so that it never blocks the next."""
        picture = await self._render_queue.draw_now(post.season, wording.drawing) if wording.drawing else None
        if picture:
            try:
                return await self._write(post, wording, picture)
            except discord.HTTPException as error:
                if not is_picture_refused(error):
                    raise
        try:
            return await self._write(post, replace(wording, key="w", blocks=[*wording.blocks, *wording.instead]))
        except discord.HTTPException as error:
            if not is_bad_message(error):
                raise
            log.warning("Season %s: Discord refused a %s post: %s", post.season.id, post.news.topic, error)
        return await self._write(post, replace(wording, key="n", blocks=[_NOTICE, *Pings(wording.pings).mentions]))

    async def _write(self, post: SeasonPost, wording: Wording, picture: Attachment | None = None) -> int:
        """Write one message, unless it has already arrived. The sign-up's is edited, for as long as it can be."""
        season, pings, channel = post.season, Pings(wording.pings), self._channel(post.season)
        text, view = pages(wording.blocks)[0], view_of(0, wording.rows)
        known = season.state.sign_up_message if post.news.topic is Topic.SIGN_UP else None
        if known is None and season.id in self._in_doubt and self._client.user:
            await self._pace()
            known = await find_arrived(channel, self._client.user.id, text, season.state.last_message)
        await self._pace()
        if known:
            try:
                await channel.get_partial_message(known).edit(content=text, view=view, allowed_mentions=pings.allowed)
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT:
                    raise
            else:
                return known
        message = await channel.send(
            text,
            files=files_of(picture),
            view=view,
            nonce=post.nonce + wording.key,
            allowed_mentions=pings.allowed,
            silent=not pings.appear_in(text),
        )
        return message.id
