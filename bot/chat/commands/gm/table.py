"""/gm seat, unseat, pause, resume, extend, pace and move: who plays, when and where."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import FACTIONS, REASON, Reason, propose, propose_override
from bot.chat.connection import permissions
from bot.chat.connection.registration import Command
from bot.chat.delivery import threads
from bot.chat.interactions.authority import moderates
from bot.chat.interactions.options import Venue, as_choices, bare, matching
from bot.chat.lobby.options import PACE, paces
from bot.chat.words.text import one_line
from bot.games.types import (
    Extend,
    GameError,
    ModeratorAction,
    Pause,
    Person,
    Relocate,
    Reseat,
    Resolve,
    Resume,
    SetPace,
    Unseat,
    read_pace,
    read_time,
)
from rules.core.factions import Faction

_WAYS = [
    Choice(name="Hand it to the computer; its player may reclaim it", value="computer"),
    Choice(name="Remove its player for good", value="player"),
    Choice(name="Remove the faction from the war (moderators only)", value="faction"),
]


@app_commands.command()
@app_commands.describe(faction="The seat", player="Who gets it", reason=REASON)
@app_commands.choices(faction=FACTIONS)
async def seat(interaction: Interaction, faction: str, player: discord.Member, reason: Reason) -> None:
    """Give a seat to somebody else (also for the host)"""

    def make() -> ModeratorAction:
        if player.bot:
            raise GameError("A bot cannot hold a seat. /gm unseat hands it to the computer.")
        return Reseat(Faction(faction), Person(player.id, one_line(player.display_name).strip() or player.name))

    await propose(interaction, reason, make)


@app_commands.command()
@app_commands.describe(faction="The seat", how="What becomes of it", reason=REASON, level="How well the computer plays")
@app_commands.choices(faction=FACTIONS, how=_WAYS)
async def unseat(
    interaction: Interaction,
    faction: str,
    how: str,
    reason: Reason,
    level: Literal["easy", "hard", "expert"] | None = None,
) -> None:
    """Hand a seat to the computer, or remove its player (also for the host) or its faction"""
    if how == "faction":
        await propose_override(interaction, reason, f"remove {faction}")
    else:
        await propose(interaction, reason, lambda: Unseat(Faction(faction), how == "player", level))


@app_commands.command()
@app_commands.describe(reason=REASON)
async def pause(interaction: Interaction, reason: Reason) -> None:
    """Stop every clock and the computer (also for the host)"""
    await propose(interaction, reason, Pause)


@app_commands.command()
@app_commands.describe(reason=REASON)
async def resume(interaction: Interaction, reason: Reason) -> None:
    """End a pause (also for the host) or a dispute"""
    await propose(interaction, reason, Resume)


async def _disputed_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = (
        await interaction.client.services.archive.disputed_on(interaction.guild_id or 0)
        if await moderates(interaction)
        else []
    )
    return matching(as_choices((str(number), title) for number, _, title in found), bare(typed))


@app_commands.command()
@app_commands.describe(reason="Your ruling. The players read this", game="Which game; by default this channel's")
@app_commands.autocomplete(game=_disputed_games)
async def resolve(interaction: Interaction, reason: Reason, game: str | None = None) -> None:
    """Close a dispute with your ruling, even in a finished game"""
    disputed = await interaction.client.services.archive.disputed_on(interaction.guild_id or 0)
    here = next((str(number) for number, channel, _ in disputed if channel == interaction.channel_id), None)
    await propose(interaction, reason, Resolve, game or here)


@app_commands.command()
@app_commands.describe(
    by='Such as "12 hours"', reason=REASON, faction="Only this seat; by default all who must act now"
)
@app_commands.choices(faction=FACTIONS)
async def extend(interaction: Interaction, by: str, reason: Reason, faction: str | None = None) -> None:
    """Give more time for this turn or battle (also for the host)"""
    await propose(interaction, reason, lambda: Extend(read_time(by), Faction(faction) if faction else None))


@app_commands.command(name="pace")
@app_commands.describe(pace=PACE, reason=REASON)
@app_commands.autocomplete(pace=paces)
async def pace_(interaction: Interaction, pace: str, reason: Reason) -> None:
    """Change the pace of a running game"""
    await propose(interaction, reason, lambda: SetPace(read_pace(bare(pace))))


async def _games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest running games, to moderators only: a title may be that of a game in a private channel."""
    running = (
        await interaction.client.services.archive.running_on(interaction.guild_id or 0)
        if await moderates(interaction)
        else {}
    )
    return matching(as_choices((str(number), title) for number, title in running.items()), bare(typed))


@app_commands.command()
@app_commands.describe(
    reason=REASON, to="Where to; by default here", game="Which game, such as one whose thread is gone; by default this"
)
@app_commands.autocomplete(game=_games)
async def move(
    interaction: Interaction,
    reason: Reason,
    to: Venue | None = None,
    game: str | None = None,
) -> None:
    """Move a game to another channel or thread"""
    await propose(interaction, reason, lambda: Relocate(_destination(interaction, to)), game)


def _destination(interaction: Interaction, to: Venue | None) -> int:
    channel = to.resolve() if to else interaction.channel
    if channel is None and isinstance(to, app_commands.AppCommandThread):
        if to.locked:
            raise GameError(f"{to.name}: {threads.LOCKED}")
        if to.type is discord.ChannelType.private_thread and not to.archived:
            raise GameError("I am not in that private thread. Mention me there first.")
    if to is None:
        granted = interaction.app_permissions
    elif (
        isinstance(channel, discord.TextChannel | discord.Thread | discord.VoiceChannel)
        and channel.guild.id == interaction.guild_id
    ):
        granted = channel.permissions_for(channel.guild.me)
    else:
        raise GameError("I cannot post there. If it is a quiet thread, use /gm move in it, and name the game.")
    if obstacle := interaction.client.outbox_sender.threads.obstacle(channel, granted):
        raise GameError(f"{to.name}: {obstacle}" if to else obstacle)
    if missing := permissions.lacking(granted, permissions.to_post_in(channel)):
        raise GameError(f"To run a game there I need {missing}.")
    return to.id if to else interaction.channel_id or 0


COMMANDS: list[Command] = [seat, unseat, pause, resume, resolve, extend, pace_, move]
