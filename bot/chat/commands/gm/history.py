"""/gm rewind, undo and log."""

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import (
    REASON,
    Reason,
    gm,
    number_in,
    propose,
    propose_for,
    suggests,
    suggests_moments,
)
from bot.chat.commands.ordering import bare
from bot.chat.interactions.options import MOST_CHOICES, Suggestion
from bot.chat.panels import open_panel
from bot.chat.words.deeds import deed
from bot.games.services import Archive
from bot.games.types import FINAL, Game, Rewind, TakeBack, chosen


@gm.command()
@app_commands.describe(to='A turn or an order: from the list, or such as "round 3 saxony" or "start"', reason=REASON)
@app_commands.autocomplete(to=suggests_moments(Archive.moments))
async def rewind(interaction: Interaction, to: str, reason: Reason) -> None:
    """Go back to an earlier turn or order, even in a finished war"""

    async def make(game: Game) -> Rewind:
        return Rewind(chosen(await interaction.client.archive.moments(game), bare(to), "a turn or an order"))

    await propose_for(interaction, reason, make)


async def _overrides(interaction: Interaction, game: Game) -> list[Suggestion]:
    records = await interaction.client.archive.audit(game, 4 * MOST_CHOICES)
    return [(str(one.number), deed(one.entry)) for one in records if one.entry.act not in FINAL]


@gm.command()
@app_commands.describe(reason=REASON, override="Which; by default the last")
@app_commands.autocomplete(override=suggests(_overrides))
async def undo(interaction: Interaction, reason: Reason, override: str | None = None) -> None:
    """Take back an override or a rewind"""
    await propose(interaction, reason, lambda: TakeBack(number_in(override, "an override") if override else None))


@gm.command()
async def log(interaction: Interaction) -> None:
    """Read this game's audit log (for everybody)"""
    await open_panel(interaction, "audit")
