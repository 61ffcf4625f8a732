"""The commands for looking and learning."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.commands import rulebook
from bot.chat.commands.ordering import NOTE, bare
from bot.chat.interactions.options import matching
from bot.chat.interactions.replies import place_of, privately, reply, show
from bot.chat.messages.controls import OPEN_PANEL, Screen
from bot.chat.panels import open_panel
from bot.chat.war.words import private
from bot.games.types import seat_held
from rules.core.phrases import shorten


@app_commands.command()
async def play(interaction: Interaction) -> None:
    """Bring back your buttons for this game"""
    await open_panel(interaction, "home")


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
        desk = await interaction.client.desks.desk(place_of(interaction), interaction.user.id)
        seat_held(desk.game, interaction.user.id)
        assert desk.view is not None
        await reply(interaction, [*private.notices(desk), *private.hand_reply(desk.view)], [[OPEN_PANEL]], desk.game.id)
        await interaction.client.desks.mark_read(desk)


@app_commands.command()
async def log(interaction: Interaction) -> None:
    """See what has happened since your last turn"""
    await open_panel(interaction, "log")


@app_commands.command(name="help")
async def help_(interaction: Interaction) -> None:
    """The game and the bot, on one screen"""
    async with privately(interaction):
        await show(interaction, Screen([rulebook.HELP]))


async def _topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return matching(
        [Choice(name=shorten(f"{key}{NOTE}{about}", 100), value=key) for key, about in rulebook.index().items()], typed
    )


@app_commands.command(name="rules")
@app_commands.describe(topic='A topic, a number or an ability, such as "retreat", "6.6" or "township"')
@app_commands.autocomplete(topic=_topics)
async def rules_(interaction: Interaction, topic: str = "") -> None:
    """Look up a rule"""
    async with privately(interaction):
        await show(interaction, Screen(rulebook.look_up(bare(topic))))
