"""The Discord client, and what it holds for the commands."""

import logging
from collections.abc import Iterable
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.courier import Courier
from bot.chat.painter import Painter
from bot.chat.permissions import NEEDED
from bot.games.lobbies import Lobbies
from bot.games.mail import Mail
from bot.games.wars import Wars
from bot.store.database import Database

log = logging.getLogger(__name__)

_APOLOGY = "Something went wrong on my side. `/status` and `/hand` show where the game stands; then try again."


class Referee(discord.Client):
    """Opens the database as it logs in. Whoever starts it must close it."""

    def __init__(
        self, database: Database, commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group]
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.database = database
        self.painter = Painter()
        self.courier = Courier(self, Mail(database), self.painter)
        self.lobbies = Lobbies(database, self.courier.call)
        self.wars = Wars(database, self.courier.call)
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in commands:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.database.open()
        try:
            await self.tree.sync()
            await self.courier.resume()
        except BaseException:
            await self.database.close()
            raise
        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=NEEDED)
        log.info("Logged in as %s. Invite the bot to a server with %s", self.user, invite)

    async def close(self) -> None:
        await self.courier.close()
        try:
            await super().close()
        finally:
            await self.database.close()


Interaction: TypeAlias = discord.Interaction[Referee]


class _Tree(app_commands.CommandTree[Referee]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        name = interaction.command.qualified_name if interaction.command else "?"
        log.error("/%s failed in channel %s", name, interaction.channel_id, exc_info=error)
        try:
            if interaction.response.is_done():
                await interaction.edit_original_response(content=_APOLOGY)
            else:
                await interaction.response.send_message(_APOLOGY, ephemeral=True)
        except discord.HTTPException as unheard:
            log.warning("The user could not be told: %s", unheard)
