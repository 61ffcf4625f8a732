"""The computer's decisions for the seats that it plays or minds."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from bot.computer import players
from bot.computer.players import Level, PlayerError
from bot.games.session.session import GameSession
from bot.store.log import Source
from bot.store.timers import Alarm
from bot.workers import Workers
from rules import Faction, Order, OrderError, SeatView, seat_view

log = logging.getLogger(__name__)

Decide: TypeAlias = Callable[[Level, SeatView, int], Order]
"""A computer player, given a seat's view and a seed."""


async def think(workers: Workers, decide: Decide, session: GameSession, faction: Faction) -> Order:
    """Call it once the sitting's transaction is over, so that it holds up nobody."""
    view = seat_view(session.state, faction)
    try:
        return await workers.run(partial(decide, Level(session.books.seats[faction].level), view, session.new_seed()))
    except PlayerError as error:
        log.error("Game %s: %s", session.game.id, error)
    except Exception:
        log.exception("Game %s: the computer could not decide for %s", session.game.id, faction)
    return players.harmless(view, session.new_seed())


async def play_for(session: GameSession, order: Order) -> None:
    if order.faction not in session.due(Alarm.COMPUTER):
        return  # its owner came back, or the game was paused, while the computer thought
    try:
        await session.play(order, Source.COMPUTER)
    except OrderError:
        log.error("Game %s: the computer's order for %s was refused", session.game.id, order.faction)
        await session.play(
            players.harmless(seat_view(session.state, order.faction), session.new_seed()), Source.COMPUTER
        )
