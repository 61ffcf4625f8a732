"""/game records."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.messages.controls import Screen
from bot.chat.words.text import plain
from bot.games.types import Standing
from rules.core.phrases import count

_SHOWN = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@app_commands.command()
@app_commands.describe(player="Whose record to show with the first ten, in place of yours")
async def records(interaction: Interaction, player: discord.User | None = None) -> None:
    """See this server's leaderboard: ratings, wins, complete victories and trophies"""
    async with privately(interaction):
        standings = await interaction.client.services.servers.leaderboard(place_of(interaction).guild_id)
        await show(interaction, Screen(records_text(standings, (player or interaction.user).id)))


def records_text(standings: Sequence[Standing], user_id: int) -> list[str]:
    """Word the first ten standings, and that of the person who was asked about."""
    if not standings:
        return ["No war between people has been finished on this server yet. Open one with `/game new`."]
    blocks = ["### Leaderboard", *(_entry(one, standings) for one in standings[:_SHOWN])]
    own = next((one for one in standings if one.person.id == user_id), None)
    if own is None:
        blocks.append(f"\n<@{user_id}> has no record here yet.")
    elif own not in standings[:_SHOWN]:
        blocks += ["⋯", _entry(own, standings)]
    return [*blocks, f"\n-# {count(len(standings), 'player')}. Ratings begin at 1000. Solo wars do not count."]


def _entry(one: Standing, standings: Sequence[Standing]) -> str:
    """Word one standing in two short lines. Equal ratings share a place."""
    complete = f" ({one.complete_victories} complete)" if one.complete_victories else ""
    deeds = [f"{count(one.wins, 'win')}{complete} in {count(one.wars, 'war')}"]
    if one.trophies:
        deeds.append(f"{one.trophies} {'trophy' if one.trophies == 1 else 'trophies'}")
    name, told = f"**{plain(one.person.name)}**", " · ".join(deeds)
    if one.rating is None:
        return f"{name} · not rated\n-# {told}"
    place = 1 + sum(other.rating is not None and other.rating > one.rating for other in standings)
    return f"{_MEDALS.get(place, f'`{place}`')} {name} · {one.rating}\n-# {told}"


COMMANDS: list[Command] = [records]
