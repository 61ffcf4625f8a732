"""Give an order by a slash command, in either half."""

from collections.abc import Callable
from typing import Any

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.messages.controls import OPEN_PANEL
from bot.chat.panels.routing import open_panel, show_panel
from bot.chat.presenter import each_order, presenter_of
from bot.games.types import GameError
from rules.core.orders import Order


class _AskFirstError(Exception):
    """Rolls back an order that must be confirmed first. Its argument is the trail that leads to the order."""


async def give(interaction: Interaction, compose: Callable[[Any], Order], view_type: type = object) -> None:
    """Give the order that `compose` makes from the seat's view, and reply. One half's commands name its `view_type`."""
    bot = interaction.client

    def checked(view: object) -> tuple[Order, ...]:
        presenter = presenter_of(bot.frontend.presenters, view)
        if not isinstance(view, view_type):
            assert interaction.command is not None
            raise GameError(presenter.instead_of(interaction.command.qualified_name.partition(" ")[2]))
        order = compose(view)
        if trail := presenter.asks_first(view, order):
            raise _AskFirstError(".".join(trail))
        return each_order(order)

    async with privately(interaction):
        try:
            receipt = await bot.services.orders.submit(
                place_of(interaction), interaction.user.id, interaction.id, checked
            )
        except _AskFirstError as unconfirmed:
            await show_panel(interaction, "pick", str(unconfirmed))
            return
        player = await bot.services.queries.player_view(place_of(interaction), interaction.user.id)
        await reply(
            interaction, bot.presenter(player, receipt).typed_receipt(receipt, player), [[OPEN_PANEL]], player.game.id
        )
        await bot.services.queries.mark_read(player)


def commands_of_both_halves(example: str) -> list[Command]:
    """Build `order` and `undo` for one half's group. They work in either half."""

    @app_commands.command()
    @app_commands.describe(text=f"Such as: {example}")
    async def order(interaction: Interaction, text: str) -> None:
        """Type any order in the war file's notation"""
        presenters = interaction.client.frontend.presenters
        await give(interaction, lambda view: presenter_of(presenters, view).read_typed(view, text))

    @app_commands.command()
    async def undo(interaction: Interaction) -> None:
        """Take back your last order, or ask the others to let you"""
        await open_panel(interaction, "undo")

    return [order, undo]
