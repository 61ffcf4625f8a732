"""Preview a moderator's action, and read the options that /gm subcommands share.

Everybody sees /gm, since a named role and a game's host may use it, so each use is checked.
"""

import re
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeAlias

from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.interactions.options import NOTHING_TO_SUGGEST, Autocomplete, Suggestion, as_choices, bare, matching
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.panels.moderating import moderator_of, previewed
from bot.chat.presenter import AnyPresenter
from bot.chat.words.text import one_line
from bot.games.services import Archive
from bot.games.types import Alter, Game, GameError, ModeratorAction, Moment, narrowed
from rules.core.factions import Faction

Reason: TypeAlias = Range[str, 1, 300]
REASON = "Why. The players read this"
FACTIONS = [Choice(name=faction.label, value=faction.value) for faction in Faction]


async def propose(
    interaction: Interaction, reason: str, make: Callable[[], ModeratorAction], named: str | None = None
) -> None:
    """Answer with the override's preview. It is for the game in this channel, unless another of the server is named."""

    async def for_any_game(game: Game) -> ModeratorAction:
        return make()

    await propose_for(interaction, reason, for_any_game, named)


async def propose_for(
    interaction: Interaction, reason: str, make: Callable[[Game], Awaitable[ModeratorAction]], named: str | None = None
) -> None:
    """Answer with the preview of an override that has to look into its game first."""
    async with privately(interaction):
        bot, place, by = interaction.client, place_of(interaction), await moderator_of(interaction)
        if named:
            game = await bot.services.archive.game_on(place.guild_id, number_in(named, "a game"))
        else:
            game = await bot.services.queries.game(place, by.id)
        reason = read_reason(reason)
        await show(interaction, previewed(await bot.services.moderation.propose(game, by, await make(game), reason)))


def read_reason(text: str) -> str:
    if not (reason := one_line(text).strip()):
        raise GameError("Give a reason: the players will read it.")
    return reason


def suggests(source: Callable[[Interaction, Game], Awaitable[Iterable[Suggestion]]]) -> Autocomplete:
    """Build an autocomplete callback. Anybody can ask it, so its source may use only what is public."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            game = await interaction.client.services.queries.game(place_of(interaction), interaction.user.id)
            return matching(as_choices(await source(interaction, game)), bare(typed))
        except NOTHING_TO_SUGGEST:
            return []

    return complete


def suggests_moments(source: Callable[[Archive, Game], Awaitable[list[Moment]]]) -> Autocomplete:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            game = await interaction.client.services.queries.game(place_of(interaction), interaction.user.id)
            found = narrowed(await source(interaction.client.services.archive, game), bare(typed))
        except NOTHING_TO_SUGGEST:
            return []
        return matching(as_choices((str(moment.number), moment.name) for moment in found), "")

    return complete


def number_in(text: str, what: str) -> int:
    """Read the value of a suggestion that is a number, also as "#3" or "override 3"."""
    noun = what.rpartition(" ")[2]
    if not (found := re.fullmatch(rf"(?:{noun} *)?#?([0-9]{{1,9}})\.?", bare(text).lower())):
        raise GameError(f"Choose {what} from the list.")
    return int(found[1])


async def presenter_for(interaction: Interaction, game: Game) -> AnyPresenter:
    """Find the presenter of the half that the game is in."""
    return interaction.client.presenter(
        await interaction.client.services.queries.player_view(game.place, interaction.user.id)
    )


async def propose_override(interaction: Interaction, reason: str, text: str) -> None:
    """Answer with the preview of an override that is written in the notation of the half being played."""

    async def make(game: Game) -> ModeratorAction:
        return Alter((await presenter_for(interaction, game)).read_override(text))

    await propose_for(interaction, reason, make)
