"""Autocomplete. Every suggestion is read off the rules' tree of legal choices for the seat that asks."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from discord.app_commands import Choice, Namespace

from bot.chat.client import Interaction
from bot.chat.commands.ordering import NOTE, bare, read
from bot.chat.interactions.replies import REFUSALS, place_of
from bot.chat.war.words.position import about
from bot.games.types import DamagedError
from rules import Faction, Order, SeatView, choices
from rules.core.board import Hex
from rules.core.phrases import shorten
from rules.core.tree import Node, Pick, follow
from rules.war.notation.words import Words

T = TypeVar("T")
V = TypeVar("V", str, int)
MOST_CHOICES = 25
_LONGEST_CHOICE = 100
NOTHING_TO_SUGGEST = (*REFUSALS, DamagedError)
"""The command itself says why, once it is sent."""

Autocomplete: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]
Suggestion: TypeAlias = tuple[str | int, str]
"""A value, and a few words about it."""


@dataclass(frozen=True)
class Form:
    """A command that is being filled in: the tree for its order, the options so far, and what is being typed."""

    view: SeatView
    kind: type[Order]
    tree: Node
    filled: Namespace
    typed: str

    def given(self, option: str, part: Callable[[Words], T]) -> T:
        """Another option's value. If that is missing or unreadable, nothing is suggested."""
        return read(self.view, getattr(self.filled, option) or "", part)


def suggests(
    kind: type[Order], source: Callable[[Form], Iterable[Suggestion]], *, sifted: bool = False
) -> Autocomplete:
    """An autocomplete callback. `sifted` says that the source has already heeded what is being typed."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        try:
            view = await interaction.client.desks.view(place_of(interaction), interaction.user.id)
            tree = follow(choices(view), kind)
            found = source(Form(view, kind, tree, interaction.namespace, bare(typed))) if tree else ()
            return matching(as_choices(found), "" if sifted else bare(typed))
        except NOTHING_TO_SUGGEST:
            return []

    return complete


def as_choices(found: Iterable[Suggestion]) -> Iterable[Choice[Any]]:
    for value, note in found:
        if 0 < len(str(value)) <= _LONGEST_CHOICE:
            yield Choice(name=shorten(f"{value}{NOTE}{note}" if note else str(value), _LONGEST_CHOICE), value=value)


def matching(offered: Iterable[Choice[V]], typed: str) -> list[Choice[V]]:
    """Those whose value begins with what was typed, or failing that, whose name contains it."""
    wanted = typed.casefold().strip()
    if not wanted:
        return list(islice(offered, MOST_CHOICES))
    everything = list(offered)
    begun = [choice for choice in everything if str(choice.value).casefold().startswith(wanted)]
    return (begun or [choice for choice in everything if wanted in choice.name.casefold()])[:MOST_CHOICES]


def options(node: Node | None) -> list[Any]:
    return list(node.options) if isinstance(node, Pick) else []


def hexes(view: SeatView, places: Iterable[Hex | None]) -> list[Suggestion]:
    return [(place, about(view, place)) for place in places if place]


def first_hexes(form: Form) -> list[Suggestion]:
    return hexes(form.view, options(form.tree))


def first_factions(form: Form) -> list[Suggestion]:
    factions: list[Faction] = options(form.tree)
    return [(faction.value, "") for faction in factions]
