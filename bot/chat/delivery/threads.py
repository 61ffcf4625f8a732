"""Keep games' threads usable: add the players, reopen what is archived, and say why a thread cannot hold a game."""

import logging
from collections.abc import Iterable
from typing import Final

import discord

from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import TROUBLE
from bot.games.types import Act, Kind, PostContext

log = logging.getLogger(__name__)

A_WEEK: Final = 10080  # minutes without a message before Discord archives a thread
LOCKED = "This thread is locked, so nobody can tap a button in it. Ask a moderator to unlock it."
OUTSIDE = "I am not in this private thread, so I cannot post in it. Mention me here first."


class Threads:
    """Looks after threads. A failed request is only logged: a ping also adds a player, and a post reopens a thread."""

    def __init__(self, client: discord.Client, pace: Pace) -> None:
        self._client, self._pace = client, pace
        self._added: dict[int, set[int]] = {}  # the players of each open lobby's thread, so that each is added once
        self.removed_from: set[int] = set()  # discord.py keeps such threads in its cache

    def obstacle(self, channel: object, granted: discord.Permissions) -> str:
        """Return why no game can be played in this thread, or nothing."""
        if not isinstance(channel, discord.Thread):
            return ""
        if channel.locked:
            return LOCKED
        joined = channel.guild.get_thread(channel.id) and channel.id not in self.removed_from
        return OUTSIDE if channel.is_private() and not joined and not granted.manage_threads else ""

    async def add_players(self, context: PostContext) -> None:
        """Add the players to the game's thread, if the post that has just arrived may have brought new ones."""
        game = context.game
        if not _may_bring_players(context):
            return
        added = self._added.pop(game.place.channel_id, set())
        if context.post.kind is Kind.LOBBY and game.is_open:
            self._added[game.place.channel_id] = added
        new = [holder.id for holder in game.seats.values() if holder.id not in added and game.is_open]
        if new and (thread := await self._thread(game.place.channel_id)):
            for user in new:
                try:
                    await self._pace()
                    await thread.add_user(discord.Object(user))
                    added.add(user)
                except TROUBLE as error:
                    log.info("Game %s: a player could not be added to its thread: %s", game.id, error)

    async def reopen(self, channel_ids: Iterable[int]) -> list[int]:
        """Unarchive these threads, since buttons and commands fail in them. Return those that are locked as well."""
        locked = []
        for channel_id in channel_ids:
            thread = await self._thread(channel_id)
            if thread and thread.archived and thread.locked:
                locked.append(channel_id)
            elif thread and thread.archived:
                try:
                    await self._pace()
                    await thread.edit(archived=False)
                except TROUBLE as error:
                    log.warning("Thread %s could not be reopened: %s", channel_id, error)
        return locked

    async def _thread(self, channel_id: int) -> discord.Thread | None:
        """Ask Discord only if the channel is not in the cache, as an archived thread is not."""
        channel = self._client.get_channel(channel_id)
        if channel is None:
            try:
                await self._pace()
                channel = await self._client.fetch_channel(channel_id)
            except TROUBLE as error:
                log.info("Channel %s could not be looked up: %s", channel_id, error)
        return channel if isinstance(channel, discord.Thread) else None


def _may_bring_players(context: PostContext) -> bool:
    if context.record:
        return context.record.entry.act in (Act.SEAT, Act.MOVE)
    return context.post.kind in (Kind.LOBBY, Kind.OPENING, Kind.SEATED)
