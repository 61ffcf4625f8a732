"""/game dispute, export, timelapse and records: looking back over games."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import Reason, read_reason, suggests_moments
from bot.chat.connection.registration import Command
from bot.chat.interactions.authority import can_ping, moderator_role
from bot.chat.interactions.options import bare
from bot.chat.interactions.replies import place_of, privately, reply, show
from bot.chat.messages.controls import Screen
from bot.chat.messages.pictures import Attachment
from bot.chat.words.text import plain
from bot.games.services import Archive
from bot.games.types import Called, Export, GameError, Record, Standing, chosen
from rules.core.phrases import count
from rules.files.verdict import AnyFile
from rules.files.writing import write_toml

_MOMENTS = {
    "war": "at the start of this turn",
    "mobilization": "at the start of mobilization, before any exchange",
    "deployment": "in mobilization, with the exchanges and overrides so far and no sealed deployment",
}
_NO_FILE = ["🚫 Discord would not take the file. I may lack the permission Attach Files here."]


@app_commands.command()
@app_commands.describe(reason="What is wrong. Everybody reads this", order="The order in question; by default the last")
@app_commands.autocomplete(order=suggests_moments(Archive.orders))
async def dispute(interaction: Interaction, reason: Reason, order: str | None = None) -> None:
    """Stop the clock and call the moderators, or add to the open dispute"""
    async with privately(interaction):
        step, owner = (
            await _step_of(interaction, order) if order else None,
            interaction.guild and interaction.guild.owner_id,
        )
        role = await moderator_role(interaction)
        called = Called(role if role and can_ping(interaction, role) else None, owner or None)
        complaint = await interaction.client.services.disputes.open(
            place_of(interaction), interaction.user.id, read_reason(reason), step, called
        )
        await reply(interaction, [_who_is_called(complaint, has_role=role is not None)])


def _who_is_called(complaint: Record, *, has_role: bool) -> str:
    entry = complaint.entry
    stopped = ", and no clock runs" if entry.amount else ""
    if entry.dispute:
        return f"🚩 Your complaint is added to dispute {entry.dispute}{stopped}."
    if not (entry.role or complaint.after_id):
        return f"🚩 The dispute is open{stopped}. I found nobody to ping, so please tell a moderator yourself."
    if has_role and not entry.role:
        return f"🚩 The moderators' role cannot be pinged, so the server's owner is called{stopped}."
    return f"🚩 The moderators are called{stopped}."


async def _step_of(interaction: Interaction, order: str) -> int:
    bot = interaction.client
    found = await bot.services.queries.game(place_of(interaction), interaction.user.id)
    return chosen(await bot.services.archive.orders(found), bare(order), "an order")


@app_commands.command()
async def export(interaction: Interaction) -> None:
    """Get a war file: all of a finished war, or the public position of a running one"""
    async with privately(interaction):
        found = await interaction.client.services.queries.game(place_of(interaction), interaction.user.id)
        exported = await interaction.client.services.archive.export(found)
        contents = [_contents(exported.war), *_overrides(exported)]
        text = await asyncio.to_thread(write_toml, exported.war, "All Out War. " + "\n".join(contents))
        await reply(interaction, contents, file=Attachment("war.toml", text.encode(), "A war file", _NO_FILE))


def _contents(war: AnyFile) -> str:
    if "seed" in war.model_fields_set:
        return (
            "The whole war, with every order, override and secret. `allout judge` replays it, and `/game new file:` "
            "starts a new game from its opening."
        )
    return f"The position {_MOMENTS[war.start]}, without secrets. `/game new file:` goes on from it."


def _overrides(exported: Export) -> list[str]:
    kinds = {
        "It holds the overrides of this turn, but not its orders:": exported.applied,
        "⚠️ These overrides are left out, since they are impossible without this turn's orders:": exported.left_out,
    }
    return [line for head, found in kinds.items() if found for line in (head, *(f"- `{one}`" for one in found))]


@app_commands.command()
async def timelapse(interaction: Interaction) -> None:
    """Watch the war so far, turn by turn"""
    async with privately(interaction):
        bot = interaction.client
        player = await bot.services.queries.player_view(place_of(interaction), interaction.user.id)
        drawing = bot.presenter(player).timelapse(
            player.game, player.public, await bot.services.archive.chronicle(player.game)
        )
        if (picture := await bot.render_queue.draw(player.game, drawing)) is None:
            raise GameError("The time-lapse could not be drawn. /log tells the story in words.")
        await reply(interaction, ["🎞️ The war, turn by turn."], file=replace(picture, instead=_NO_FILE))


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


COMMANDS: list[Command] = [records, dispute, export, timelapse]
