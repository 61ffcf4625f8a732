"""What `allout demo` does: the real bot against a simulated Discord, shown in a browser page."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import simcord
import typer

from bot.app import create_bot
from bot.cli.files import fail
from bot.cli.serve import start_logging, stop_signal
from bot.settings import Settings
from rules import read_war_file

_PATIENCE = 60  # seconds for the bot to finish one command, on a slow machine too
_FIRST_STEPS = """\
You play both sides: switch with "Viewing as". Type / for the commands, and a space in an option for its legal values.
Replies appear at the foot of the page. To fight for the Factory as Rusviet:
  /war corps  from E5, to E4, divisions 8
  /war fight  territory E4
  /war bid    as each side; then /war press or /war retreat, and at last /war end"""


def run_demo(port: int, *, browser: bool) -> None:
    start_logging("WARNING")
    try:
        asyncio.run(_run(port, browser))
    except (OSError, simcord.SetupError) as error:
        fail(f"The demo could not start: {error}")


async def _run(port: int, browser: bool) -> None:
    stop = stop_signal()
    async with demo_page(port) as url:
        typer.echo(f"The demo is at {url}\n{_FIRST_STEPS}\nPress Ctrl+C to stop. Nothing is kept.")
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await stop.wait()


@asynccontextmanager
async def demo_page(port: int) -> AsyncIterator[str]:
    """Serve the page on loopback, with a war that was set up by the same commands that people use."""
    war = files(__package__).joinpath("demo.toml").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings.model_construct(database=Path(folder, "demo.db")))
        try:
            async with simcord.run(bot, settle_timeout=_PATIENCE) as env:
                guild = env.create_guild("All Out War demo")
                channel = guild.create_text_channel("war-room")
                seats = {
                    one: guild.add_member(env.create_user(f"{one.label} player")) for one in read_war_file(war).factions
                }
                players = list(seats.values())
                await players[0].slash(channel, "game new", title="The Factory war", file=("demo.toml", war), here=True)
                for faction, player in seats.items():
                    await player.slash(channel, "game join", faction=faction.value)
                await players[0].slash(channel, "game start")
                async with env.preview(channel, viewers=players, layout="channel", port=port or None) as preview:
                    yield preview.url
        finally:
            await bot.database.close()
