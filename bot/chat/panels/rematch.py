"""The screen that opens a finished game's rematch."""

import discord

from bot.chat.connection import permissions
from bot.chat.interactions.authority import check_may_open, moderates
from bot.chat.lobby.opening import in_turn, open_game, thread_home
from bot.chat.messages.controls import Screen
from bot.chat.panels.tap import Handler, Tap
from bot.games.services import rematch_of, setup_again


async def _rematch(tap: Tap) -> Screen:
    """A game in a public thread gets a new one beside it if the bot may, so that the old war stays in reach."""
    interaction, db = tap.interaction, tap.bot.database.reader
    async with in_turn(interaction):
        game = await tap.game()
        if opened := await rematch_of(db, game):
            return Screen([f"The rematch is in <#{opened.place.channel_id}>."])
        setup = await setup_again(db, game, tap.user, manager=await moderates(interaction))
        await check_may_open(interaction)
        channel = interaction.channel
        may_thread = not permissions.lacking(interaction.app_permissions, permissions.FOR_NEW_THREAD)
        in_public = isinstance(channel, discord.Thread) and not channel.is_private()
        under = thread_home(getattr(channel, "parent", None)) if in_public and may_thread else None
        place = await open_game(interaction, game.title, setup, under, game.seats, after=game)
    return Screen([f"The rematch {'has begun' if setup.solo else 'is open'} in <#{place.channel_id}>."])


SCREENS: dict[str, Handler] = {"rematch": _rematch}
