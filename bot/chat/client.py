"""The Discord client, and what it holds for the commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.courier import LONGEST_RATE_LIMIT, Courier
from bot.chat.discord_time import DiscordTime
from bot.chat.enclosures import Renderer
from bot.chat.housekeeper import Housekeeper
from bot.chat.line import Line, limit_waiting
from bot.chat.mishaps import changed_game, explain
from bot.chat.pacing import Pacer, Throttle
from bot.chat.painter import Painter
from bot.chat.permissions import NEEDED
from bot.chat.registration import sync_commands
from bot.chat.ticker import Ticker
from bot.chat.watching import Watchful
from bot.games.archive import Archive
from bot.games.clock.timekeeper import Timekeeper
from bot.games.computers import Decide
from bot.games.desks import Desks
from bot.games.lobbies import Lobbies
from bot.games.mail import Mail
from bot.games.moderating.bench import Bench
from bot.games.people import People
from bot.games.presence import Presence
from bot.games.tables import Tables
from bot.games.undo import Undoing
from bot.games.wars import Wars
from bot.games.workers import Workers
from bot.store.database import Database

log = logging.getLogger(__name__)

_FINISHING_SECONDS = 2


class Referee(Watchful):
    """Opens the database as it logs in. Whoever starts it must close it."""

    def __init__(
        self,
        database: Database,
        commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group],
        on_tap: Callable[["Interaction"], Awaitable[None]],
        workers: Workers,
        backup_days: int,
        *,
        new_seed: Callable[[], int],
        decide: Decide,
        renderer: Renderer,
        pacer: Pacer,
    ) -> None:
        discord_time = DiscordTime(on_jump=lambda: self.tables.downtime.note(self.tables.now()))
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            http_trace=discord_time.trace,
        )
        self.database = database
        self.clock: Callable[[], float] = discord_time.now
        tables = Tables(database, lambda: self.clock(), self._changed, workers, new_seed, decide)  # noqa: PLW0108 (it may be replaced)
        self.tables, self.painter = tables, Painter(workers, renderer)
        self.line, self.throttle = Line(self, self._line_changed), Throttle(tables.clock)
        self.courier = Courier(self, Mail(tables), self.painter, self.line, pacer)
        self.ticker = Ticker(Timekeeper(tables), self.line)
        self.housekeeper = Housekeeper(self, tables, backup_days)
        self.lobbies, self.wars, self.desks = Lobbies(tables), Wars(tables), Desks(tables)
        self.presence, self.undoing, self.people = Presence(tables), Undoing(tables), People(database)
        self.bench, self.archive = Bench(tables), Archive(database)
        self._on_tap = on_tap
        self._in_hand: set[asyncio.Task[Any]] = set()
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in commands:
            self.tree.add_command(command)

    def _changed(self, game_id: int) -> None:
        changed_game.set(game_id)
        self.courier.call(game_id)
        self.ticker.wake()

    def _line_changed(self, up: bool) -> None:
        if up:
            self.tables.downtime.end(self.tables.now())
            self.courier.hurry()
            self.ticker.wake()
        else:
            self.tables.downtime.begin()

    def take_in_hand(self) -> None:
        """The running task answers somebody, so closing waits a moment for it."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def setup_hook(self) -> None:
        limit_waiting(self)
        await self.database.open()
        try:
            await sync_commands(self.tree)
            await self.ticker.start()
            await self.courier.resume()
            self.housekeeper.start()
        except BaseException:
            await self.database.close()
            raise
        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=NEEDED)
        log.info("Logged in as %s. Invite the bot to a server with %s", self.user, invite)

    async def on_interaction(self, interaction: "Interaction") -> None:
        """Buttons and forms are routed by their ids alone, so they outlive restarts."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self.take_in_hand()
            try:
                await self._on_tap(interaction)
            except Exception as error:  # noqa: BLE001 (it is logged)
                await explain(interaction, "a button", error)

    async def close(self) -> None:
        """Orders in hand are finished first, and then the posts that they call for."""
        self.line.close()
        await self.ticker.close()
        await self.housekeeper.close()
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_FINISHING_SECONDS)
        for task in self._in_hand:
            task.cancel()
        await self.courier.close()
        self.tables.workers.close()
        try:
            await self.database.close()
        finally:
            await super().close()


Interaction: TypeAlias = discord.Interaction[Referee]


class _Tree(app_commands.CommandTree[Referee]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        self.client.take_in_hand()
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await explain(interaction, f"/{interaction.command.qualified_name if interaction.command else '?'}", cause)
