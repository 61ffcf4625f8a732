"""Give an order by a slash command, in either half."""

from collections.abc import Callable
from typing import Any

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.messages.controls import OPEN_PANEL
from bot.chat.panels.news import news_in_words
from bot.chat.panels.private_copy import on_own_panel, weighed
from bot.chat.panels.routing import open_panel, show_panel
from bot.chat.presenter import each_order, presenter_of
from bot.chat.words import plans as plan_words
from bot.chat.words.text import plain
from bot.games.types import GameError, StaleError, TurnCameError
from rules.core.errors import OrderError
from rules.core.orders import Order


class _AskFirstError(Exception):
    """Rolls back an order that must be confirmed first. Its argument is the trail that leads to the order."""


async def give(interaction: Interaction, compose: Callable[[Any], Order], view_type: type = object) -> None:
    """Give the order that `compose` makes from the seat's view, and reply. One half's commands name its `view_type`."""
    bot = interaction.client

    def composed(view: object) -> Order:
        presenter = presenter_of(bot.frontend.presenters, view)
        if not isinstance(view, view_type):
            assert interaction.command is not None
            raise GameError(presenter.instead_of(interaction.command.qualified_name.partition(" ")[2]))
        return compose(view)

    def checked(view: object) -> tuple[Order, ...]:
        order = composed(view)
        if trail := presenter_of(bot.frontend.presenters, view).asks_first(view, order):
            raise _AskFirstError(".".join(trail))
        return each_order(order)

    async with privately(interaction):
        try:
            receipt = await bot.services.orders.submit(
                place_of(interaction), interaction.user.id, interaction.id, checked, typed=True
            )
        except _AskFirstError as unconfirmed:
            await show_panel(interaction, "pick", str(unconfirmed))
            return
        except TurnCameError:
            await show_panel(interaction, "home", "", plan_words.TURN_CAME)
            return
        except OrderError as refusal:
            await _plan(interaction, composed, refusal)
            return
        player = await bot.services.queries.player_view(place_of(interaction), interaction.user.id)
        told = bot.presenter(player, receipt).typed_receipt(receipt, player)
        planned, planning = on_own_panel(bot.presenter(player), player, await weighed(bot, player), after_order=True)
        news = await news_in_words(bot, player, receipt)
        missed = ["", *news.lines] if news.lines else []
        await reply(interaction, [*told, *planned, *missed], [[*planning, OPEN_PANEL]], player.game.id)
        await bot.services.queries.mark_read(player, news=news.is_fresh)


async def _plan(interaction: Interaction, compose: Callable[[Any], Order], refusal: OrderError) -> None:
    """Plan an order that was refused, if that is because it came out of turn. Otherwise raise its refusal."""
    planning, place = interaction.client.services.planning, place_of(interaction)
    try:
        unsure = await planning.add_typed(place, interaction.user.id, lambda view: each_order(compose(view)))
    except StaleError:
        raise refusal from None
    except (GameError, OrderError) as obstacle:
        if str(obstacle) == str(refusal):
            raise
        raise GameError(f"{refusal} It cannot be planned either. {obstacle}") from None
    await show_panel(interaction, "typed", unsure or "", f"⏳ {plain(str(refusal))} **Nothing was played.**")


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
        await open_panel(interaction, "whichundo")

    return [order, undo]
