"""Handing an enclosure to Discord."""

import io

import discord

from bot.chat.messages.pictures import Attachment


def files_of(enclosure: Attachment | None) -> list[discord.File]:
    if enclosure is None:
        return []
    return [discord.File(io.BytesIO(enclosure.data), enclosure.name, description=enclosure.description)]
