"""The gateway's news that bears on delivery: connections, and places that close or open again."""

import discord

from bot.chat.courier import Courier
from bot.chat.line import Line
from bot.games import vanishing
from bot.games.tables import Tables
from bot.store.games import Place


class Watchful(discord.Client):
    """All of these come with the `guilds` intent."""

    line: Line
    courier: Courier
    tables: Tables

    async def on_connect(self) -> None:
        self.line.set_gateway(True)

    async def on_resumed(self) -> None:
        self.line.set_gateway(True)

    async def on_disconnect(self) -> None:
        self.line.set_gateway(False)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await vanishing.server_left(self.tables, guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await vanishing.channel_deleted(self.tables, Place(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await vanishing.channel_deleted(self.tables, Place(event.guild_id, event.thread_id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._try_again_in(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A new login brings no word of what changed meanwhile, and shows a server joined just then as this."""
        self._try_again_in(guild)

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
        self.courier.wake(lambda place: place.channel_id == event.thread_id)

    def _try_again_in(self, guild: discord.Guild) -> None:
        self.courier.wake(lambda place: place.guild_id == guild.id)
