"""/season gm: a moderator's overrides of a season. Each is previewed before it is made."""

import re
from collections.abc import Iterator
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import REASON, Reason, read_reason
from bot.chat.connection.registration import group
from bot.chat.interactions.options import MOST_CHOICES, NOTHING_TO_SUGGEST, Suggestion, as_choices, bare, matching
from bot.chat.interactions.replies import person_of, place_of, privately, show
from bot.chat.seasons.home import check_home
from bot.chat.seasons.screens import check_moderator, previewed
from bot.chat.seasons.wording import name_of
from bot.chat.words.text import one_line
from bot.games.types import (
    AS_PLAYED,
    LEVEL,
    AdjustPoints,
    Advance,
    CancelSeason,
    GameError,
    MoveSeason,
    Person,
    RemovePlayer,
    Replay,
    Season,
    SeasonOverride,
    SeatPlayer,
    SetResult,
    Table,
    find_table,
)
from rules.core.names import find_faction

_TABLE = 'The table, such as "2.1" for round 2, table 1, or "final"'


async def _propose(interaction: Interaction, reason: str, override: SeasonOverride) -> None:
    async with privately(interaction):
        await _preview(interaction, reason, override)


async def _preview(interaction: Interaction, reason: str, override: SeasonOverride) -> None:
    await check_moderator(interaction)
    services = interaction.client.services
    season = await services.seasons.at(place_of(interaction))
    proposal = await services.season_moderation.propose(
        season.id, person_of(interaction), override, read_reason(reason)
    )
    await show(interaction, previewed(proposal))


async def _tables(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest the tables that have begun: this thread's, and then the latest."""
    with suppress(*NOTHING_TO_SUGGEST):
        season = await interaction.client.services.seasons.at(place_of(interaction))
        tables = sorted(season.state.begun, key=lambda one: one.channel_id == interaction.channel_id)[::-1]
        found = ((one.key, ", ".join(name_of(season, seat.player) for seat in one.seats)) for one in tables)
        return matching(as_choices(found), bare(typed))
    return []


async def _orders(interaction: Interaction, typed: str) -> list[Choice[str]]:
    with suppress(*NOTHING_TO_SUGGEST):
        season = await interaction.client.services.seasons.at(place_of(interaction))
        table = find_table(season.state, bare(interaction.namespace.table or ""))
        return list(as_choices(_continuations(season, table, bare(typed))))[:MOST_CHOICES]
    return []


def _continuations(season: Season, table: Table, typed: str) -> Iterator[Suggestion]:
    """Suggest what is being typed, since a client sends the top suggestion, and then each faction to come next."""
    named = [find_faction(part) for part in re.split("[,;>=]", typed)]
    begun = typed.rstrip(" ,")
    yield typed, ""
    if not typed or named[-1] or typed.endswith((",", "=")):
        joint = "" if not begun else " " if begun.endswith("=") else ", "
        for seat in table.seats:
            if seat.faction not in named:
                yield f"{begun}{joint}{seat.faction.label}", name_of(season, seat.player)
    words = ((LEVEL, "all share the points"), (AS_PLAYED, "the game's own result counts"))
    yield from (word for word in words if word[0].startswith(typed.casefold()) and word[0] != typed)


@app_commands.command()
@app_commands.describe(
    table=_TABLE,
    order=f'From first to last, such as "Ann, Saxony = Crimea"; or "{LEVEL}", or "{AS_PLAYED}"',
    reason=REASON,
)
@app_commands.autocomplete(table=_tables, order=_orders)
async def result(interaction: Interaction, table: str, order: str, reason: Reason) -> None:
    """Give a table a result that counts in place of its game's"""
    await _propose(interaction, reason, SetResult(bare(table), bare(order)))


@app_commands.command(name="points")
@app_commands.describe(player="Whose", points="How many to give, or with a minus to take", reason=REASON)
async def points_(interaction: Interaction, player: discord.User, points: Range[int, -99, 99], reason: Reason) -> None:
    """Give a player points, or take some away"""
    await _propose(interaction, reason, AdjustPoints(player.id, points))


@app_commands.command()
@app_commands.describe(player="Who comes in", reason=REASON, instead_of="Whose place they take, unless one is empty")
async def seat(
    interaction: Interaction, player: discord.Member, reason: Reason, instead_of: discord.User | None = None
) -> None:
    """Give somebody a place in the season, or a player a seat in the final"""
    async with privately(interaction):
        if player.bot:
            raise GameError("A bot cannot play. To give a place to the computer, use /season gm remove.")
        person = Person(player.id, one_line(player.display_name).strip() or player.name)
        await _preview(interaction, reason, SeatPlayer(person, instead_of.id if instead_of else None))


@app_commands.command()
@app_commands.describe(player="Who goes", reason=REASON)
async def remove(interaction: Interaction, player: discord.User, reason: Reason) -> None:
    """Take somebody out of the season. A substitute or the computer takes their place"""
    await _propose(interaction, reason, RemovePlayer(player.id))


@app_commands.command()
@app_commands.describe(table=_TABLE, reason=REASON)
@app_commands.autocomplete(table=_tables)
async def replay(interaction: Interaction, table: str, reason: Reason) -> None:
    """Abort a table's game or strike its result, and open a new one. A final is drawn again"""
    await _propose(interaction, reason, Replay(bare(table)))


@app_commands.command()
@app_commands.describe(reason=REASON)
async def advance(interaction: Interaction, reason: Reason) -> None:
    """Begin the next round or the final now, without waiting for every table"""
    await _propose(interaction, reason, Advance())


@app_commands.command()
@app_commands.describe(reason=REASON)
async def move(interaction: Interaction, reason: Reason) -> None:
    """Have the season's news and new threads come to this channel"""
    async with privately(interaction):
        await check_home(interaction)
        await _preview(interaction, reason, MoveSeason(place_of(interaction).channel_id))


@app_commands.command()
@app_commands.describe(reason=REASON)
async def cancel(interaction: Interaction, reason: Reason) -> None:
    """End the season with no champion"""
    await _propose(interaction, reason, CancelSeason())


COMMAND = group("gm", "Overrides, for moderators", [result, points_, seat, remove, replay, advance, move, cancel])
