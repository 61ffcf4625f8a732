"""Answer a command or a tap in private: with a screen, a refusal or an error."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat.client import Interaction, changed_game
from bot.chat.connection import permissions
from bot.chat.connection.rates import FloodError
from bot.chat.connection.refusals import TROUBLE, is_outage, is_picture_refused
from bot.chat.messages.controls import Row, Screen, decode, files_of, view_of
from bot.chat.messages.mentions import look_up_names
from bot.chat.messages.pictures import Attachment
from bot.chat.words.text import one_line, pages, plain
from bot.games.types import (
    CORRUPT,
    DamagedError,
    DamagedRecordError,
    GameError,
    NoGameError,
    Person,
    Place,
    UnavailableError,
    is_corrupt,
)
from rules.core.errors import OrderError, PositionError
from rules.core.names import UnknownNameError

REFUSALS = (GameError, OrderError, PositionError, UnknownNameError)


def place_of(interaction: Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise GameError("Games are played in a server's channels, not in direct messages.")
    return Place(interaction.guild_id, interaction.channel_id)


def person_of(interaction: Interaction) -> Person:
    return Person(interaction.user.id, one_line(interaction.user.display_name).strip() or interaction.user.name)


@asynccontextmanager
async def privately(interaction: Interaction, *, in_place: bool = False) -> AsyncIterator[None]:
    """Acknowledge before anything slow. The body then calls `reply`, or raises a refusal.

    `in_place` answers by changing the private message whose button was tapped.
    """
    await interaction.response.defer(ephemeral=True, thinking=not in_place)
    bot = interaction.client
    bot.monitor.heard()
    if interaction.guild_id:
        await bot.services.people.follow_nickname(interaction.guild_id, person_of(interaction))
    bot.outbox_sender.wake(lambda place: place.channel_id == interaction.channel_id)
    bot.throttle.admit(interaction.user.id, _asked_for(interaction))
    try:
        yield
    except REFUSALS as refusal:
        blocks = [refused(refusal)]
        if isinstance(refusal, NoGameError) and refusal.elsewhere:
            blocks.append("Or go to " + ", ".join(f"<#{channel}>" for channel in refusal.elsewhere) + ".")
        await show(interaction, Screen(blocks))
    except asyncio.CancelledError:  # the bot is stopping, and the reply still waits for a picture or the odds
        if not interaction.extras.get("answered"):
            with suppress(TimeoutError):
                await asyncio.wait_for(_tell(interaction, STOPPING), _LAST_WORD_SECONDS)
        raise


def _asked_for(interaction: Interaction) -> str:
    """Name the command by its last word, or the screen that was tapped for."""
    if interaction.command is not None:
        return interaction.command.name
    found = decode(interaction)
    return found[1].screen if found else ""


def refused(refusal: Exception) -> str:
    return f"🚫 {plain(str(refusal))}"


async def reply(
    interaction: Interaction,
    blocks: Iterable[str],
    rows: Iterable[Row] = (),
    game_id: int = 0,
    file: Attachment | None = None,
) -> None:
    """Answer in a game's channel, and say so if the bot could not post there."""
    missing = permissions.lacking(interaction.app_permissions, permissions.to_post_in(interaction.channel))
    warning = [f"\n⚠️ To post in this channel I need {missing}. Please ask a moderator."] if missing else []
    if obstacle := interaction.client.outbox_sender.threads.obstacle(interaction.channel, interaction.app_permissions):
        warning.append(f"\n⚠️ {obstacle}")
    await show(interaction, Screen([*blocks, *warning], list(rows), file), game_id)


async def show(interaction: Interaction, screen: Screen, game_id: int = 0) -> None:
    """Send a screen, with its file on the first page and its buttons on the last. A refused picture is left out."""
    names = {interaction.user.id: interaction.user.display_name}
    texts = pages(await look_up_names(interaction.guild, screen.blocks, names))
    views = [view_of(game_id, screen.rows if page == len(texts) - 1 else []) for page in range(len(texts))]
    try:
        await interaction.edit_original_response(content=texts[0], view=views[0], attachments=files_of(screen.file))
    except discord.HTTPException as error:
        if screen.file is None or not is_picture_refused(error):
            raise
        await show(interaction, Screen([*screen.blocks, *screen.file.instead], screen.rows), game_id)
        return
    interaction.extras["answered"] = True
    for text, view in zip(texts[1:], views[1:], strict=True):
        await interaction.followup.send(text, view=view, ephemeral=True)


