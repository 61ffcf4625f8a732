"""/game records."""

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.game import game
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.messages.controls import Screen
from bot.chat.words.records import records_text
from bot.games.services import leaderboard


@game.command()
@app_commands.describe(player="Whose record to show with the first ten, in place of yours")
async def records(interaction: Interaction, player: discord.User | None = None) -> None:
    """See this server's leaderboard: ratings, wins, complete victories and trophies"""
    async with privately(interaction):
        standings = await leaderboard(interaction.client.database, place_of(interaction).guild_id)
        await show(interaction, Screen(records_text(standings, (player or interaction.user).id)))
