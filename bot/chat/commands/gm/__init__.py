"""/gm: the moderators' commands."""

from bot.chat.commands.gm.group import gm

__all__ = ["gm"]
