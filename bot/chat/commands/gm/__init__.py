"""/gm: the moderators' commands."""

from bot.chat.commands.gm import settings
from bot.chat.commands.gm.group import gm

__all__ = ["gm"]

_ON_GM = (settings,)  # importing each adds its subcommands
