"""The Discord client, and what it holds for the commands."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.courier import Courier
from bot.chat.painter import Painter
from bot.chat.permissions import NEEDED
from bot.chat.ticker import Ticker
from bot.games.clock.timekeeper import Timekeeper
from bot.games.desks import Desks
from bot.games.lobbies import Lobbies
from bot.games.mail import Mail
from bot.games.people import People
from bot.games.presence import Presence
from bot.games.tables import Tables
from bot.games.undo import Undoing
from bot.games.wars import Wars
from bot.store.database import Database

log = logging.getLogger(__name__)

_APOLOGY = "Something went wrong on my side. `/play` shows where the game stands; then try again."


class Referee(discord.Client):
    """Opens the database as it logs in. Whoever starts it must close it."""

    def __init__(
        self,
        database: Database,
        commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group],
        on_tap: Callable[["Interaction"], Awaitable[None]],
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.database = database
        self.clock: Callable[[], float] = lambda: discord.utils.utcnow().timestamp()
        tables = Tables(database, lambda: self.clock(), self._changed)  # noqa: PLW0108 (the clock may be replaced)
        self.tables, self.painter = tables, Painter(tables.workers)
        self.courier = Courier(self, Mail(tables), self.painter)
        self.ticker = Ticker(Timekeeper(tables))
        self.lobbies, self.wars, self.desks = Lobbies(tables), Wars(tables), Desks(tables)
        self.presence, self.undoing, self.people = Presence(tables), Undoing(tables), People(database)
        self._on_tap = on_tap
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in commands:
            self.tree.add_command(command)

    def _changed(self, game_id: int) -> None:
        self.courier.call(game_id)
        self.ticker.wake()

    async def setup_hook(self) -> None:
        await self.database.open()
        try:
            await self.tree.sync()
            await self.ticker.start()
            await self.courier.resume()
        except BaseException:
            await self.database.close()
            raise
        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=NEEDED)
        log.info("Logged in as %s. Invite the bot to a server with %s", self.user, invite)

    async def on_ready(self) -> None:
        self.ticker.set_connected(True)

    async def on_resumed(self) -> None:
        self.ticker.set_connected(True)

    async def on_disconnect(self) -> None:
        self.ticker.set_connected(False)

    async def on_interaction(self, interaction: "Interaction") -> None:
        """Buttons and forms are routed by their ids alone, so they outlive restarts."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            try:
                await self._on_tap(interaction)
            except Exception as error:  # noqa: BLE001 (it is logged)
                await _apologize(interaction, "A button", error)

    async def close(self) -> None:
        await self.ticker.close()
        await self.courier.close()
        try:
            await super().close()
        finally:
            await self.database.close()


Interaction: TypeAlias = discord.Interaction[Referee]


class _Tree(app_commands.CommandTree[Referee]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await _apologize(interaction, f"/{interaction.command.qualified_name if interaction.command else '?'}", error)


async def _apologize(interaction: Interaction, what: str, error: Exception) -> None:
    log.error("%s failed in channel %s", what, interaction.channel_id, exc_info=error)
    try:
        if interaction.response.is_done():
            await interaction.edit_original_response(content=_APOLOGY)
        else:
            await interaction.response.send_message(_APOLOGY, ephemeral=True)
    except discord.HTTPException as unheard:
        log.warning("The user could not be told: %s", unheard)
