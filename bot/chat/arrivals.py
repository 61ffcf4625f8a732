"""Find a message that may have arrived although its request failed. Discord forgets a nonce after a few minutes."""

import re

import discord

_MOST_READ = 500
_DEADLINE = re.compile(r" Due <t:.*|<t:\d+")


async def find_arrived(channel: discord.PartialMessageable, author: int, text: str, after: int | None) -> int | None:
    """Return the id of the bot's message with this text, if it is newer than the last one known to have arrived.

    If none is known, only the bot's newest message counts. Without the right to read the history, none is found.
    """
    try:
        async for message in channel.history(limit=_MOST_READ):
            if after and message.id <= after:
                break
            if message.author.id != author or message.is_system():
                continue
            if _heading(message.content) == _heading(text):
                return message.id
            if not after:
                break
    except (discord.Forbidden, discord.NotFound):
        pass
    return None


def _heading(text: str) -> str:
    """Return the first line without its deadline, which moves while a post is held up."""
    return _DEADLINE.sub("", text.partition("\n")[0])
