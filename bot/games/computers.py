"""The computer's decisions for the seats that it plays or minds."""

import logging
from functools import partial

from bot.computer import players
from bot.computer.players import Level, PlayerError
from bot.games import seeds
from bot.games.sitting import Sitting
from bot.games.workers import Workers
from bot.store.log import Source
from bot.store.timers import Alarm
from rules import Faction, Order, OrderError, seat_view

log = logging.getLogger(__name__)


async def think(workers: Workers, sitting: Sitting, faction: Faction) -> Order:
    """Call it once the sitting's transaction is over, so that it holds up nobody."""
    view = seat_view(sitting.state, faction)
    try:
        return await workers.run(
            partial(players.decide, Level(sitting.books.seats[faction].level), view, seeds.new_seed())
        )
    except PlayerError as error:
        log.error("Game %s: %s", sitting.game.id, error)
    except Exception:
        log.exception("Game %s: the computer could not decide for %s", sitting.game.id, faction)
    return players.harmless(view, seeds.new_seed())


async def play_for(sitting: Sitting, order: Order) -> None:
    if order.faction not in sitting.due(Alarm.COMPUTER):
        return  # its owner came back, or the game was paused, while the computer thought
    try:
        await sitting.play(order, Source.COMPUTER)
    except OrderError:
        log.error("Game %s: the computer's order for %s was refused", sitting.game.id, order.faction)
        await sitting.play(players.harmless(seat_view(sitting.state, order.faction), seeds.new_seed()), Source.COMPUTER)
