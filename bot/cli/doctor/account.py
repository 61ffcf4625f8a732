"""The doctor's questions to Discord. They only read, and open no gateway, so a running bot is not disturbed."""

import asyncio

import aiohttp
import discord

from bot.chat.connection.permissions import NEEDED, lacking
from bot.cli.doctor.findings import Finding
from bot.settings import BAD_TOKEN, Settings, SettingsError
from rules.core.phrases import count, quote

_PATIENCE = 20
_MANY_SERVERS = 2000


async def findings(settings: Settings) -> list[Finding]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    try:
        token = settings.usable_token()
        async with asyncio.timeout(_PATIENCE), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            return [*_application(client), *await _servers(client)]
    except SettingsError as error:
        return [Finding("problem", str(error))]
    except discord.LoginFailure:
        return [Finding("problem", BAD_TOKEN)]
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        return [Finding("problem", f"Discord cannot be reached: {str(error) or 'it does not answer'}.")]


def _application(client: discord.Client) -> list[Finding]:
    application = client.application
    assert application is not None
    found = [Finding("ok", f"Discord accepts the token, as that of {client.user}.")]
    if application.interactions_endpoint_url:
        found.append(Finding("problem", "No command reaches the bot: clear Interactions Endpoint URL in the portal."))
    if application.bot_require_code_grant:
        found.append(Finding("warning", "The invite link fails: turn off Requires OAuth2 Code Grant in the portal."))
    return [*found, Finding("ok", f"Its invite link is {discord.utils.oauth_url(application.id, permissions=NEEDED)}")]


async def _servers(client: discord.Client) -> list[Finding]:
    """Discord's list has the bot's permissions in each server, which discord.py's own list leaves out."""
    guilds = list(page := await client.http.get_guilds(200, with_counts=False))
    while len(page) == 200:
        guilds += (page := await client.http.get_guilds(200, after=page[-1]["id"], with_counts=False))
    if not guilds:
        return [Finding("warning", "The bot is in no server yet: open its invite link.")]
    found = []
    for guild in guilds:
        granted = discord.Permissions(int(guild.get("permissions", 0)))
        if not granted.administrator and (missing := lacking(granted, NEEDED)):
            where = f"In {quote(guild['name'])} ({guild['id']})"
            found.append(Finding("warning", f"{where} it lacks {missing}, unless a channel grants that."))
    well = f"It is in {count(len(guilds), 'server')}, and has every permission in {len(guilds) - len(found)}."
    if len(guilds) >= _MANY_SERVERS:
        found.append(Finding("warning", "From 2,500 servers Discord will not let it connect: turn off Public Bot."))
    return [Finding("ok", well), *found]
