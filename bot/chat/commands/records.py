"""/game records and /me record: a server's leaderboards, one for each kind of game."""

from collections.abc import Mapping, Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.messages.controls import Screen
from bot.chat.words.text import plain
from bot.games.types import GameKind, Standing
from rules.core.phrases import count

Leaderboards = Mapping[GameKind, Sequence[Standing]]

_KINDS = {GameKind.BOTH: "Both halves", GameKind.STANDARD: "Scythe alone", GameKind.WAR: "The war alone"}
_SHOWN_OF_ONE, _SHOWN_OF_EACH = 10, 5
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NOTE = "Ratings begin at 1000, apart for each kind of game. Solo games do not count."


@app_commands.command()
@app_commands.describe(
    player="Whose record to show with the leaders, in place of yours", kind="Show only this kind of game"
)
@app_commands.choices(kind=[Choice(name=name, value=kind.value) for kind, name in _KINDS.items()])
async def records(interaction: Interaction, player: discord.User | None = None, kind: str | None = None) -> None:
    """See this server's leaderboards: ratings, wins, complete victories and trophies"""
    async with privately(interaction):
        boards = await _leaderboards(interaction, [GameKind(kind)] if kind else list(_KINDS))
        await show(interaction, Screen(records_text(boards, (player or interaction.user).id)))


@app_commands.command()
async def record(interaction: Interaction) -> None:
    """See your place and rating on this server, in each kind of game"""
    async with privately(interaction):
        boards = await _leaderboards(interaction, list(_KINDS))
        lines = [f"**{_KINDS[kind]}** · {_own_line(board, interaction.user.id)}" for kind, board in boards.items()]
        await show(interaction, Screen(["### Your record on this server", *lines, f"\n-# {_NOTE}"]))


async def _leaderboards(interaction: Interaction, kinds: Sequence[GameKind]) -> Leaderboards:
    servers, guild_id = interaction.client.services.servers, place_of(interaction).guild_id
    return {kind: await servers.leaderboard(guild_id, kind) for kind in kinds}


def records_text(boards: Leaderboards, user_id: int) -> list[str]:
    """Word the leaders of each kind of game that has been played, and the person who was asked about."""
    played = {kind: board for kind, board in boards.items() if board}
    if not played:
        which = "of that kind " * (len(boards) == 1)
        return [f"No game {which}between people has been finished on this server yet. Open one with `/game new`."]
    blocks, shown = list[str](), _SHOWN_OF_ONE if len(played) == 1 else _SHOWN_OF_EACH
    for kind, board in played.items():
        blocks += [f"### {_KINDS[kind]}", *(_entry(one, board) for one in board[:shown])]
        if (own := _standing_of(board, user_id)) and own not in board[:shown]:
            blocks += ["⋯", _entry(own, board)]
    if not any(_standing_of(board, user_id) for board in played.values()):
        blocks.append(f"\n<@{user_id}> has no record here yet.")
    people = {one.person.id for board in played.values() for one in board}
    return [*blocks, f"\n-# {count(len(people), 'player')}. {_NOTE}"]


def _standing_of(board: Sequence[Standing], user_id: int) -> Standing | None:
    return next((one for one in board if one.person.id == user_id), None)


def _entry(one: Standing, board: Sequence[Standing]) -> str:
    """Word one standing in two short lines."""
    name = f"**{plain(one.person.name)}**"
    if one.rating is None:
        return f"{name} · not rated\n-# {_deeds(one)}"
    place = _place(one.rating, board)
    return f"{_MEDALS.get(place, f'`{place}`')} {name} · {one.rating}\n-# {_deeds(one)}"


def _own_line(board: Sequence[Standing], user_id: int) -> str:
    if (own := _standing_of(board, user_id)) is None:
        return "none finished"
    rated = "not rated" if own.rating is None else f"{own.rating}, place {_place(own.rating, board)} of {len(board)}"
    return f"{rated}\n-# {_deeds(own)}"


def _place(rating: int, board: Sequence[Standing]) -> int:
    """Equal ratings share a place."""
    return 1 + sum(other.rating is not None and other.rating > rating for other in board)


def _deeds(one: Standing) -> str:
    complete = f" ({one.complete_victories} complete)" if one.complete_victories else ""
    trophies = f" · {one.trophies} {'trophy' if one.trophies == 1 else 'trophies'}" if one.trophies else ""
    return f"{count(one.wins, 'win')}{complete} in {count(one.games, 'game')}{trophies}"


LEADERBOARD: Command = records
OWN_RECORD: Command = record
