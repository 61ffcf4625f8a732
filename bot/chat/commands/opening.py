"""What /game new does: read the upload, find the game a home, and open its lobby."""

import asyncio
from collections.abc import Callable
from typing import Final

import discord

from bot.chat import permissions
from bot.chat.client import Interaction
from bot.chat.replies import person_of, place_of
from bot.chat.words.text import one_line
from bot.games.errors import GameError
from bot.games.setup import Setup
from bot.store.games import Place
from rules import PositionError
from rules.warfile.decoding import MAX_BYTES

_A_WEEK: Final = 10080  # minutes without a message before Discord archives the thread


async def open_game(
    interaction: Interaction,
    title: str | None,
    file: discord.Attachment | None,
    choose: Callable[[Setup], Setup],
    *,
    here: bool,
) -> Place:
    """All that can be refused is checked before a thread is made."""
    place = place_of(interaction)
    setup = choose(await _read(file) if file else Setup())
    title = one_line(title or "").strip() or "All Out War"
    channel = interaction.channel
    if here or not isinstance(channel, discord.TextChannel) or channel.is_news():
        _check_permissions(interaction, permissions.to_post_in(channel))
    else:
        _check_permissions(interaction, permissions.FOR_NEW_THREAD)
        place = Place(place.guild_id, await _new_thread(channel, title))
    await interaction.client.lobbies.open(place, person_of(interaction), title, setup)
    return place


async def _read(file: discord.Attachment) -> Setup:
    if file.size > MAX_BYTES:
        raise GameError("A war file is at most 1 MB, and this is larger.")
    try:
        return await asyncio.to_thread(Setup.from_file, await file.read())
    except PositionError as error:
        raise GameError(f"This war file cannot be used. {error}") from None
    except discord.HTTPException:
        raise GameError("Discord did not hand over the file. Please attach it again.") from None


def _check_permissions(interaction: Interaction, needed: discord.Permissions) -> None:
    if missing := permissions.lacking(interaction.app_permissions, needed):
        raise GameError(f"To run a game here I need {missing}. Ask a moderator, or try another channel.")


async def _new_thread(channel: discord.TextChannel, title: str) -> int:
    try:
        thread = await channel.create_thread(
            name=title, type=discord.ChannelType.public_thread, auto_archive_duration=_A_WEEK
        )
    except discord.HTTPException as error:
        advice = "To play in this channel, use /game new with here set to True."
        raise GameError(f"Discord would not open a thread ({error.text or error.status}). {advice}") from None
    return thread.id
