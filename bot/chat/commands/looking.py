"""/play, /ahead, /map, /odds, /status, /hand and /log."""

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.messages.controls import OPEN_PANEL
from bot.chat.panels.routing import open_panel
from bot.chat.words.seats import notices
from bot.games.types import seat_held


@app_commands.command()
async def play(interaction: Interaction) -> None:
    """Bring back your buttons for this game"""
    await open_panel(interaction, "home")


@app_commands.command()
async def ahead(interaction: Interaction) -> None:
    """Plan up to three turns in secret, or see, change and drop your plans"""
    await open_panel(interaction, "ahead")


@app_commands.command(name="map")
@app_commands.describe(text="In words, for a screen reader")
async def map_(interaction: Interaction, text: bool = False) -> None:
    """See the map as it is now"""
    await open_panel(interaction, "atlas" if text else "map")


@app_commands.command()
@app_commands.describe(territory="One territory, such as E5. Without it, your likeliest attacks and the worst threats")
async def odds(interaction: Interaction, territory: str = "") -> None:
    """See your chance to take or hold a territory, and the likely losses"""
    await open_panel(interaction, "odds", territory.strip())


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """See who must act and by when, each faction's means and abilities, truces and house rules"""
    await open_panel(interaction, "status")


@app_commands.command()
async def hand(interaction: Interaction) -> None:
    """See your cards, your other secrets, and what you can do now"""
    async with privately(interaction):
        player = await interaction.client.services.queries.player_view(place_of(interaction), interaction.user.id)
        seat_held(player.game, interaction.user.id)
        assert player.view is not None
        blocks = [*notices(player), *interaction.client.presenter(player).hand(player.view)]
        await reply(interaction, blocks, [[OPEN_PANEL]], player.game.id)
        await interaction.client.services.queries.mark_read(player)


@app_commands.command()
async def log(interaction: Interaction) -> None:
    """See what has happened since your last turn"""
    await open_panel(interaction, "log")


COMMANDS: list[Command] = [play, ahead, map_, odds, status, hand, log]
