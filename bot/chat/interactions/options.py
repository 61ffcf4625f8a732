"""Suggest and read the values of command options."""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias, TypeVar

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice, Namespace, Transform, Transformer

from bot.chat.client import Interaction
from bot.chat.interactions.replies import REFUSALS, place_of
from bot.games.types import DamagedError
from rules.core.combat import ABILITY_POWER, ARTILLERY_COST
from rules.core.phrases import shorten

NOTE = " · "
"""Stands between a suggestion's value and its explanation. A client may send both back as text."""
V = TypeVar("V", str, int)
View = TypeVar("View")
NO_CARDS = "none"
MOST_CHOICES = 25
_LONGEST_CHOICE = 100
NOTHING_TO_SUGGEST = (*REFUSALS, DamagedError)
"""The command itself says why, once it is sent."""
Autocomplete: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]
Suggestion: TypeAlias = tuple[str | int, str]
"""A value, and a few words about it."""
_Picked: TypeAlias = AppCommandChannel | AppCommandThread


def bare(text: object) -> str:
    """Strip the explanation that was shown beside an option's value."""
    return str(text).partition(NOTE.strip())[0].strip()


def as_choices(found: Iterable[Suggestion]) -> Iterable[Choice[Any]]:
    for value, note in found:
        if 0 < len(str(value)) <= _LONGEST_CHOICE:
            yield Choice(name=shorten(f"{value}{NOTE}{note}" if note else str(value), _LONGEST_CHOICE), value=value)


def matching(offered: Iterable[Choice[V]], typed: str) -> list[Choice[V]]:
    """Keep the choices whose value begins with what was typed, or failing that, whose name contains it."""
    wanted = typed.casefold().strip()
    if not wanted:
        return list(islice(offered, MOST_CHOICES))
    everything = list(offered)
    begun = [choice for choice in everything if str(choice.value).casefold().startswith(wanted)]
    return (begun or [choice for choice in everything if wanted in choice.name.casefold()])[:MOST_CHOICES]


def suggests_to_seat(
    view_type: type[View], source: Callable[[View, Namespace, str], Iterable[Suggestion]], *, sifted: bool = False
) -> Autocomplete:
    """Build an autocomplete callback whose source gets only the seat's own view, the options so far and what is typed.

    In the other half nothing is suggested. `sifted` says that the source has already heeded what is being typed.
    """

    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        queries = interaction.client.services.queries
        for read in (queries.seat_view, queries.view_to_plan_on):  # out of turn, an order goes into a plan
            with suppress(*NOTHING_TO_SUGGEST):
                view = await read(place_of(interaction), interaction.user.id)
                found = source(view, interaction.namespace, bare(typed)) if isinstance(view, view_type) else ()
                if choices := matching(as_choices(found), "" if sifted else bare(typed)):
                    return choices
        return []

    return complete


def salvo(fire: bool) -> Suggestion:
    return ("fire", f"pay {ARTILLERY_COST} power, and the enemy loses {ABILITY_POWER}") if fire else ("hold", "")


def card_play(cards: tuple[int, ...]) -> Suggestion:
    return (" ".join(map(str, cards)), f"adds {sum(cards)}") if cards else (NO_CARDS, "")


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
