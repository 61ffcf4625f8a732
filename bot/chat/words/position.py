"""Moved to the war's folder."""

from bot.chat.war.words.position import *  # noqa: F403
