"""The moderators' screens."""

from bot.chat.panels.tap import Handler

SCREENS: dict[str, Handler] = {}
