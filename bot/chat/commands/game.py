"""/game: open, join, start and pause a game."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.authority import moderates
from bot.chat.interactions.options import NOTHING_TO_SUGGEST, bare, matching
from bot.chat.interactions.replies import place_of, privately, reply, show
from bot.chat.lobby.bid_once import MEANING as BID_ONCE
from bot.chat.lobby.opening import begin_solo, first_setup, open_game, opening_lock, thread_parent
from bot.chat.lobby.options import (
    HALVES,
    HERE,
    KIND_CHOICES,
    MAT_CHOICES,
    PACE,
    PRESET,
    PRESET_CHOICES,
    RULE_CHOICES,
    SEATING_CHOICES,
    START_CHOICES,
    paces,
    rule_choices,
    rule_values,
)
from bot.chat.lobby.settings import terms
from bot.chat.lobby.wording import LEAST, LEVELS, MEANINGS, MOST
from bot.chat.messages.controls import Screen
from bot.chat.panels.routing import open_panel
from bot.chat.words.clock import listings
from bot.games.types import AWAY_DAYS, GUIDED, GameError, Status, free_factions, setup_of
from rules.core.factions import Faction


@app_commands.command()
@app_commands.describe(
    title="A name for the game",
    halves=HALVES,
    seating="For a game with Scythe: how factions and mats are given out",
    start="For the war alone: be dealt the end of a standard game, or enter the one that you have played",
    file="A war file with the position, such as a game's export",
    here=HERE,
    pace=PACE,
    preset=PRESET,
    bid_once=BID_ONCE,
    **MEANINGS,
)
@app_commands.choices(
    halves=KIND_CHOICES,
    seating=SEATING_CHOICES,
    start=START_CHOICES,
    preset=PRESET_CHOICES,
    surrender=rule_choices("surrender"),
    war_chest=rule_choices("war_chest"),
)
@app_commands.autocomplete(pace=paces)
async def new(
    interaction: Interaction,
    title: Range[str, 1, 80] | None = None,
    halves: str | None = None,
    seating: str | None = None,
    start: str | None = None,
    file: discord.Attachment | None = None,
    here: bool = False,
    pace: str | None = None,
    preset: str | None = None,
    victory_points: Range[int, LEAST.victory_points, MOST.victory_points] | None = None,
    surrender: str | None = None,
    grace_rounds: Range[int, LEAST.grace_rounds, MOST.grace_rounds] | None = None,
    round_limit: Range[int, LEAST.round_limit, MOST.round_limit] | None = None,
    river_gate: bool | None = None,
    war_chest: str | None = None,
    stacked_attrition: bool | None = None,
    relentless: bool | None = None,
    gain_coins: bool | None = None,
    airships: bool | None = None,
    airship_range: Range[int, LEAST.airship_range, MOST.airship_range] | None = None,
    co_winner: bool | None = None,
    target_per_faction: Range[int, LEAST.target_per_faction, MOST.target_per_faction] | None = None,
    target_falls_after: Range[int, LEAST.target_falls_after, MOST.target_falls_after] | None = None,
    handicap: bool | None = None,
    bid_once: bool | None = None,
) -> None:
    """Open a game that others can join"""
    changes = {name: value for name, value in interaction.namespace if name in MEANINGS}
    async with privately(interaction), opening_lock(interaction):
        setup = await first_setup(interaction, file)
        setup = setup.with_options(halves, start, seating).with_rules(preset, changes).with_pace(pace and bare(pace))
        setup = setup.with_bid_once(bid_once)
        place = await open_game(interaction, title or "", setup, None if here else await thread_parent(interaction))
        await reply(interaction, [f"The game is open in <#{place.channel_id}>. Take your own seat there."])


async def _free_factions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    queries, user = interaction.client.services.queries, interaction.user.id
    try:
        found = await queries.game(place := place_of(interaction), user)
        if setup_of(found).factions_later:
            return []
        free = (
            free_factions(found)
            if found.status is Status.LOBBY
            else (await queries.player_view(place, user)).open_seats
        )
    except NOTHING_TO_SUGGEST:
        return []
    return matching([Choice(name=faction.label, value=faction.value) for faction in free], typed)


@app_commands.command()
@app_commands.describe(faction="The faction to play. Without it, one is drawn by lot")
@app_commands.autocomplete(faction=_free_factions)
async def join(interaction: Interaction, faction: str | None = None) -> None:
    """Take a seat. In a running war: reclaim yours, or take over one that the computer minds"""
    await open_panel(interaction, "sit", faction or "")


@app_commands.command()
async def leave(interaction: Interaction) -> None:
    """Give up your seat. In a running war: hand it to the computer until you reclaim it"""
    await open_panel(interaction, "stand")


@app_commands.command(name="rules")
@app_commands.describe(
    preset=f"{PRESET}, in place of all so far",
    rule="One house rule",
    value="Its new value",
    pace=PACE,
    bid_once=BID_ONCE,
)
@app_commands.choices(preset=PRESET_CHOICES, rule=RULE_CHOICES)
@app_commands.autocomplete(value=rule_values, pace=paces)
async def rules_(
    interaction: Interaction,
    preset: str | None = None,
    rule: str | None = None,
    value: str | None = None,
    pace: str | None = None,
    bid_once: bool | None = None,
) -> None:
    """Change the house rules or the pace before the game begins (for the host)"""
    async with privately(interaction):
        if (rule is None) != (value is None) or not (preset or rule or pace or bid_once is not None):
            raise GameError("Choose a preset, a pace, `bid_once`, or a rule together with its value.")
        changes = {rule: value} if rule else {}
        await interaction.client.services.lobbies.set_up(
            place_of(interaction),
            interaction.user.id,
            lambda old: old.with_rules(preset, changes).with_pace(pace and bare(pace)).with_bid_once(bid_once),
            manager=await moderates(interaction),
        )
        game = await interaction.client.services.queries.game(place_of(interaction), interaction.user.id)
        await reply(interaction, terms(game))


@app_commands.command(name="start")
async def start_(interaction: Interaction) -> None:
    """Begin the game, or its draft or auction, with those who have joined (for the host)"""
    await open_panel(interaction, "start")


@app_commands.command()
async def cancel(interaction: Interaction) -> None:
    """Call off a game that has not begun (for the host)"""
    await open_panel(interaction, "cancel")


@app_commands.command()
@app_commands.describe(halves="Both halves, the war alone, or Scythe alone. As in the last game by default")
@app_commands.choices(halves=KIND_CHOICES)
async def rematch(interaction: Interaction, halves: str | None = None) -> None:
    """After a game: open another with the same people, computers and settings"""
    await open_panel(interaction, "rematch", halves or "")


@app_commands.command()
@app_commands.describe(
    faction="The faction to play. Without it, one is drawn by lot",
    halves=HALVES,
    mat="For a game with Scythe: your mat. Without it, one is dealt",
    opponents="How many computers you face. One by default",
    level="How well they play. Easy by default",
    start="For the war alone: the kind of deal",
    preset=PRESET,
    here=HERE,
)
@app_commands.choices(
    faction=[Choice(name=faction.label, value=faction.value) for faction in Faction],
    halves=KIND_CHOICES,
    mat=MAT_CHOICES,
    level=[Choice(name=level, value=level) for level in LEVELS],
    start=[choice for choice in START_CHOICES if choice.value != GUIDED],
    preset=PRESET_CHOICES,
)
async def solo(
    interaction: Interaction,
    halves: str | None = None,
    faction: str | None = None,
    mat: str | None = None,
    opponents: Range[int, 1, len(Faction) - 1] = 1,
    level: str = "easy",
    start: str | None = None,
    preset: str | None = None,
    here: bool = False,
) -> None:
    """Begin a game against the computer now, with no clock, free undo and no rating"""
    async with privately(interaction):
        under = None if here else await thread_parent(interaction)
        begun = await begin_solo(interaction, under, halves, faction, mat, opponents, level, start, preset)
        await reply(interaction, begun.blocks, begun.rows)


@app_commands.command(name="list")
async def list_(interaction: Interaction) -> None:
    """See all your games, those that wait for you first"""
    async with privately(interaction):
        await show(
            interaction, Screen(listings(await interaction.client.services.queries.listings(interaction.user.id)))
        )


@app_commands.command(description=f"Stop your clock in this game for some of your {AWAY_DAYS} away days")
@app_commands.describe(days="For how many days from now. 0 says that you are back")
async def away(interaction: Interaction, days: Range[int, 0, AWAY_DAYS]) -> None:
    await open_panel(interaction, "away", str(days))


@app_commands.command()
async def pause(interaction: Interaction) -> None:
    """Vote to stop all clocks. It takes more than half of the people who are playing"""
    await open_panel(interaction, "pause", "yes")


@app_commands.command()
async def resume(interaction: Interaction) -> None:
    """Vote to start the clocks again, or withdraw your vote for a pause"""
    await open_panel(interaction, "pause", "no")


@app_commands.command(name="pace")
@app_commands.describe(pace=PACE)
@app_commands.autocomplete(pace=paces)
async def pace_(interaction: Interaction, pace: str | None = None) -> None:
    """Propose a new pace for a running game, or see the vote on one"""
    await open_panel(interaction, "propose" if pace else "pace", bare(pace or ""))


COMMANDS: list[Command] = [new, join, leave, rules_, start_, cancel, rematch, solo, list_, away, pause, resume, pace_]
