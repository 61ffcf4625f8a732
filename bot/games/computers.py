"""The computer's decisions for the seats that it plays or minds."""

import logging
from functools import partial
from random import Random

from bot.computer import easy
from bot.games import seeds
from bot.games.sitting import Sitting
from bot.games.workers import Workers
from bot.store.log import Source
from bot.store.timers import Alarm
from rules import Faction, Order, OrderError, SeatView, orders, seat_view
from rules.referee import decision_choices
from rules.tree import draw_order

log = logging.getLogger(__name__)


async def think(workers: Workers, sitting: Sitting, faction: Faction) -> Order:
    """Call it once the sitting's transaction is over, so that it holds up nobody."""
    view = seat_view(sitting.state, faction)
    try:
        return await workers.run(partial(easy.decide, view, seeds.new_seed()))
    except Exception:
        log.exception("Game %s: the computer could not decide for %s", sitting.game.id, faction)
        return harmless(view)


async def play_for(sitting: Sitting, order: Order) -> None:
    if order.faction not in sitting.due(Alarm.COMPUTER):
        return  # its owner came back, or the game was paused, while the computer thought
    try:
        await sitting.play(order, Source.COMPUTER)
    except OrderError:
        log.error("Game %s: the computer's order for %s was refused", sitting.game.id, order.faction)
        await sitting.play(harmless(seat_view(sitting.state, order.faction)), Source.COMPUTER)


def harmless(view: SeatView) -> Order:
    """A legal order that brings the turn nearer its end."""
    menu = decision_choices(view)
    kind = next((one for one in (orders.Pass, orders.End, orders.Fight, orders.Retreat) if one in menu.options), None)
    return draw_order(menu.then(kind or menu.options[0]), Random(seeds.new_seed()))
