"""Options that name a channel. discord.py's own lists have a type that Discord's description of its API lacks."""

from typing import TypeAlias

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread, Transform, Transformer

_Picked: TypeAlias = AppCommandChannel | AppCommandThread


class _OfTypes(Transformer):
    def __init__(self, *names: str) -> None:
        self._names = names

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[name] for name in self._names]

    async def transform(self, interaction: discord.Interaction, value: _Picked, /) -> _Picked:
        return value


_HOMES = _OfTypes("text", "news", "voice", "forum", "category")
_VENUES = _OfTypes("text", "news", "voice", "public_thread", "private_thread", "news_thread")

Home: TypeAlias = Transform[AppCommandChannel, _HOMES]
"""A channel or category that games can be in or under."""
Venue: TypeAlias = Transform[_Picked, _VENUES]
"""A channel or thread that a game can be in."""
