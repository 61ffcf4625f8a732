"""/me: a person's own settings, away days and erasure."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import MOST_CHOICES, NOTE, bare
from bot.chat.interactions.replies import privately, show
from bot.chat.messages.controls import Screen
from bot.chat.panels.routing import open_panel
from bot.chat.panels.settings import settings_screen
from bot.chat.words.clock import absences
from bot.games.types import AWAY_DAYS, MOST_QUIET_HOURS, suggested_zones, zone_name
from rules.core.phrases import shorten

_DEFEND = "-# 🛡️ `/battle standing`, in a game's channel, sets a defence that answers attacks while you are away."


async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest time zones, each with its local time."""
    offered = []
    for place in (await asyncio.to_thread(suggested_zones, bare(typed)))[:MOST_CHOICES]:
        local = datetime.fromtimestamp(interaction.client.services.clock(), ZoneInfo(place.zone))
        parts = (zone_name(place.zone), f"{local:%H:%M}", place.name)
        offered.append(Choice(name=shorten(NOTE.join(filter(None, parts)), 100), value=place.zone))
    return offered


@app_commands.command()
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
    quiet_hours: Range[int, 0, MOST_QUIET_HOURS] | None = None,
    dms: bool | None = None,
) -> None:
    """See or change your time zone, quiet hours and direct messages"""
    async with privately(interaction):
        people, user = interaction.client.services.people, interaction.user.id
        if any(True for _ in interaction.namespace):
            await people.change(
                user, zone=time_zone and bare(time_zone), quiet_from=quiet_from, quiet_hours=quiet_hours, dms=dms
            )
        await show(interaction, settings_screen(await people.profile(user), int(interaction.client.services.clock())))


@app_commands.command(
    name="away", description=f"Stop your clock in all your games, for some of each one's {AWAY_DAYS} away days"
)
@app_commands.describe(days="For how many days from now. 0 says that you are back")
async def away_everywhere(interaction: Interaction, days: Range[int, 0, AWAY_DAYS]) -> None:
    async with privately(interaction):
        taken = await interaction.client.services.people.go_away_everywhere(interaction.user.id, days)
        await show(interaction, Screen([*absences(taken, days), *[_DEFEND] * bool(taken and days)]))


@app_commands.command()
async def forget(interaction: Interaction) -> None:
    """Erase your id, name, settings and records on every server. It asks first"""
    await open_panel(interaction, "forget")


COMMANDS: list[Command] = [settings, away_everywhere, forget]
