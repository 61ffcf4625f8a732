"""The computer's decisions for the seats that it plays or minds."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from bot.computer import players
from bot.computer.players import Level, PlayerError
from bot.games.sitting import Sitting
from bot.games.workers import Workers
from bot.store.log import Source
from bot.store.timers import Alarm
from rules import Faction, Order, OrderError, SeatView, seat_view

log = logging.getLogger(__name__)

Decide: TypeAlias = Callable[[Level, SeatView, int], Order]
"""A computer player, given a seat's view and a seed."""


async def think(workers: Workers, decide: Decide, sitting: Sitting, faction: Faction) -> Order:
    """Call it once the sitting's transaction is over, so that it holds up nobody."""
    view = seat_view(sitting.state, faction)
    try:
        return await workers.run(partial(decide, Level(sitting.books.seats[faction].level), view, sitting.new_seed()))
    except PlayerError as error:
        log.error("Game %s: %s", sitting.game.id, error)
    except Exception:
        log.exception("Game %s: the computer could not decide for %s", sitting.game.id, faction)
    return players.harmless(view, sitting.new_seed())


async def play_for(sitting: Sitting, order: Order) -> None:
    if order.faction not in sitting.due(Alarm.COMPUTER):
        return  # its owner came back, or the game was paused, while the computer thought
    try:
        await sitting.play(order, Source.COMPUTER)
    except OrderError:
        log.error("Game %s: the computer's order for %s was refused", sitting.game.id, order.faction)
        await sitting.play(
            players.harmless(seat_view(sitting.state, order.faction), sitting.new_seed()), Source.COMPUTER
        )
