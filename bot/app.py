"""Wire the bot together."""

import time
from collections.abc import Callable

from bot.chat.client import AllOutBot
from bot.chat.connection.discord_time import DiscordTime
from bot.chat.connection.rates import Pace, new_pace
from bot.chat.messages.pictures import Renderer
from bot.chat.registry import FRONTEND
from bot.computer import players
from bot.computer.players import AnySeatView, Level
from bot.games import seeds
from bot.games.services import Services
from bot.games.session.half import Halves
from bot.games.session.session import GameSession
from bot.games.standard.half import StandardHalf
from bot.games.war.half import Negotiate, WarHalf
from bot.settings import BACKUP_DAYS, Settings, load_settings
from bot.store.database import Connect, Database, connect
from bot.workers import Workers
from rules import Order

__all__ = ["create_bot"]


def create_bot(settings: Settings | None = None) -> AllOutBot:
    """Build the unconnected client, for these settings or those of the environment. Close it when it is done."""
    return wire(settings or load_settings())


def build_halves(
    decide: Callable[[Level, AnySeatView, int], Order] = players.decide, negotiate: Negotiate = players.negotiate
) -> Halves[GameSession]:
    """Build the registry of the halves that the bot can run."""
    return Halves(StandardHalf(decide), WarHalf(decide, negotiate))


def build_services(
    database: Database,
    clock: Callable[[], float] = time.time,
    workers: Workers | None = None,
    *,
    new_seed: Callable[[], int] = seeds.new_seed,
    halves: Halves[GameSession] | None = None,
    backup_days: int = BACKUP_DAYS,
) -> Services:
    """Build the game services, for the client or for use without Discord. By default they work in threads."""
    return Services(database, halves or build_halves(), clock, workers or Workers(), new_seed, backup_days)


def wire(
    settings: Settings,
    workers: Workers | None = None,
    *,
    clock: Callable[[], float] | None = None,
    new_seed: Callable[[], int] = seeds.new_seed,
    halves: Halves[GameSession] | None = None,
    renderer: Renderer | None = None,
    pace: Pace | None = None,
    connect: Connect = connect,
) -> AllOutBot:
    """Build the client from its replaceable parts. By default it works in threads, and keeps Discord's time."""
    discord_time = DiscordTime(on_jump=lambda: services.downtime.note(services.now()))
    services: Services = build_services(
        Database(settings.database, connect),
        clock or discord_time.now,
        workers,
        new_seed=new_seed,
        halves=halves,
        backup_days=settings.backup_days,
    )
    return AllOutBot(services, FRONTEND, discord_time, renderer or Renderer(), pace or new_pace())
