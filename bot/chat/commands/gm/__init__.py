"""/gm: the moderators' commands."""

from bot.chat.commands.gm import course, history, position, settings, table
from bot.chat.commands.gm.group import gm

__all__ = ["gm"]

_ON_GM = (position, course, history, table, settings)  # importing each adds its subcommands
