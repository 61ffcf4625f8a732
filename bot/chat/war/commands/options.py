"""What the /war subcommands share: reading options, and suggesting values from the tree of legal choices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Namespace

from bot.chat.client import Interaction
from bot.chat.commands import ordering
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import (
    Autocomplete,
    Suggestion,
    bare,
    suggests_to_seat,
)
from bot.chat.war.words.position import about
from rules import Faction, Order, SeatView, choices
from rules.core.board import Hex
from rules.core.tree import Node, Pick, follow
from rules.war.notation import Words

T = TypeVar("T")


def read(view: SeatView, text: object, part: Callable[[Words], T]) -> T:
    """Read one option as a part of the notation."""
    words = Words(view.faction, bare(text))
    found = part(words)
    words.finish()
    return found


def yes_or_no(words: Words) -> bool:
    return words.name("an answer", "yes", "no", "true", "false", "y", "n") in ("yes", "true", "y")


@dataclass(frozen=True)
class Filling:
    """A command that is being filled in: the tree for its order, the options so far, and what is being typed."""

    view: SeatView
    kind: type[Order]
    tree: Node
    filled: Namespace
    typed: str

    def given(self, option: str, part: Callable[[Words], T]) -> T:
        """Read another option's value. If that is missing or unreadable, nothing is suggested."""
        return read(self.view, getattr(self.filled, option) or "", part)


def suggests(
    kind: type[Order], source: Callable[[Filling], Iterable[Suggestion]], *, sifted: bool = False
) -> Autocomplete:
    """Build an autocomplete callback. `sifted` says that the source has already heeded what is being typed."""

    def from_tree(view: SeatView, filled: Namespace, typed: str) -> Iterable[Suggestion]:
        tree = follow(choices(view), kind)
        return source(Filling(view, kind, tree, filled, typed)) if tree else ()

    return suggests_to_seat(SeatView, from_tree, sifted=sifted)


def options(node: Node | None) -> list[Any]:
    return list(node.options) if isinstance(node, Pick) else []


def hexes(view: SeatView, places: Iterable[Hex | None]) -> list[Suggestion]:
    return [(place, about(view, place)) for place in places if place]


def first_hexes(filling: Filling) -> list[Suggestion]:
    return hexes(filling.view, options(filling.tree))


def first_factions(filling: Filling) -> list[Suggestion]:
    factions: list[Faction] = options(filling.tree)
    return [(faction.value, "") for faction in factions]


async def give(interaction: Interaction, compose: Callable[[SeatView], Order]) -> None:
    await ordering.give(interaction, compose, SeatView)


def plain_command(kind: type[Order], description: str) -> Command:
    """Build the subcommand for an order that has no options."""

    @app_commands.command(name=kind.verb, description=description)
    async def command(interaction: Interaction) -> None:
        await give(interaction, lambda view: kind(view.faction))

    return command
