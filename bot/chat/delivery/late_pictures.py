"""Add a picture to a message that went out without it, by an edit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

import discord

from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import TROUBLE, is_for_now, seconds_to_wait
from bot.chat.messages.controls import files_of
from bot.chat.messages.pictures import Attachment

log = logging.getLogger(__name__)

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
