"""/game: opening a game, and taking a seat in it."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.ordering import bare
from bot.chat.interactions.authority import moderates
from bot.chat.interactions.options import NOTHING_TO_SUGGEST, matching
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.lobby.opening import first_setup, in_turn, open_game, thread_home
from bot.chat.lobby.options import HERE, PACE, PRESET, PRESET_CHOICES, START_CHOICES, paces, rule_values
from bot.chat.panels import open_panel
from bot.chat.words import clock
from bot.chat.words.house_rules import MEANINGS, house_rules
from bot.games.types import GameError, Status, free_factions

game = app_commands.Group(name="game", description="Open, join, start and pause games")


@game.command()
@app_commands.describe(
    title="A name for the game",
    start="Be dealt the end of a standard game, or enter the one that you have played",
    file="A war file with the position, such as a game's export",
    here=HERE,
    pace=PACE,
    preset=PRESET,
    **MEANINGS,
)
@app_commands.choices(start=START_CHOICES, preset=PRESET_CHOICES)
@app_commands.autocomplete(pace=paces)
async def new(
    interaction: Interaction,
    title: Range[str, 1, 80] | None = None,
    start: str | None = None,
    file: discord.Attachment | None = None,
    here: bool = False,
    pace: str | None = None,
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
    async with privately(interaction), in_turn(interaction):
        setup = await first_setup(interaction, file)
        setup = setup.with_start(start).with_rules(preset, changes).with_pace(pace and bare(pace))
        place = await open_game(interaction, title or "", setup, None if here else thread_home(interaction.channel))
        await reply(interaction, [f"The game is open in <#{place.channel_id}>. Take your own seat there."])


async def _free_factions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    desks, user = interaction.client.desks, interaction.user.id
    try:
        found = await desks.game(place := place_of(interaction), user)
        free = free_factions(found) if found.status is Status.LOBBY else (await desks.desk(place, user)).open_seats
    except NOTHING_TO_SUGGEST:
        return []
    return matching([Choice(name=faction.label, value=faction.value) for faction in free], typed)


@game.command()
@app_commands.describe(faction="The faction to play. Without it, one is drawn by lot")
@app_commands.autocomplete(faction=_free_factions)
async def join(interaction: Interaction, faction: str | None = None) -> None:
    """Take a seat. In a running war: reclaim yours, or take over one that the computer minds"""
    await open_panel(interaction, "sit", faction or "")


@game.command()
async def leave(interaction: Interaction) -> None:
    """Give up your seat. In a running war: hand it to the computer until you reclaim it"""
    await open_panel(interaction, "stand")


@game.command(name="rules")
@app_commands.describe(
    preset=f"{PRESET}, in place of all so far", rule="One house rule", value="Its new value", pace=PACE
)
@app_commands.choices(preset=PRESET_CHOICES, rule=[Choice(name=name, value=name) for name in MEANINGS])
@app_commands.autocomplete(value=rule_values, pace=paces)
async def rules_(
    interaction: Interaction,
    preset: str | None = None,
    rule: str | None = None,
    value: str | None = None,
    pace: str | None = None,
) -> None:
    """Change the house rules or the pace before the war begins (for the host)"""
    async with privately(interaction):
        if (rule is None) != (value is None) or not (preset or rule or pace):
            raise GameError("Choose a preset, a pace, or a rule together with its value.")
        changes = {rule: value} if rule else {}
        setup = await interaction.client.lobbies.set_up(
            place_of(interaction),
            interaction.user.id,
            lambda old: old.with_rules(preset, changes).with_pace(pace and bare(pace)),
            manager=await moderates(interaction),
        )
        await reply(interaction, [house_rules(setup.house_rules), clock.pace(setup.pace)])


@game.command(name="start")
async def start_(interaction: Interaction) -> None:
    """Begin the war with those who have joined (for the host)"""
    await open_panel(interaction, "start")


@game.command()
async def cancel(interaction: Interaction) -> None:
    """Call off a game whose war has not begun (for the host)"""
    await open_panel(interaction, "cancel")


@game.command()
async def rematch(interaction: Interaction) -> None:
    """After a war: open another with the same people, computers and settings"""
    await open_panel(interaction, "rematch")
