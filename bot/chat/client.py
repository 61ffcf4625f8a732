"""The Discord client, and what it holds for the commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.connection.discord_time import DiscordTime
from bot.chat.connection.monitor import ConnectionMonitor, limit_waiting
from bot.chat.connection.permissions import NEEDED
from bot.chat.connection.rates import Pace, Throttle
from bot.chat.connection.registration import Command, sync_commands
from bot.chat.delivery.gateway import GatewayListener
from bot.chat.delivery.outbox_sender import LONGEST_RATE_LIMIT, OutboxSender
from bot.chat.delivery.schedules import Housekeeper, Ticker
from bot.chat.delivery.season_sender import SeasonSender
from bot.chat.messages.controls import Screen
from bot.chat.messages.pictures import Renderer, RenderQueue
from bot.chat.presenter import AnyPresenter, Presenters, Wording
from bot.games.services import (
    Services,
)
from bot.games.types import PlayerView, PostContext, Receipt, SeasonPost

log = logging.getLogger(__name__)

_FINISHING_SECONDS = 2
changed_game: ContextVar[int | None] = ContextVar("changed_game", default=None)
"""The game whose change the running handler has committed."""


@dataclass(frozen=True)
class Frontend:
    """What the client shows and how it answers. `bot.chat.registry` lists the parts."""

    presenters: Presenters
    commands: Sequence[Command]
    screens: Mapping[str, Callable[..., Awaitable[Screen | None]]]
    word: Callable[[PostContext], Wording]
    word_season: Callable[[SeasonPost], Wording]
    on_tap: Callable[["Interaction"], Awaitable[None]]
    explain: Callable[["Interaction", str, BaseException], Awaitable[None]]


class AllOutBot(GatewayListener):
    """The Discord client. It opens the services as it logs in, and whoever starts it must close it."""

    def __init__(
        self, services: Services, frontend: Frontend, discord_time: DiscordTime, renderer: Renderer, pace: Pace
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            http_trace=discord_time.trace,
        )
        self.services, self.frontend = services, frontend
        self.render_queue = RenderQueue(services.workers, renderer)
        self.monitor = ConnectionMonitor(self, self._connection_changed)
        self.throttle = Throttle(services.clock)
        self.outbox_sender = OutboxSender(self, services, self.render_queue, self.monitor, pace, frontend.word)
        self.season_sender = SeasonSender(self, services.season_outbox, self.render_queue, pace, frontend.word_season)
        self.ticker = Ticker(services.timekeeper, self.monitor)
        self.housekeeper = Housekeeper(self, services)
        self.closing = False
        self._running: set[asyncio.Task[Any]] = set()
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in frontend.commands:
            self.tree.add_command(command)
        services.subscribe(self._game_changed)
        services.subscribe_to_seasons(self.season_sender.call)

    def presenter(self, player: PlayerView, receipt: Receipt | None = None) -> AnyPresenter:
        """Find the presenter of the half that a game is in, or that a receipt is from."""
        return self.frontend.presenters[(receipt and receipt.engine) or player.engine]

    async def warm_up(self) -> None:
        """Draw a trial map of each half, so that the first turn's post does not wait for a worker to start."""
        for presenter in self.frontend.presenters.values():
            await self.render_queue.warm_up(presenter.draw_trial)

    def _game_changed(self, game_id: int) -> None:
        changed_game.set(game_id)
        self.outbox_sender.call(game_id)
        self.ticker.wake()

    def _connection_changed(self, up: bool) -> None:
        if up:
            self.services.downtime.end(self.services.now())
            self.outbox_sender.hurry()
            self.season_sender.hurry()
            self.ticker.wake()
        else:
            self.services.downtime.begin()

    def track(self, handler: asyncio.Task[Any]) -> None:
        """Make `close` wait a moment for this task, and cancel it before the services close."""
        self._running.add(handler)
        handler.add_done_callback(self._running.discard)

    def dispatch(self, event: str, /, *args: object, **kwargs: object) -> None:
        if not self.closing:
            super().dispatch(event, *args, **kwargs)

    def _schedule_event(
        self, coro: Callable[..., Coroutine[Any, Any, Any]], event_name: str, *args: object, **kwargs: object
    ) -> asyncio.Task[Any]:
        self.track(task := super()._schedule_event(coro, event_name, *args, **kwargs))
        return task

    async def setup_hook(self) -> None:
        limit_waiting(self)
        await self.services.open()
        try:
            await sync_commands(self.tree)
            await self.ticker.start()
            await self.outbox_sender.resume()
            await self.season_sender.resume()
            self.housekeeper.start()
        except BaseException:
            await self.services.close()
            raise
        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=NEEDED)
        log.info("Logged in as %s. Invite the bot to a server with %s", self.user, invite)

    async def on_interaction(self, interaction: "Interaction") -> None:
        """Route a button or a form by its id alone, so that it outlives a restart."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            try:
                await self.frontend.on_tap(interaction)
            except Exception as error:  # noqa: BLE001 (it is logged)
                await self.frontend.explain(interaction, "a button", error)

    async def close(self) -> None:
        """Take no more events, finish the running handlers and then their posts, and close the services."""
        self.closing = True
        self.monitor.close()
        await self.ticker.close()
        await self.housekeeper.close()
        if running := self._running - {asyncio.current_task()}:
            _, late = await asyncio.wait(running, timeout=_FINISHING_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        await self.season_sender.close()
        await self.outbox_sender.close()
        try:
            await self.services.close()
        finally:
            await super().close()


Interaction: TypeAlias = discord.Interaction[AllOutBot]


class _Tree(app_commands.CommandTree[AllOutBot]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if task := asyncio.current_task():
            self.client.track(task)
        return not self.client.closing

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await self.client.frontend.explain(
            interaction, f"/{interaction.command.qualified_name if interaction.command else '?'}", cause
        )
