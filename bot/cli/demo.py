"""`allout demo`: run the real bot against a simulated Discord, and show it in a browser page."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import discord
import simcord
import typer

from bot.app import wire
from bot.chat.client import AllOutBot
from bot.chat.delivery.schedules import TICK_SECONDS
from bot.cli.files import fail
from bot.cli.logs import start_logging
from bot.cli.serve import stop_signal
from bot.settings import Settings
from bot.store import timers

_COMMAND_SECONDS = 45  # for the bot to finish one command, on a slow machine too
_FIRST_STEPS = """\
You play Rusviet against the computer. Tap the button under the last post; your panel opens at the foot of the page.
Until your first order, the buttons that end in "instead" change between both halves, the war alone and Scythe alone.
Type / for the commands. For a game of several people, end this one, use /game new with here, and "Viewing as"."""


def run_demo(port: int, halves: str, *, browser: bool) -> None:
    """Serve the demo until Ctrl+C."""
    start_logging("WARNING")
    try:
        asyncio.run(_run(port, halves, browser))
    except (OSError, simcord.SetupError) as error:
        fail(f"The demo could not start: {error}")


async def _run(port: int, halves: str, browser: bool) -> None:
    stop = stop_signal()
    async with demo_page(port, halves) as url:
        typer.echo(f"The demo is at {url}\n{_FIRST_STEPS}\nPress Ctrl+C to stop. Nothing is kept.")
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await stop.wait()


@asynccontextmanager
async def demo_page(port: int, halves: str = "war") -> AsyncIterator[str]:
    """Serve the page on loopback, with a solo game that was opened by the command that people use."""
    with tempfile.TemporaryDirectory() as folder:
        bot = wire(Settings.model_construct(database=Path(folder, "demo.db")), clock=time.time)
        try:
            async with simcord.run(bot, settle_timeout=_COMMAND_SECONDS) as env:
                await bot.housekeeper.close()  # nothing is kept, and a tap would wait for its first round
                guild = env.create_guild("All Out War demo")
                channel = guild.create_text_channel("war-room")
                moderator = guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
                players = [guild.add_member(env.create_user("You"), roles=[moderator])]
                players += [guild.add_member(env.create_user(name)) for name in ("Second player", "Third player")]
                await players[0].slash(channel, "game solo", halves=str(halves), faction="rusviet", here=True)
                async with env.preview(channel, viewers=players, layout="channel", port=port or None) as preview:
                    ticking = asyncio.create_task(_advance_clock(env, bot, preview.refresh))
                    try:
                        yield preview.url
                    finally:
                        ticking.cancel()
        finally:
            await bot.services.close()


async def _advance_clock(env: simcord.Env, bot: AllOutBot, refresh: Callable[[], Awaitable[None]]) -> None:
    """Advance the simulation's clock, which otherwise stands still, whenever a timer is due."""
    while True:
        await asyncio.sleep(1)
        if await timers.games_due(bot.services.database.reader, int(time.time())):
            with suppress(simcord.SetupError):  # a tap is being handled
                await env.advance_time(TICK_SECONDS)
                await refresh()
