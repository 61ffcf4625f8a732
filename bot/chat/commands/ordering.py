"""The /war group, and what all its subcommands share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.messages.controls import OPEN_PANEL
from bot.chat.panels import open_panel, show_panel
from bot.chat.war.words.private import receipt_reply
from rules import Order, SeatView
from rules.war.notation.typed import read_typed
from rules.war.notation.words import Words
from rules.war.orders import Resign

T = TypeVar("T")
NOTE = " · "
"""Stands between a suggestion's value and its explanation. A client may send both back as text."""

war = app_commands.Group(name="war", description="Give an order. Only you see the reply")


class _ResignationError(Exception):
    """Raised to roll back a typed resignation, which is asked about first."""


async def give(interaction: Interaction, compose: Callable[[SeatView], Order]) -> None:
    def unless_resigning(view: SeatView) -> Order:
        if (composed := compose(view)) == Resign(view.faction):
            raise _ResignationError
        return composed

    async with privately(interaction):
        bot, place = interaction.client, place_of(interaction)
        try:
            receipt = await bot.wars.submit(place, interaction.user.id, interaction.id, unless_resigning)
        except _ResignationError:
            await show_panel(interaction, "pick", Resign.verb)
            return
        desk = await bot.desks.desk(place, interaction.user.id)
        await reply(interaction, receipt_reply(receipt, desk), [[OPEN_PANEL]], desk.game.id)
        await bot.desks.mark_read(desk)


def bare(text: object) -> str:
    """An option's value, without the explanation that was shown beside it."""
    return str(text).partition(NOTE.strip())[0].strip()


def read(view: SeatView, text: object, part: Callable[[Words], T]) -> T:
    """Read one option as a part of the notation."""
    words = Words(view.faction, bare(text))
    found = part(words)
    words.finish()
    return found


def yes_or_no(words: Words) -> bool:
    return words.name("an answer", "yes", "no", "true", "false", "y", "n") in ("yes", "true", "y")


def add_plain(kind: type[Order], description: str) -> None:
    """The subcommand for an order that needs nothing more said."""

    @war.command(name=kind.verb, description=description)
    async def command(interaction: Interaction) -> None:
        await give(interaction, lambda view: kind(view.faction))


@war.command()
@app_commands.describe(text="Such as: corps 5 D6 E5, mech D7+3 C6, or bid 3 cards 2 5")
async def order(interaction: Interaction, text: str) -> None:
    """Type any order in the war file's notation"""
    await give(interaction, lambda view: read_typed(view, text))


@war.command()
async def undo(interaction: Interaction) -> None:
    """Take back your last order, or ask the others to let you"""
    await open_panel(interaction, "undo")
