"""`allout demo`: run the real bot against a simulated Discord, and show it in a browser page."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import simcord
import typer

from bot.app import wire
from bot.cli.demo.openings import begin_game
from bot.cli.demo.simulation import DemoError, simulated
from bot.cli.demo.site import serving
from bot.cli.files import fail
from bot.cli.logs import start_logging
from bot.cli.serve import stop_signal
from bot.cli.simulate.halves import Halves
from bot.settings import Settings


def run_demo(port: int, halves: Halves | None, *, browser: bool) -> None:
    """Serve the demo until Ctrl+C."""
    start_logging("WARNING")
    try:
        asyncio.run(_run(port, halves, browser))
    except (OSError, DemoError, simcord.SetupError) as error:
        fail(f"The demo could not start: {error}")


async def _run(port: int, halves: Halves | None, browser: bool) -> None:
    stop = stop_signal()
    async with demo_page(port, halves) as url:
        typer.echo(f"The demo is at {url}\nPress Ctrl+C to stop. Nothing is kept.")
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await stop.wait()


@asynccontextmanager
async def demo_page(port: int, halves: Halves | None = None) -> AsyncIterator[str]:
    """Serve the page on loopback, and yield its address. With `halves`, a game against the computer has begun."""
    with tempfile.TemporaryDirectory() as folder:
        bot = wire(Settings.model_construct(database=Path(folder, "demo.db")), clock=time.time, pace=_unpaced)
        async with simulated(bot) as simulation:
            if halves:
                await begin_game(simulation, halves, two_people=False)
            async with serving(simulation, port) as url:
                yield url


async def _unpaced() -> None:
    """SimCord has no rate limit."""
