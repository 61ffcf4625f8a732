"""The slash commands. A handler parses, submits and replies, and that is all."""

from typing import Any

from discord import app_commands

from bot.chat.commands import looking, personal, records, review, solo
from bot.chat.commands.game import game
from bot.chat.commands.gm import gm
from bot.chat.commands.ordering import war
from bot.chat.war.commands import actions, battles, diplomacy, moves

_ON_WAR = (actions, moves, battles, diplomacy)  # importing each adds its subcommands to /war
_ON_GAME = (records, review, solo)

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...] = (
    game,
    war,
    looking.play,
    looking.map_,
    looking.odds,
    looking.status,
    looking.hand,
    looking.log,
    looking.help_,
    looking.rules_,
    personal.me,
    gm,
)