# Log a command or a tap that failed, and tell the person.

log = logging.getLogger(__name__)


_APOLOGY = "Something went wrong on my side. `/play` shows where the game stands; then try again."
STOPPING = "I am being stopped. Once I am back, `/play` shows where the game stands."
_LAST_WORD_SECONDS = 0.5
STANDS = "That is done and stored, but I could not show you the result. `/play` shows where the game stands."
_NOT_STORED = (
    "🚫 That was not taken: I cannot write to my database just now. Nothing has changed, and the time is given back. "
    "Please try again soon, and tell whoever hosts me if it lasts."
)
_DAMAGED = (
    "🚫 That was not taken: this game's stored position is damaged. "
    "A moderator can mend it with `/gm rewind`, or whoever hosts me can restore a backup."
)
_CORRUPT = (
    "🚫 That was not taken: my database is damaged, and trying again will not help. "
    "Please tell whoever hosts me to run `allout doctor` and restore a backup."
)
_ALREADY_ANSWERED = 40060
_OUT_OF_REACH = (10062, 10015, 50027, 50083)  # late, expired, or in an archived thread


async def explain(interaction: Interaction, what: str, error: BaseException) -> None:
    """Log a failure and say what became of the request. No order is played before it has been acknowledged."""
    if isinstance(error, FloodError):
        await _tell(interaction, str(error))
        return
    what = f"{await _where(interaction)}: {what}"
    code = error.code if isinstance(error, discord.HTTPException) else None
    if code == _ALREADY_ANSWERED:
        log.error("%s was already answered, so nothing was done. Is another copy running with this token?", what)
    elif code in _OUT_OF_REACH or is_outage(error):
        log.warning("%s could not be answered: %s", what, type(error).__name__ if code is None else error)
        interaction.client.monitor.check()
        worth_a_try = code not in _OUT_OF_REACH and interaction.response.is_done()
        await (_tell(interaction, _APOLOGY) if worth_a_try else _say_in_channel(interaction))
    elif is_corrupt(error):
        log.error("%s failed: %s", what, CORRUPT)
        interaction.client.services.downtime.note(interaction.client.services.now())
        await _tell(interaction, _CORRUPT)
    elif isinstance(error, DamagedRecordError):
        log.error("%s failed: %s", what, error)
        await _tell(interaction, _CORRUPT)
    elif isinstance(error, UnavailableError | DamagedError):
        log.error("%s failed: %s", what, error)
        if isinstance(error, UnavailableError):
            interaction.client.services.downtime.note(interaction.client.services.now())
        await _tell(interaction, _DAMAGED if isinstance(error, DamagedError) else _NOT_STORED)
    else:
        log.error("%s failed", what, exc_info=error)
        await _tell(interaction, _APOLOGY)


async def _where(interaction: Interaction) -> str:
    with suppress(Exception):  # the database may be the trouble
        if game_id := await interaction.client.services.queries.game_id(
            interaction.guild_id or 0, interaction.channel_id or 0
        ):
            return f"Game {game_id}"
    return f"Channel {interaction.channel_id}"


async def _tell(interaction: Interaction, text: str) -> None:
    text = STANDS if changed_game.get() else text
    try:
        if interaction.response.is_done():
            await interaction.edit_original_response(content=text)
        else:
            await interaction.response.send_message(text, ephemeral=True)
    except TROUBLE as unheard:
        log.warning("The person could not be told: %s", type(unheard).__name__)
        await _say_in_channel(interaction)


async def _say_in_channel(interaction: Interaction) -> None:
    """Say in the channel that the person's change stands, but never what it was."""
    if changed_game.get() and interaction.channel_id:
        with suppress(*TROUBLE):
            await interaction.client.get_partial_messageable(interaction.channel_id).send(
                f"{interaction.user.mention} {STANDS}",
                nonce=str(interaction.id),
                allowed_mentions=discord.AllowedMentions(users=[interaction.user]),
            )
