"""Handle the gateway events that bear on delivery and the clocks: connections, and places that close or reopen."""

from contextlib import suppress

import discord

from bot.chat.connection.monitor import ConnectionMonitor
from bot.chat.connection.refusals import TROUBLE
from bot.chat.delivery.outbox_sender import OutboxSender
from bot.games.services import Services
from bot.games.types import Place


class GatewayListener(discord.Client):
    """The client's handlers for gateway events, all of which come with the `guilds` intent."""

    monitor: ConnectionMonitor
    outbox_sender: OutboxSender
    services: Services

    async def on_connect(self) -> None:
        self.monitor.set_gateway(True)

    async def on_resumed(self) -> None:
        self.monitor.set_gateway(True)

    async def on_disconnect(self) -> None:
        self.monitor.set_gateway(False)

    async def on_ready(self) -> None:
        """Mark the servers that are unavailable at login, which get no event of their own."""
        for guild in self.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.services.closures.mark(guild.id, closed=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.lost_channels.server_left(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.lost_channels.channel_deleted(Place(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.lost_channels.channel_deleted(Place(event.guild_id, event.thread_id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Check a server's threads anew, since a login brings no word of what changed meanwhile."""
        self._try_again_in(guild)
        marked = await self.services.closures.closed_in(guild.id)
        if guild.id in marked:
            await self.services.closures.mark(guild.id, closed=guild.unavailable)
        for thread_id in (marked - {guild.id}) | {thread.id for thread in guild.threads if thread.locked}:
            with suppress(*TROUBLE):  # it stays as it is marked
                thread = guild.get_thread(thread_id) or await self.fetch_channel(thread_id)  # if it is archived
                await self.services.closures.mark(
                    thread_id, closed=isinstance(thread, discord.Thread) and thread.locked
                )
        for thread_id in await self.outbox_sender.threads.reopen(
            await self.services.lost_channels.channels_in_play(guild.id)
        ):
            await self.services.closures.mark(thread_id, closed=True)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == self.user and before.roles != after.roles:
            self._try_again_in(after.guild)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self._try_again_in(after.guild)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            self._try_again_in(after.guild)  # its threads follow it

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.outbox_sender.wake(lambda place: place.channel_id == event.thread_id)
        await self.services.closures.mark(event.thread_id, closed=event.data["thread_metadata"].get("locked", False))
        archived = event.data["thread_metadata"]["archived"]
        if archived and event.thread_id in await self.services.lost_channels.channels_in_play(event.guild_id):
            await self.outbox_sender.threads.reopen([event.thread_id])

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.outbox_sender.threads.removed_from.discard(thread.id)
        self.outbox_sender.wake(lambda place: place.channel_id == thread.id)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        self.outbox_sender.threads.removed_from.add(thread.id)

    def _try_again_in(self, guild: discord.Guild) -> None:
        self.outbox_sender.wake(lambda place: place.guild_id == guild.id)
