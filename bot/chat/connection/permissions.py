"""The permissions that the bot needs in a channel or thread."""

import discord

from rules.core.phrases import series

_ANYWHERE = discord.Permissions(view_channel=True, embed_links=True, attach_files=True, read_message_history=True)
IN_CHANNEL = _ANYWHERE | discord.Permissions(send_messages=True)
IN_THREAD = _ANYWHERE | discord.Permissions(send_messages_in_threads=True)
FOR_NEW_THREAD = IN_THREAD | discord.Permissions(create_public_threads=True)
NEEDED = IN_CHANNEL | FOR_NEW_THREAD

_SHOWN_AS = {"read_messages": "view_channel"}


def lacking(granted: discord.Permissions, needed: discord.Permissions) -> str:
    """Name the missing permissions as the server's settings do, or return an empty string."""
    if granted >= needed:
        return ""
    missing = [name for name, wanted in needed if wanted and not getattr(granted, name)]
    return series(_SHOWN_AS.get(name, name).replace("_", " ").title().replace(" In ", " in ") for name in missing)


def to_post_in(channel: object) -> discord.Permissions:
    return IN_THREAD if isinstance(channel, discord.Thread) else IN_CHANNEL
