"""Edit earlier posts: to keep them true, or to add a picture that came late."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeAlias
from weakref import WeakValueDictionary

import discord

from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import TROUBLE, is_for_now, seconds_to_wait
from bot.chat.messages.controls import files_of
from bot.chat.messages.mentions import Pings
from bot.chat.messages.pictures import Attachment
from bot.chat.words.seats import calling_only, with_deadlines
from bot.chat.words.text import MESSAGE_LIMIT
from bot.games.services import Amendments
from bot.games.types import Posted, UnavailableError

# Edit earlier posts so that they stay true. Only a post that rewrites the same message waits for such an edit.

log = logging.getLogger(__name__)

_VOIDED = "↩️ **Taken back:** the game has gone back to before this post.\n"
_RETRY_SECONDS = (10, 30, 120, 600, 3600)


class PostEditor:
    """Ends a prompt that is over, moves a deadline, drops the call on a side that has bid, and marks a voided post."""

    def __init__(self, client: discord.Client, amendments: Amendments, pace: Pace) -> None:
        self._client, self._amendments, self._pace = client, amendments, pace
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self._changed: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: dict[int, int] = {}
        self._closed = False
        self._next_in_line = asyncio.Lock()  # so that a new post never queues behind more than one edit
        self._message_locks = WeakValueDictionary[int, asyncio.Lock]()
        self._rewritten: dict[int, set[int]] = {}  # by game: the messages rewritten since its edits were listed

    @asynccontextmanager
    async def giving_way(self, game_id: int, message_id: int) -> AsyncIterator[None]:
        """Keep off a message while a post rewrites it, and then drop any edit that was made from its older text."""
        async with self._lock_of(message_id):
            try:
                yield
            finally:
                if game_id in self._rewritten:
                    self._rewritten[game_id].add(message_id)

    def _lock_of(self, message_id: int) -> asyncio.Lock:
        return self._message_locks.setdefault(message_id, asyncio.Lock())

    def check(self, game_id: int) -> None:
        """Start making the edits that are due. One that fails is tried again, ever more seldom."""
        if self._closed:
            return
        if retry := self._retries.pop(game_id, None):
            retry.cancel()
        self._changed.add(game_id)
        if game_id not in self.tasks:
            self.tasks[game_id] = asyncio.create_task(self._keep_true(game_id))

    def close(self) -> None:
        """Start no further edit. Those that failed are made at the next start."""
        self._closed = True
        for retry in self._retries.values():
            retry.cancel()

    def _retry_later(self, game_id: int, at_least: float = 0) -> None:
        if game_id not in self._retries and not self._closed:
            failures = self._failures[game_id] = self._failures.get(game_id, 0) + 1
            delay = max(at_least, _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS)) - 1])
            self._retries[game_id] = asyncio.get_running_loop().call_later(delay, self.check, game_id)

    async def _keep_true(self, game_id: int) -> None:
        try:
            while game_id in self._changed:
                self._changed.discard(game_id)
                await self._amend_all(game_id)
        finally:
            del self.tasks[game_id]
            self._rewritten.pop(game_id, None)
            if game_id not in self._retries:
                self._failures.pop(game_id, None)

    async def _amend_all(self, game_id: int) -> None:
        rewritten = self._rewritten[game_id] = set()
        try:
            for message in await self._amendments.due(game_id):
                async with self._next_in_line:
                    await self._pace()
                async with self._lock_of(message.message_id):
                    if message.message_id not in rewritten:
                        await self._amend(game_id, message)
                if game_id in self._changed:
                    return
        except (*TROUBLE, UnavailableError) as error:
            log.info("Game %s: an earlier post could not be edited yet: %r", game_id, error)
            self._retry_later(game_id, seconds_to_wait(error))
        except Exception:
            log.exception("Game %s: an earlier post could not be edited", game_id)

    async def _amend(self, game_id: int, message: Posted) -> None:
        try:
            await self._edit(message)
        except TROUBLE as error:
            if isinstance(error, discord.HTTPException) and not is_for_now(error):
                await self._amendments.give_up(game_id, message)
                return
            await self._amendments.failed(game_id, message)
            if not isinstance(error, discord.HTTPException) or error.status != 400:
                raise
            self._retry_later(game_id)  # one archived thread says nothing about the game's other messages
        else:
            await self._amendments.made(game_id, message)

    async def _edit(self, message: Posted) -> None:
        target = self._client.get_partial_messageable(message.channel_id).get_partial_message(message.message_id)
        try:
            text = _reworded(message.text or (await target.fetch()).content, message)
        except discord.Forbidden:  # without Read Message History, only the buttons can go
            if message.prompt is None:
                await target.edit(view=None)
            return
        view = discord.utils.MISSING if message.prompt else None
        await target.edit(content=text, view=view, allowed_mentions=_mentions_in(text))


def _reworded(text: str, message: Posted) -> str:
    text = with_deadlines(text.removeprefix(_VOIDED), message.prompt.deadlines if message.prompt else {})
    if message.prompt and message.prompt.fighters:
        text = calling_only(text, message.prompt.fighters)
    text = _VOIDED + text if message.voided else text
    return text if len(text) <= MESSAGE_LIMIT else text[: MESSAGE_LIMIT - 1] + "…"


def _mentions_in(text: str) -> discord.AllowedMentions:
    """Allow the text's mentions again. An edit notifies nobody, but Discord forgets those that it is not given."""
    users, roles = ([int(one) for one in set(re.findall(rf"<@{kind}(\d+)>", text))] for kind in ("", "&"))
    return Pings(users, roles).allowed


