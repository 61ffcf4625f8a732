"""/me, and the parts of /game that fit a war around a person's life."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.game import game
from bot.chat.commands.ordering import NOTE, bare
from bot.chat.interactions.options import MOST_CHOICES
from bot.chat.interactions.replies import privately, show
from bot.chat.messages.controls import Screen
from bot.chat.panels import open_panel
from bot.chat.panels.settings import settings_screen
from bot.chat.words.clock import absences, listings
from bot.games.services import go_away_everywhere
from bot.games.types import suggested_zones, zone_name
from rules.core.phrases import shorten

me = app_commands.Group(name="me", description="Your own settings, for all your games")


async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Each shows its local time, by which a person knows theirs."""
    offered = []
    for place in (await asyncio.to_thread(suggested_zones, bare(typed)))[:MOST_CHOICES]:
        local = datetime.fromtimestamp(interaction.client.clock(), ZoneInfo(place.zone))
        parts = (zone_name(place.zone), f"{local:%H:%M}", place.name)
        offered.append(Choice(name=shorten(NOTE.join(filter(None, parts)), 100), value=place.zone))
    return offered


@me.command()
@app_commands.describe(
    time_zone='Your city or country, or such as "EST" or "UTC+2"',
    quiet_from="The hour at which your quiet hours begin, from 0 to 23",
    quiet_hours="How many there are. In them your clock stands and pings wait. 0 is none",
    dms="Be called by direct message, not by a ping in the channel",
)
@app_commands.autocomplete(time_zone=_zones)
async def settings(
    interaction: Interaction,
    time_zone: str | None = None,
    quiet_from: Range[int, 0, 23] | None = None,
    quiet_hours: Range[int, 0, 10] | None = None,
    dms: bool | None = None,
) -> None:
    """See or change your time zone, quiet hours and direct messages"""
    async with privately(interaction):
        people, user = interaction.client.people, interaction.user.id
        if any(True for _ in interaction.namespace):
            await people.change(
                user, zone=time_zone and bare(time_zone), quiet_from=quiet_from, quiet_hours=quiet_hours, dms=dms
            )
        await show(interaction, settings_screen(await people.profile(user), int(interaction.client.clock())))


@me.command(name="away")
@app_commands.describe(days="For how many days from now. 0 says that you are back")
async def away_everywhere(interaction: Interaction, days: Range[int, 0, 7]) -> None:
    """Stop your clock in all your games, for some of each one's 7 away days"""
    async with privately(interaction):
        bot = interaction.client
        taken = await go_away_everywhere(bot.desks, bot.presence, interaction.user.id, days)
        await show(interaction, Screen(absences(taken, days)))


@me.command()
async def forget(interaction: Interaction) -> None:
    """Erase your id, name, settings and records on every server. It asks first"""
    await open_panel(interaction, "forget")


@game.command(name="list")
async def list_(interaction: Interaction) -> None:
    """See all your games, those that wait for you first"""
    async with privately(interaction):
        await show(interaction, Screen(listings(await interaction.client.desks.listings(interaction.user.id))))


@game.command()
@app_commands.describe(days="For how many days from now. 0 says that you are back")
async def away(interaction: Interaction, days: Range[int, 0, 7]) -> None:
    """Stop your clock in this game for some of your 7 away days"""
    await open_panel(interaction, "away", str(days))


@game.command()
async def pause(interaction: Interaction) -> None:
    """Vote to stop all clocks. It takes more than half of the people who are playing"""
    await open_panel(interaction, "pause", "yes")


@game.command()
async def resume(interaction: Interaction) -> None:
    """Vote to start the clocks again, or withdraw your vote for a pause"""
    await open_panel(interaction, "pause", "no")
