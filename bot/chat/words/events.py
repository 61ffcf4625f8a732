"""Moved to the war's folder."""

from bot.chat.war.words.events import *  # noqa: F403