# Add a picture to a message that went out without it, by an edit.

LatePicture: TypeAlias = Callable[[], Awaitable[Attachment | None]]
"""Draws the picture, or waits for a drawing that is under way."""

_MOST_WAITING = 1000  # so that a backlog cannot take all memory
_PAUSES = (0, 10, 30, 120)  # seconds before each try


@dataclass(eq=False)
class _Job:
    message: discord.PartialMessage
    draw: LatePicture
    editing: asyncio.Lock


class LatePictures:
    """Draws one picture at a time, oldest first. A message has at most one waiting: the newest."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._wanted: dict[int, _Job] = {}  # by message id
        self._drawing = asyncio.Lock()
        self.tasks: set[asyncio.Task[None]] = set()

    @property
    def has_room(self) -> bool:
        return len(self.tasks) < _MOST_WAITING

    def add(self, message: discord.PartialMessage, draw: LatePicture) -> None:
        job = self._wanted[message.id] = _Job(message, draw, asyncio.Lock())
        task = asyncio.create_task(self._run(job))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def withdraw(self, message_id: int) -> None:
        """Forget the message's picture, and wait for an edit that is under way, so that it cannot undo a newer one."""
        if job := self._wanted.pop(message_id, None):
            async with job.editing:
                pass

    def _is_wanted(self, job: _Job) -> bool:
        return self._wanted.get(job.message.id) is job

    async def _run(self, job: _Job) -> None:
        try:
            async with self._drawing:
                picture = await job.draw() if self._is_wanted(job) else None
            if picture:
                await self._attach(job, picture)
        finally:
            if self._is_wanted(job):
                del self._wanted[job.message.id]

    async def _attach(self, job: _Job, picture: Attachment) -> None:
        asked = 0.0
        for pause in _PAUSES:
            await asyncio.sleep(max(pause, asked))
            await self._pace()
            try:
                async with job.editing:
                    if self._is_wanted(job):
                        await job.message.edit(attachments=files_of(picture))
                return
            except TROUBLE as error:
                log.warning("Channel %s: a late picture could not be added: %r", job.message.channel.id, error)
                if isinstance(error, discord.HTTPException) and not is_for_now(error):
                    return
                asked = seconds_to_wait(error)
