"""/play, /ahead, /map, /odds, /status, /hand and /log."""

from contextlib import suppress

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import NOTHING_TO_SUGGEST, as_choices, bare, matching
from bot.chat.interactions.replies import place_of, privately, reply
from bot.chat.messages.controls import OPEN_PANEL
from bot.chat.panels.maps import IN_WORDS
from bot.chat.panels.routing import open_panel
from bot.chat.words.seats import notices
from bot.games.types import GameError, seat_held
from rules.core.board import COORDINATES, TERRAIN
from rules.core.phrases import count


@app_commands.command()
async def play(interaction: Interaction) -> None:
    """Bring back your buttons for this game"""
    await open_panel(interaction, "home")


@app_commands.command()
async def ahead(interaction: Interaction) -> None:
    """Plan up to three turns in secret, or see, change and drop your plans"""
    await open_panel(interaction, "ahead")


async def _factions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    with suppress(*NOTHING_TO_SUGGEST):
        player = await interaction.client.services.queries.player_view(place_of(interaction), interaction.user.id)
        return matching((Choice(name=one.label, value=one.value) for one in player.status.in_play), typed)
    return []


async def _hexes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return matching(as_choices((place, TERRAIN.get(place, "base")) for place in sorted(COORDINATES)), bare(typed))


@app_commands.command(name="map")
@app_commands.describe(
    text="In words, for a screen reader",
    threats="Mark what enemies could attack of yours, and by which routes",
    reach="Mark where this faction could go in one action",
    zoom="Show one hex and its neighbours, such as E4",
)
@app_commands.autocomplete(reach=_factions, zoom=_hexes)
async def map_(
    interaction: Interaction, text: bool = False, threats: bool = False, reach: str = "", zoom: str = ""
) -> None:
    """See the map as it is now, the threats to you, a faction's reach, or one hex close up"""
    asked = [(screen, bare(value)) for screen, value in (("reach", reach), ("zoom", zoom)) if value.strip()]
    asked += [("threats", "")] * threats
    if asked[1:]:
        async with privately(interaction):
            raise GameError(f"That asks for {count(len(asked), 'map')}. Choose one of threats, reach and zoom.")
    elif asked:
        await open_panel(interaction, asked[0][0], asked[0][1] + IN_WORDS * text)
    else:
        await open_panel(interaction, "atlas" if text else "map")


@app_commands.command()
@app_commands.describe(territory="One territory, such as E5. Without it, your likeliest attacks and the worst threats")
async def odds(interaction: Interaction, territory: str = "") -> None:
    """See your chance to take or hold a territory, and the likely losses"""
    await open_panel(interaction, "odds", territory.strip())


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """See who must act and by when, and how everybody stands"""
    await open_panel(interaction, "status")


@app_commands.command()
async def hand(interaction: Interaction) -> None:
    """See your cards, your other secrets, and what you can do now"""
    async with privately(interaction):
        player = await interaction.client.services.queries.player_view(place_of(interaction), interaction.user.id)
        seat_held(player.game, interaction.user.id)
        assert player.view is not None
        blocks = [*notices(player), *interaction.client.presenter(player).hand(player.view)]
        await reply(interaction, blocks, [[OPEN_PANEL]], player.game.id)
        await interaction.client.services.queries.mark_read(player)


@app_commands.command()
async def log(interaction: Interaction) -> None:
    """See what has happened since your last turn"""
    await open_panel(interaction, "log")


COMMANDS: list[Command] = [play, ahead, map_, odds, status, hand, log]
