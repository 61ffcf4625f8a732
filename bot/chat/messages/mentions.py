"""Write people who are not pinged as plain names, and decide whether a message notifies anybody.

Discord may show a mention that pings nobody as an unknown user, and a search tells it from a real one.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import discord

from bot.chat.connection.refusals import TROUBLE
from bot.chat.words.text import plain

_MENTION = re.compile(r"<@(\d+)>")


@dataclass(frozen=True)
class Pings:
    """The users and roles that a post may notify."""

    users: Collection[int] = ()
    roles: Collection[int] = ()

    @property
    def mentions(self) -> list[str]:
        return [*(f"<@{user}>" for user in self.users), *(f"<@&{role}>" for role in self.roles)]

    @property
    def allowed(self) -> discord.AllowedMentions:
        return discord.AllowedMentions(
            users=[discord.Object(user) for user in self.users], roles=[discord.Object(role) for role in self.roles]
        )

    def appear_in(self, text: str) -> bool:
        return any(mention in text for mention in self.mentions)


def with_names(blocks: Iterable[str], names: Mapping[int, str], pinged: Collection[int] = ()) -> list[str]:
    """Replace the mention of everybody who is not pinged with their name."""

    def write(found: re.Match[str]) -> str:
        user = int(found[1])
        return found[0] if user in pinged else plain(names.get(user, "somebody"))

    return [_MENTION.sub(write, block) for block in blocks]


async def look_up_names(
    guild: discord.Guild | None, blocks: Collection[str], names: Mapping[int, str], pinged: Collection[int] = ()
) -> list[str]:
    """Do as `with_names`, and ask Discord for the names that are missing, such as a moderator's."""
    known = dict(names)
    for user in {int(user) for block in blocks for user in _MENTION.findall(block)} - {*known, *pinged}:
        if guild and (name := await _fetch_name(guild, user)):
            known[user] = name
    return with_names(blocks, known, pinged)


async def _fetch_name(guild: discord.Guild, user: int) -> str | None:
    try:
        return (await guild.fetch_member(user)).display_name
    except discord.NotFound:
        return "a former member"
    except TROUBLE:
        return None
