"""`allout run`: serve Discord until Ctrl+C or SIGTERM."""

import asyncio
import os
import signal
import threading
from contextlib import suppress

import aiohttp
import discord

from bot.app import wire
from bot.chat.client import AllOutBot
from bot.cli.files import fail
from bot.cli.logs import start_logging
from bot.settings import BAD_TOKEN, Settings, SettingsError, load_settings
from bot.store.faults import CORRUPT, UnavailableError, is_corrupt
from bot.store.lock import sole_use
from bot.store.migrate import StorageError
from bot.workers import Workers

_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4011: "The bot is in 2,500 servers or more, where Discord requires sharding, which it does not do.",
}
_SHUTDOWN_SECONDS = 4.5


def serve() -> None:
    """Run the bot, and turn each expected failure into a one-line message."""
    try:
        settings = load_settings()
        start_logging(settings.log_level, settings.usable_token())
        with sole_use(settings.database):
            asyncio.run(_serve(settings))
    except (SettingsError, StorageError) as error:
        fail(str(error))
    except discord.LoginFailure:
        fail(BAD_TOKEN)
    except discord.ConnectionClosed as error:
        fail(_CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}."))
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        fail(f"Discord cannot be reached: {error}.")
    except Exception as error:
        if not (is_corrupt(error) or isinstance(error, UnavailableError)):
            raise
        fail(CORRUPT if is_corrupt(error) else f"The database cannot be written to: {error}.")


def stop_signal() -> asyncio.Event:
    """Return an event that Ctrl+C or SIGTERM sets. On Windows, Ctrl+C cancels the running task instead."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _serve(settings: Settings) -> None:
    stop = stop_signal()
    async with wire(settings, Workers.in_processes()) as bot:
        serving = asyncio.create_task(_connect(bot, settings.usable_token()))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if stop.is_set():
            _force_exit_later()
        while serving.cancel():  # again and again: Python 3.11 can swallow one while the gateway connects
            await asyncio.wait((serving,), timeout=0.2)
        if not serving.cancelled():
            serving.result()


async def _connect(bot: AllOutBot, token: str) -> None:
    await bot.login(token)
    warming = asyncio.create_task(bot.warm_up())
    try:
        await bot.connect()
    except AttributeError as error:
        if bot.ws is not None:
            raise
        raise ConnectionError("its gateway does not answer") from error  # discord.py resumes what it never began
    finally:
        warming.cancel()


def _force_exit_later() -> None:
    """End the process if the shutdown hangs, as on a dead connection or a backup. Every order is stored by then."""
    timer = threading.Timer(_SHUTDOWN_SECONDS, os._exit, (0,))
    timer.daemon = True
    timer.start()
