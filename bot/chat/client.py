"""The Discord client, and what it holds for the commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.connection.discord_time import DiscordTime
from bot.chat.connection.monitor import ConnectionMonitor, limit_waiting
from bot.chat.connection.permissions import NEEDED
from bot.chat.connection.rates import Pacer, Throttle
from bot.chat.connection.registration import sync_commands
from bot.chat.delivery.gateway import Watchful
from bot.chat.delivery.outbox_sender import LONGEST_RATE_LIMIT, OutboxSender
from bot.chat.delivery.schedules import Ticker
from bot.chat.housekeeper import Housekeeper
from bot.chat.interactions.errors import changed_game, explain
from bot.chat.messages.pictures import Renderer
from bot.chat.painter import RenderQueue
from bot.games.services import (
    Archive,
    Database,
    GameQueries,
    GameTransactions,
    Lobbies,
    ModerationService,
    OrderService,
    Outbox,
    People,
    Presence,
    Timekeeper,
    Undoing,
    Workers,
)
from bot.games.types import Decide

log = logging.getLogger(__name__)

_FINISHING_SECONDS = 2


class AllOutBot(Watchful):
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
        discord_time = DiscordTime(on_jump=lambda: self.transactions.downtime.note(self.transactions.now()))
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            http_trace=discord_time.trace,
        )
        self.database = database
        self.clock: Callable[[], float] = discord_time.now
        transactions = GameTransactions(database, lambda: self.clock(), self._changed, workers, new_seed, decide)  # noqa: PLW0108 (it may be replaced)
        self.transactions, self.painter = transactions, RenderQueue(workers, renderer)
        self.line, self.throttle = ConnectionMonitor(self, self._line_changed), Throttle(transactions.clock)
        self.courier = OutboxSender(self, Outbox(transactions), self.painter, self.line, pacer)
        self.ticker = Ticker(Timekeeper(transactions), self.line)
        self.housekeeper = Housekeeper(self, transactions, backup_days)
        self.lobbies, self.wars, self.desks = (
            Lobbies(transactions),
            OrderService(transactions),
            GameQueries(transactions),
        )
        self.presence, self.undoing = Presence(transactions), Undoing(transactions)
        self.people = People(database, self.desks, self.presence)
        self.bench, self.archive = ModerationService(transactions), Archive(database)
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
            self.transactions.downtime.end(self.transactions.now())
            self.courier.hurry()
            self.ticker.wake()
        else:
            self.transactions.downtime.begin()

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
        self.transactions.workers.close()
        try:
            await self.database.close()
        finally:
            await super().close()


Interaction: TypeAlias = discord.Interaction[AllOutBot]


class _Tree(app_commands.CommandTree[AllOutBot]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        self.client.take_in_hand()
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await explain(interaction, f"/{interaction.command.qualified_name if interaction.command else '?'}", cause)
