"""What `allout run` does: serve Discord until a signal says to stop."""

import asyncio
import logging
import re
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.app import create_bot
from bot.cli.files import fail
from bot.settings import Settings, SettingsError, load_settings
from bot.store.migrate import StorageError

_NO_TOKEN = "DISCORD_TOKEN is not set: copy .env.example to .env, and put your bot's token in it."
_BAD_TOKEN = (
    "Discord does not accept this DISCORD_TOKEN: reset it in the developer portal, and put the new one in .env."
)


def serve() -> None:
    try:
        settings = load_settings()
        if not (token := settings.token.get_secret_value()):
            fail(_NO_TOKEN)
        if not re.fullmatch(r"[!-~]+", token):
            fail(_BAD_TOKEN)
        start_logging(settings.log_level)
        asyncio.run(_serve(settings))
    except (SettingsError, StorageError) as error:
        fail(str(error))
    except discord.LoginFailure:
        fail(_BAD_TOKEN)
    except (aiohttp.ClientError, OSError, discord.DiscordServerError) as error:
        fail(f"Discord cannot be reached: {error}.")


def start_logging(level: str) -> None:
    """Libraries stay at warnings whatever the level: their debug lines hold whole payloads, and so bids and hands."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)


def stop_signal() -> asyncio.Event:
    """Set by Ctrl+C or SIGTERM. On Windows, Ctrl+C cancels the running task instead."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _serve(settings: Settings) -> None:
    async with create_bot(settings) as bot:
        serving = asyncio.create_task(bot.start(settings.token.get_secret_value()))
        stopping = asyncio.create_task(stop_signal().wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        while serving.cancel():  # again and again: Python 3.11 can swallow one while the gateway connects
            await asyncio.wait((serving,), timeout=0.5)
        if not serving.cancelled():
            serving.result()
