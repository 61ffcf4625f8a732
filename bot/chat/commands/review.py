"""/game dispute, export and timelapse: looking back over a game."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import Reason, read_reason, suggests_moments
from bot.chat.connection.registration import Command
from bot.chat.interactions.authority import can_ping, moderator_role
from bot.chat.interactions.options import bare
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.messages import pictures
from bot.chat.messages.pictures import Attachment
from bot.games.services import Archive
from bot.games.types import Called, Export, GameError, Record, chosen
from rules.files.verdict import AnyFile
from rules.files.writing import write_toml

_MOMENTS = {
    "standard": "at the start of this turn",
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
    """Get a war file: all of a finished game, or the public position of a running one"""
    async with privately(interaction):
        found = await interaction.client.services.queries.game(place_of(interaction), interaction.user.id)
        exported = await interaction.client.services.archive.export(found)
        contents = [_contents(exported.war), *_overrides(exported)]
        text = await asyncio.to_thread(write_toml, exported.war, "All Out War. " + "\n".join(contents))
        await reply(interaction, contents, file=Attachment("war.toml", text.encode(), "A war file", _NO_FILE))


def _contents(war: AnyFile) -> str:
    if "seed" in war.model_fields_set:
        return (
            "The whole game, with every order, override and secret. `allout judge` replays it, and `/game new file:` "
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
    """Watch the game so far, turn by turn"""
    async with privately(interaction):
        bot = interaction.client
        player = await bot.services.queries.player_view(place_of(interaction), interaction.user.id)
        drawing = pictures.timelapse(player.game, await bot.services.archive.chronicle(player.game))
        if (picture := await bot.render_queue.draw(player.game, drawing)) is None:
            raise GameError("The time-lapse could not be drawn. /log tells the story in words.")
        await reply(interaction, ["🎞️ The game, turn by turn."], file=replace(picture, instead=_NO_FILE))


COMMANDS: list[Command] = [dispute, export, timelapse]
