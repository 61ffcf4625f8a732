"""Wiring the bot together."""

from bot.chat.client import Referee
from bot.chat.commands import COMMANDS
from bot.chat.panels import on_tap
from bot.games.workers import Workers
from bot.settings import Settings, load_settings
from bot.store.database import Database

__all__ = ["create_bot"]


def create_bot(settings: Settings | None = None) -> Referee:
    """The unconnected client, for these settings or those of the environment. Close it when it is done."""
    return wire(settings or load_settings(), Workers())


def wire(settings: Settings, workers: Workers) -> Referee:
    return Referee(Database(settings.database), COMMANDS, on_tap, workers, settings.backup_days)
