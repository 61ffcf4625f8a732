"""/rules and /help, which answer for the half that is being played in the channel, and by its house rules."""

import asyncio
from contextlib import suppress

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.commands.rulebook.answers import Rulebook
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import MOST_CHOICES, NOTHING_TO_SUGGEST, as_choices, bare
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.messages.controls import Screen
from bot.chat.panels.routing import Handler, Tap, open_panel
from bot.chat.words.glossary import GameFacts
from bot.games.types import GameKind, setup_of


async def _rulebook(interaction: Interaction) -> Rulebook:
    """Open the rulebook for the channel's game, for its lobby, or for no game."""
    bot, queries = interaction.client, interaction.client.services.queries
    halves = tuple(presenter.glossary for presenter in bot.frontend.presenters.values())
    with suppress(*NOTHING_TO_SUGGEST):
        player = await queries.player_view(place_of(interaction), interaction.user.id)
        facts = GameFacts(in_game=True, house_rules=player.public.house_rules, public=player.public)
        return Rulebook(halves, facts, bot.presenter(player).glossary)
    with suppress(*NOTHING_TO_SUGGEST):
        setup = setup_of(await queries.game(place_of(interaction), interaction.user.id))
        first = halves[-1] if setup.kind is GameKind.WAR else halves[0]
        return Rulebook(halves, GameFacts(in_game=True, house_rules=setup.house_rules), first)
    return Rulebook(halves, GameFacts())


@app_commands.command(name="help")
async def help_(interaction: Interaction) -> None:
    """The game and the bot, on one screen"""
    await open_panel(interaction, "help")


async def _topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await asyncio.to_thread((await _rulebook(interaction)).suggestions, bare(typed))
    return list(as_choices(dict(found).items()))[:MOST_CHOICES]


@app_commands.command(name="rules")
@app_commands.describe(topic='A word, a question or a number, such as "gate", "how do I win", "Saxony" or "6.4"')
@app_commands.autocomplete(topic=_topics)
async def rules_(interaction: Interaction, topic: str = "") -> None:
    """Look up a word, a faction or a rule"""
    async with privately(interaction):
        await show(interaction, await asyncio.to_thread((await _rulebook(interaction)).answer, bare(topic)))


async def _help(tap: Tap) -> Screen:
    return await asyncio.to_thread((await _rulebook(tap.interaction)).help, tap.route.arg)


async def _rule(tap: Tap) -> Screen:
    """Show what the argument names or asks. As "rules" it opens a new message, and as "rule" it changes its own."""
    return await asyncio.to_thread((await _rulebook(tap.interaction)).follow, tap.route.arg)


SCREENS: dict[str, Handler] = {"help": _help, "rules": _rule, "rule": _rule}

COMMANDS: list[Command] = [help_, rules_]
