"""Answering a command: at once, in private, and with a refusal in place of an error."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from bot.chat import permissions
from bot.chat.client import Interaction
from bot.chat.words.text import one_line, pages, plain
from bot.games.errors import GameError, NoGameError
from bot.store.games import Person, Place
from rules import OrderError, PositionError
from rules.names import UnknownNameError

REFUSALS = (GameError, OrderError, PositionError, UnknownNameError)


def place_of(interaction: Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise GameError("Games are played in a server's channels, not in direct messages.")
    return Place(interaction.guild_id, interaction.channel_id)


def person_of(interaction: Interaction) -> Person:
    return Person(interaction.user.id, one_line(interaction.user.display_name).strip() or interaction.user.name)


@asynccontextmanager
async def privately(interaction: Interaction) -> AsyncIterator[None]:
    """Acknowledge before anything slow. The body then calls `reply`, or raises a refusal."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    interaction.client.courier.wake(interaction.channel_id or 0)
    try:
        yield
    except REFUSALS as refusal:
        blocks = [f"🚫 {plain(str(refusal))}"]
        if isinstance(refusal, NoGameError) and refusal.elsewhere:
            blocks.append("Or go to " + ", ".join(f"<#{channel}>" for channel in refusal.elsewhere) + ".")
        await _say(interaction, blocks)


async def reply(interaction: Interaction, blocks: Iterable[str]) -> None:
    """Answer in a game's channel, and say so if the bot could not post there."""
    missing = permissions.lacking(interaction.app_permissions, permissions.to_post_in(interaction.channel))
    warning = [f"\n⚠️ To post in this channel I need {missing}. Please ask a moderator."] if missing else []
    await _say(interaction, [*blocks, *warning])


async def _say(interaction: Interaction, blocks: Iterable[str]) -> None:
    first, *rest = pages(blocks)
    await interaction.edit_original_response(content=first)
    for text in rest:
        await interaction.followup.send(text, ephemeral=True)
