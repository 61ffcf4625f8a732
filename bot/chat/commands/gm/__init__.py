"""/gm: the moderators' commands."""

from bot.chat.commands.gm import course, history, settings, table
from bot.chat.commands.gm.proposing import gm
from bot.chat.war.commands import overrides as position

__all__ = ["gm"]

_ON_GM = (position, course, history, table, settings)  # importing each adds its subcommands
