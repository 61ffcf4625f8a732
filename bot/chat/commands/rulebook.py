"""/rules and /help, which answer for the half that is being played in the channel."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.commands.rule_search import index, look_up
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import NOTE, NOTHING_TO_SUGGEST, bare, matching
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.messages.controls import Control, Route, Screen
from bot.chat.panels.routing import Handler, Tap, open_panel
from bot.chat.presenter import Guide
from rules.core.phrases import shorten

HELP = """\
**All Out War** has two halves, and you can play either or both.
- **Scythe:** build up your faction, until somebody places a sixth star.
- **The war:** your land and your score become an army, and you fight on the same board.

`/game new` opens a game, and `/game solo` starts one against the computer. You play by tapping the buttons under \
each post, and `/play` brings them back. `/rules` looks up any rule."""


async def _playing(interaction: Interaction) -> Guide | None:
    """Find the guide to the half that the channel's game is in, if it has begun."""
    bot = interaction.client
    try:
        return bot.presenter(await bot.services.queries.player_view(place_of(interaction), interaction.user.id)).guide
    except NOTHING_TO_SUGGEST:
        return None


@app_commands.command(name="help")
async def help_(interaction: Interaction) -> None:
    """The game and the bot, on one screen"""
    await open_panel(interaction, "help")


async def _topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    topics = index(await _playing(interaction)).items()
    return matching([Choice(name=shorten(f"{key}{NOTE}{about}", 100), value=key) for key, about in topics], typed)


@app_commands.command(name="rules")
@app_commands.describe(topic='A topic, a number or an ability, such as "retreat", "S5.3" or "township"')
@app_commands.autocomplete(topic=_topics)
async def rules_(interaction: Interaction, topic: str = "") -> None:
    """Look up a rule"""
    async with privately(interaction):
        guides = [presenter.guide for presenter in interaction.client.frontend.presenters.values()]
        await show(interaction, Screen(look_up(bare(topic), await _playing(interaction), guides)))


async def _help(tap: Tap) -> Screen:
    """Explain the half that the argument names or that is being played, or else the whole game."""
    guides = {name: presenter.guide for name, presenter in tap.bot.frontend.presenters.items()}
    if guide := guides.get(tap.route.arg) or await _playing(tap.interaction):
        return Screen([guide.help])
    return Screen([HELP], [[Control(guide.name, Route("help", name)) for name, guide in guides.items()]])


SCREENS: dict[str, Handler] = {"help": _help}

COMMANDS: list[Command] = [help_, rules_]
