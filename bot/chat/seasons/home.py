"""Check that a channel can be a season's home."""

from bot.chat.client import Interaction
from bot.chat.connection import permissions
from bot.chat.interactions.authority import check_may_host
from bot.chat.lobby.opening import thread_home
from bot.games.types import GameError, ServerSettings


async def check_home(interaction: Interaction) -> ServerSettings:
    """Return the server's settings, or raise `GameError` unless this person may have games opened in threads here."""
    settings = await check_may_host(interaction)
    if thread_home(interaction.channel) is None:
        raise GameError("A season opens its games in threads, so use this command in an ordinary text channel.")
    if missing := permissions.lacking(interaction.app_permissions, permissions.NEEDED):
        raise GameError(f"To run a season here I need {missing}. Ask a moderator, or try another channel.")
    return settings
