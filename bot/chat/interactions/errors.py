"""Log a command or a tap that failed, and tell the person."""

import logging
from contextlib import suppress

import discord

from bot.chat.client import Interaction, changed_game
from bot.chat.connection.rates import FloodError
from bot.chat.connection.refusals import TROUBLE, is_outage
from bot.games.types import CORRUPT, DamagedError, DamagedRecordError, UnavailableError, is_corrupt

log = logging.getLogger(__name__)


_APOLOGY = "Something went wrong on my side. `/play` shows where the game stands; then try again."
_STANDS = "That is done and stored, but I could not show you the result. `/play` shows where the game stands."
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
    text = _STANDS if changed_game.get() else text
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
                f"{interaction.user.mention} {_STANDS}",
                nonce=str(interaction.id),
                allowed_mentions=discord.AllowedMentions(users=[interaction.user]),
            )
