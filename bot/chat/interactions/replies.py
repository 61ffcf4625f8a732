"""Answer a command or a tap in private, and show a refusal as a message."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord

from bot.chat.client import Interaction
from bot.chat.connection import permissions
from bot.chat.connection.refusals import is_picture_refused
from bot.chat.messages.controls import Row, Screen, decode, files_of, view_of
from bot.chat.messages.mentions import look_up_names
from bot.chat.messages.pictures import Attachment
from bot.chat.words.text import one_line, pages, plain
from bot.games.types import GameError, NoGameError, Person, Place
from rules.core.errors import OrderError, PositionError
from rules.core.names import UnknownNameError

REFUSALS = (GameError, OrderError, PositionError, UnknownNameError)


def place_of(interaction: Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise GameError("Games are played in a server's channels, not in direct messages.")
    return Place(interaction.guild_id, interaction.channel_id)


def person_of(interaction: Interaction) -> Person:
    return Person(interaction.user.id, one_line(interaction.user.display_name).strip() or interaction.user.name)


@asynccontextmanager
async def privately(interaction: Interaction, *, in_place: bool = False) -> AsyncIterator[None]:
    """Acknowledge before anything slow. The body then calls `reply`, or raises a refusal.

    `in_place` answers by changing the private message whose button was tapped.
    """
    await interaction.response.defer(ephemeral=True, thinking=not in_place)
    bot = interaction.client
    bot.monitor.heard()
    if interaction.guild_id:
        await bot.services.people.follow_nickname(interaction.guild_id, person_of(interaction))
    bot.outbox_sender.wake(lambda place: place.channel_id == interaction.channel_id)
    bot.throttle.admit(interaction.user.id, _asked_for(interaction))
    try:
        yield
    except REFUSALS as refusal:
        blocks = [refused(refusal)]
        if isinstance(refusal, NoGameError) and refusal.elsewhere:
            blocks.append("Or go to " + ", ".join(f"<#{channel}>" for channel in refusal.elsewhere) + ".")
        await show(interaction, Screen(blocks))


def _asked_for(interaction: Interaction) -> str:
    """The command's last word, or the screen that was tapped for."""
    if interaction.command is not None:
        return interaction.command.name
    found = decode(interaction)
    return found[1].screen if found else ""


def refused(refusal: Exception) -> str:
    return f"🚫 {plain(str(refusal))}"


async def reply(
    interaction: Interaction,
    blocks: Iterable[str],
    rows: Iterable[Row] = (),
    game_id: int = 0,
    file: Attachment | None = None,
) -> None:
    """Answer in a game's channel, and say so if the bot could not post there."""
    missing = permissions.lacking(interaction.app_permissions, permissions.to_post_in(interaction.channel))
    warning = [f"\n⚠️ To post in this channel I need {missing}. Please ask a moderator."] if missing else []
    if obstacle := interaction.client.outbox_sender.threads.obstacle(interaction.channel, interaction.app_permissions):
        warning.append(f"\n⚠️ {obstacle}")
    await show(interaction, Screen([*blocks, *warning], list(rows), file), game_id)


async def show(interaction: Interaction, screen: Screen, game_id: int = 0) -> None:
    """Send a screen, with its file on the first page and its buttons on the last. A refused picture is left out."""
    names = {interaction.user.id: interaction.user.display_name}
    texts = pages(await look_up_names(interaction.guild, screen.blocks, names))
    views = [view_of(game_id, screen.rows if page == len(texts) - 1 else []) for page in range(len(texts))]
    try:
        await interaction.edit_original_response(content=texts[0], view=views[0], attachments=files_of(screen.file))
    except discord.HTTPException as error:
        if screen.file is None or not is_picture_refused(error):
            raise
        await show(interaction, Screen([*screen.blocks, *screen.file.instead], screen.rows), game_id)
        return
    for text, view in zip(texts[1:], views[1:], strict=True):
        await interaction.followup.send(text, view=view, ephemeral=True)
