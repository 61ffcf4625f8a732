"""Handing an enclosure to Discord."""

import io

import discord

from bot.chat.enclosures import Enclosure


def files_of(enclosure: Enclosure | None) -> list[discord.File]:
    if enclosure is None:
        return []
    return [discord.File(io.BytesIO(enclosure.data), enclosure.name, description=enclosure.description)]


def picture_refused(error: discord.HTTPException) -> bool:
    """Whether the same words might go through without their picture."""
    return error.status in (400, 403, 413)
