"""The simulated Discord server: its people, its channels and its clock."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import simcord
from simcord.backend.access import channel_accessible
from simcord.backend.models import Message

from bot.chat.client import AllOutBot
from bot.chat.delivery.schedules import TICK_SECONDS
from bot.store import timers

log = logging.getLogger(__name__)
_COMMAND_SECONDS = 45  # for the bot to finish one command, on a slow machine too


class DemoError(Exception):
    """What the page asked for cannot be done. The text is for the person at the page."""


@dataclass(frozen=True)
class Visit:
    """One of the players, in a channel that they can see."""

    player: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def actor(self) -> simcord.MemberActor | simcord.UserHandle:
        return self.player if self.channel.guild else self.player.user


class Simulation:
    """A server with the bot, one channel and three players, of whom the first is a moderator."""

    def __init__(self, env: simcord.Env, bot: AllOutBot) -> None:
        self.env, self.backend, self._bot = env, env.backend, bot
        self.guild = env.create_guild("All Out War demo")
        self.home = self.guild.create_text_channel("war-room")
        moderator = self.guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
        self.players = [self.guild.add_member(env.create_user("You"), roles=[moderator])]
        self.players += [self.guild.add_member(env.create_user(name)) for name in ("Second player", "Third player")]
        self.forms: dict[int, simcord.InteractionResult] = {}  # the last that each player was shown
        self.working = False
        self._lock = asyncio.Lock()

    def places(self, player: simcord.MemberActor) -> list[simcord.ChannelHandle]:
        """List the channel, threads and direct messages that a player can see, oldest first."""
        return [
            simcord.ChannelHandle(self.env, self.guild if channel.guild_id else None, channel)
            for channel in self.backend.channels.values()
            if channel_accessible(self.backend, channel.id, player.id)
        ]

    def visit(self, viewer: int, place: int | None) -> Visit:
        """Find a player by number, and a channel by id. With no id it is the newest of the server."""
        if not 0 <= viewer < len(self.players):
            raise DemoError("There is no such player.")
        player = self.players[viewer]
        for channel in reversed(self.places(player)):
            if channel.id == place or (place is None and channel.guild):
                return Visit(player, channel)
        raise DemoError(f"{player.name} cannot see that channel.")

    def messages(self, visit: Visit) -> list[Message]:
        return [
            one for one in self.backend.messages.get(visit.channel.id, {}).values() if one.visible_to(visit.player.id)
        ]

    def message(self, visit: Visit, message_id: int) -> simcord.ResponseMessage:
        found = self.backend.messages.get(visit.channel.id, {}).get(message_id)
        if found is None or not found.visible_to(visit.player.id):
            raise DemoError("That message is not here any more.")
        return simcord.ResponseMessage(self.env, found)

    @asynccontextmanager
    async def turn(self, *, quietly: bool = False) -> AsyncIterator[None]:
        """Wait for SimCord, which does one thing at a time. Unless `quietly`, the page shows the bot at work."""
        async with self._lock:
            self.working = not quietly
            try:
                yield
            except TimeoutError as error:
                raise DemoError("The bot is taking long. Its answer will appear when it is ready.") from error
            finally:
                self.working = False

    async def keep_time(self) -> None:
        """Advance SimCord's clock, which otherwise stands still: at the true rate, and at once when a timer is due."""
        while True:
            for _ in range(TICK_SECONDS):
                await asyncio.sleep(1)
                if due := bool(await timers.games_due(self._bot.services.database.reader, int(time.time()))):
                    break
            try:
                async with self.turn(quietly=not due):
                    await self.env.advance_time(TICK_SECONDS)
            except DemoError:
                log.warning("The bot was still at work after %s s", _COMMAND_SECONDS)
            self.backend.transcript.clear()  # SimCord's records for tests, which would grow without end
            self.backend.http_requests.clear()


@asynccontextmanager
async def simulated(bot: AllOutBot) -> AsyncIterator[Simulation]:
    """Run the bot in a new simulation, and close both afterwards."""
    try:
        async with simcord.run(bot, settle_timeout=_COMMAND_SECONDS, check_errors=False) as env:  # the bot logs its own
            await bot.housekeeper.close()  # nothing is kept
            env.backend.edit_bot_profile("All Out War")
            simulation = Simulation(env, bot)
            clock = asyncio.create_task(simulation.keep_time())
            try:
                yield simulation
            finally:
                clock.cancel()
                await asyncio.wait([clock])
    finally:
        await bot.services.close()
