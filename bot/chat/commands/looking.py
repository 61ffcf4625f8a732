"""/map, /status and /hand."""

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.replies import place_of, privately, reply
from bot.chat.sending import picture_refused
from bot.chat.words import private
from bot.chat.words.lobby import lobby_post
from bot.games.wars import not_begun


@app_commands.command(name="map")
async def map_(interaction: Interaction) -> None:
    """See the map as it is now"""
    async with privately(interaction):
        game, public = await interaction.client.wars.look(place_of(interaction), interaction.user.id)
        if public is None:
            raise not_begun(game)
        if picture := await interaction.client.painter.paint(game, public):
            try:
                await interaction.edit_original_response(content=private.caption(public), attachments=[picture.file()])
            except discord.HTTPException as error:
                if not picture_refused(error):
                    raise
            else:
                return
        await reply(interaction, [private.caption(public), *private.text_board(game, public)])


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """See who must act, each faction's means and abilities, truces and house rules"""
    async with privately(interaction):
        game, public = await interaction.client.wars.look(place_of(interaction), interaction.user.id)
        await reply(interaction, private.status_reply(game, public) if public else lobby_post(game))


@app_commands.command()
async def hand(interaction: Interaction) -> None:
    """See your cards, your other secrets, and what you can do now"""
    async with privately(interaction):
        view = await interaction.client.wars.seat(place_of(interaction), interaction.user.id)
        await reply(interaction, private.hand_reply(view))
