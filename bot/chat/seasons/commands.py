"""/season: open a season, take part in it, and look at it."""

from typing import TypeAlias

from discord import app_commands
from discord.app_commands import Range

from bot.chat.client import Interaction
from bot.chat.connection.registration import group
from bot.chat.interactions.authority import moderates
from bot.chat.interactions.options import bare
from bot.chat.interactions.replies import person_of, place_of, privately, show
from bot.chat.lobby.bid_once import MEANING as BID_ONCE
from bot.chat.lobby.options import HALVES, KIND_CHOICES, PACE, PRESET_CHOICES, paces
from bot.chat.messages.controls import Control, Menu, Route, Screen
from bot.chat.panels.routing import Tap
from bot.chat.seasons import moderating, wording
from bot.chat.seasons.home import check_home
from bot.chat.seasons.posts import buttons, route
from bot.chat.seasons.screens import ACTIONS
from bot.chat.words.text import one_line, plain
from bot.games.types import MOST_PLAYERS, MOST_ROUNDS, GameError, Terms, read_pace
from rules.core.factions import Faction

Title: TypeAlias = Range[str, 1, 60]
TableSize: TypeAlias = Range[int, 2, len(Faction)]
Rounds: TypeAlias = Range[int, 1, MOST_ROUNDS]
Players: TypeAlias = Range[int, 2, MOST_PLAYERS]

_described = app_commands.describe(
    title="A name for the season",
    halves=HALVES,
    table_size=f"The players at a table, and so in the final: {Terms().table_size} by default",
    rounds=f"The games that each plays before the final: {Terms().rounds} by default",
    preset="A set of house rules. By default league for tables of three or more, and classic for two",
    pace=PACE,
    bid_once=BID_ONCE,
    most_players=f"Whoever signs up after so many is a substitute: {MOST_PLAYERS} by default",
)
_with_choices = app_commands.choices(halves=KIND_CHOICES, preset=PRESET_CHOICES)


def _changes(interaction: Interaction) -> dict[str, object]:
    """Read the terms that the command's options give."""
    given = {"kind" if name == "halves" else name: value for name, value in interaction.namespace if name != "title"}
    return given | ({"pace": read_pace(bare(given["pace"]))} if "pace" in given else {})


@app_commands.command()
@_described
@_with_choices
@app_commands.autocomplete(pace=paces)
async def new(
    interaction: Interaction,
    title: Title | None = None,
    halves: str | None = None,
    table_size: TableSize | None = None,
    rounds: Rounds | None = None,
    preset: str | None = None,
    pace: str | None = None,
    bid_once: bool | None = None,
    most_players: Players | None = None,
) -> None:
    """Open the sign-up for a season in this channel, with you as its organiser"""
    async with privately(interaction):
        terms = Terms(pace=(await check_home(interaction)).pace).but(_changes(interaction))
        season = await interaction.client.services.seasons.open(
            place_of(interaction), person_of(interaction), one_line(title or "").strip(), terms
        )
        told = f"✅ The sign-up for **{plain(season.title)}** is open. To play in it yourself, tap Join."
        hint = "-# `/season settings` changes your choices until you start it."
        await show(interaction, Screen([told, hint], [buttons(season, "join")]))


@app_commands.command()
@_described
@_with_choices
@app_commands.autocomplete(pace=paces)
async def settings(
    interaction: Interaction,
    title: Title | None = None,
    halves: str | None = None,
    table_size: TableSize | None = None,
    rounds: Rounds | None = None,
    preset: str | None = None,
    pace: str | None = None,
    bid_once: bool | None = None,
    most_players: Players | None = None,
) -> None:
    """See the season's settings, or change them before it starts (for the organiser)"""
    async with privately(interaction):
        seasons, changes = interaction.client.services.seasons, _changes(interaction)
        season, title = await seasons.at(place_of(interaction)), one_line(title or "").strip()
        if title or changes:
            moderator = await moderates(interaction)
            season = await seasons.set_up(season.id, interaction.user.id, title, changes, moderator=moderator)
        terms = season.state.terms
        await show(interaction, Screen([wording.heading(season), *wording.terms(terms), *wording.advice(terms)]))


async def _answer(interaction: Interaction, action: str, detail: str = "") -> None:
    """Answer as that button of the season would."""
    async with privately(interaction):
        season = await interaction.client.services.seasons.at(place_of(interaction))
        await show(interaction, await ACTIONS[action](Tap(interaction, Route("season")), season, detail))


@app_commands.command()
@app_commands.describe(substitute="Only step in if somebody drops out")
async def join(interaction: Interaction, substitute: bool = False) -> None:
    """Sign up for the season. Once it has begun, join its waiting list"""
    await _answer(interaction, "reserve" if substitute else "join")


@app_commands.command()
async def leave(interaction: Interaction) -> None:
    """Leave the season or its waiting list. A substitute or the computer takes your place"""
    await _answer(interaction, "leave")


@app_commands.command()
async def start(interaction: Interaction) -> None:
    """Close the sign-up and begin the first round (for the organiser)"""
    await _answer(interaction, "start")


@app_commands.command()
async def cancel(interaction: Interaction) -> None:
    """Call off a season that has not begun (for the organiser)"""
    await _answer(interaction, "cancel")


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """See who has signed up, or the tables that are being played"""
    await _answer(interaction, "status")


@app_commands.command()
@app_commands.describe(text="In words, for a screen reader, with the tie-breaks")
async def standings(interaction: Interaction, text: bool = False) -> None:
    """See the table of standings"""
    await _answer(interaction, "standings", "text" * text)


@app_commands.command()
async def schedule(interaction: Interaction) -> None:
    """See your opponents, faction and turn in each round"""
    await _answer(interaction, "schedule")


@app_commands.command()
async def scoring(interaction: Interaction) -> None:
    """Read how points, ties and the final are decided"""
    await _answer(interaction, "scoring")


@app_commands.command()
async def log(interaction: Interaction) -> None:
    """Read the season's audit log"""
    await _answer(interaction, "log")


@app_commands.command()
async def history(interaction: Interaction) -> None:
    """See this server's seasons and their champions"""
    async with privately(interaction):
        found = await interaction.client.services.seasons.on_server(place_of(interaction).guild_id)
        if not (begun := [season for season in found if season.state.tables]):
            raise GameError("No season has begun on this server yet. Open one with /season new.")
        lines = [
            f"**{plain(one.title)}** · "
            + (f"👑 {wording.named(one, one.state.champion)}" if one.state.champion else wording.stage(one.state))
            for one in begun
        ]
        menu = Menu("See the standings of", [Control(one.title, route(one, "standings")) for one in begun])
        await show(interaction, Screen(["### This server's seasons", *lines], [menu]))


COMMAND = group(
    "season",
    "A series of games, with standings and a champion",
    [new, settings, join, leave, start, cancel, status, standings, schedule, scoring, log, history, moderating.COMMAND],
)
