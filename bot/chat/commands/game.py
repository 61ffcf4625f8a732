"""/game: a game's life before its war."""

from typing import Literal, get_args

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.opening import open_game
from bot.chat.commands.suggesting import matching
from bot.chat.replies import REFUSALS, person_of, place_of, privately, reply
from bot.chat.words.house_rules import MEANINGS, house_rules
from bot.games.errors import GameError
from bot.games.lobbies import free_factions
from bot.store.games import Status
from rules import HouseRules
from rules.names import read_faction

game = app_commands.Group(name="game", description="Open, join and start a game")

_PRESETS = [
    Choice(name="classic: a knock-out war, best for two or three", value="classic"),
    Choice(name="campaign: everyone stays in longer, recommended for four or more", value="campaign"),
    Choice(name="short: 20 points, 10 rounds at most", value="short"),
]
_PRESET = "A set of house rules"


def _manages(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild


@game.command()
@app_commands.describe(
    title="A name for the game",
    file="A war file with the position. Without one, the quick start deals the end of a standard game",
    here="Play in this channel, not in a new thread",
    preset=_PRESET,
    **MEANINGS,
)
@app_commands.choices(preset=_PRESETS)
async def new(
    interaction: Interaction,
    title: Range[str, 1, 80] | None = None,
    file: discord.Attachment | None = None,
    here: bool = False,
    preset: str | None = None,
    victory_points: Range[int, 10, 51] | None = None,
    surrender: Literal["any", "all", "siege", "off"] | None = None,
    grace_rounds: Range[int, 0, 10] | None = None,
    round_limit: Range[int, 0, 200] | None = None,
    river_gate: bool | None = None,
    war_chest: Literal["score", "coins"] | None = None,
    stacked_attrition: bool | None = None,
    relentless: bool | None = None,
    gain_coins: bool | None = None,
    airships: bool | None = None,
    airship_range: Range[int, 1, 3] | None = None,
    co_winner: bool | None = None,
) -> None:
    """Open a game that others can join"""
    changes = {name: value for name, value in interaction.namespace if name in MEANINGS}
    async with privately(interaction):
        place = await open_game(interaction, title, file, preset, changes, here=here)
        await reply(
            interaction, [f"The game is open in <#{place.channel_id}>. Take your own seat there: `/game join`."]
        )


async def _free_factions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    try:
        found, _ = await interaction.client.wars.look(place_of(interaction), interaction.user.id)
    except REFUSALS:
        return []
    free = free_factions(found) if found.status is Status.LOBBY else []
    return matching([Choice(name=faction.label, value=faction.value) for faction in free], typed)


@game.command()
@app_commands.describe(faction="The faction to play. Without it, one is drawn by lot")
@app_commands.autocomplete(faction=_free_factions)
async def join(interaction: Interaction, faction: str | None = None) -> None:
    """Take a seat in this channel's game, or change to another"""
    async with privately(interaction):
        wanted = read_faction(faction) if faction else None
        seated = await interaction.client.lobbies.join(place_of(interaction), person_of(interaction), wanted)
        await reply(interaction, [f"You play **{seated.label}**."])


@game.command()
async def leave(interaction: Interaction) -> None:
    """Give up your seat before the war begins"""
    async with privately(interaction):
        await interaction.client.lobbies.leave(place_of(interaction), interaction.user.id)
        await reply(interaction, ["You have given up your seat."])


async def _rule_values(interaction: Interaction, typed: str) -> list[Choice[str]]:
    field = HouseRules.model_fields.get(interaction.namespace.rule)
    if field is None:
        return []
    if field.annotation is int:
        values = [str(number) for number in range(field.metadata[0].ge, field.metadata[1].le + 1)]
    else:
        values = list(get_args(field.annotation) or ("true", "false"))
    return matching([Choice(name=value, value=value) for value in values], typed)


@game.command(name="rules")
@app_commands.describe(preset=f"{_PRESET}, in place of all so far", rule="One house rule", value="Its new value")
@app_commands.choices(preset=_PRESETS, rule=[Choice(name=name, value=name) for name in MEANINGS])
@app_commands.autocomplete(value=_rule_values)
async def rules_(
    interaction: Interaction, preset: str | None = None, rule: str | None = None, value: str | None = None
) -> None:
    """Change the house rules before the war begins (for the host)"""
    async with privately(interaction):
        if (rule is None) != (value is None) or not (preset or rule):
            raise GameError("Choose a preset, or a rule together with its value.")
        changes = {rule: value} if rule else {}
        setup = await interaction.client.lobbies.set_rules(
            place_of(interaction), interaction.user.id, preset, changes, manager=_manages(interaction)
        )
        await reply(interaction, [house_rules(setup.house_rules)])


@game.command()
async def start(interaction: Interaction) -> None:
    """Begin the war with those who have joined (for the host)"""
    async with privately(interaction):
        await interaction.client.lobbies.start(
            place_of(interaction), interaction.user.id, manager=_manages(interaction)
        )
        await reply(interaction, ["The game has begun."])


@game.command()
async def cancel(interaction: Interaction) -> None:
    """Call off a game whose war has not begun (for the host)"""
    async with privately(interaction):
        await interaction.client.lobbies.cancel(
            place_of(interaction), interaction.user.id, manager=_manages(interaction)
        )
        await reply(interaction, ["The game is cancelled."])
