"""Ask the computer what it would do in a solo player's seat. It sees only what they see, and plays nothing."""

import logging
from dataclasses import dataclass

from bot.computer import players
from bot.computer.players import Level
from bot.games.errors import GameError
from bot.games.lobby.setup import setup_of
from bot.games.queries.views import PlayerView
from bot.games.session.sketching import begin_on_copy
from bot.games.session.transactions import GameTransactions
from bot.store.games import GameKind
from bot.workers import Priority
from rules.core.engine import Opaque
from rules.core.events import Event
from rules.core.orders import Order
from rules.standard.views import SeatView as StandardSeatView

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Advice:
    """The computer's orders for a seat, to the end of the turn or to the first thing that cannot be foreseen.

    `after` and `events` are what they come to on the seat's private copy. An order that opens a battle, or is given
    in one, comes last and is not played there.
    """

    before: Opaque
    orders: tuple[Order, ...]
    after: Opaque
    events: tuple[Event, ...] = ()
    reveals: str | None = None  # what the last order would turn up
    war_follows: bool = False


def may_ask_advice(player: PlayerView) -> bool:
    return player.solo and player.sketch is None and player.playing in player.status.clocks


def _war_follows(player: PlayerView) -> bool:
    return isinstance(player.view, StandardSeatView) and setup_of(player.game).kind is GameKind.BOTH


class Adviser:
    """Gives advice. The same decision always gets the same."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._halves, self._workers = transactions.halves, transactions.workers

    async def advise(self, player: PlayerView) -> Advice:
        """Think through the person's pending decision. Raises `GameError` if they have none, or play with others."""
        if not player.solo:
            raise GameError("The computer advises only in a solo game, where no other person plays. See /game solo.")
        if not may_ask_advice(player):
            raise GameError("You have nothing to decide just now, so there is nothing to advise on.")
        view, half = player.view, self._halves[player.engine]
        if player.status.battle:
            return Advice(view, (await self._think(player, view),), view)
        rehearsal, attack = begin_on_copy(half, view), list[Order]()
        while not (rehearsal.is_complete or attack or (rehearsal.orders and not player.status.round)):
            order = await self._think(player, rehearsal.view if rehearsal.orders else view)
            if isinstance(order, half.engine.foresight.attacks):
                attack.append(order)
            else:
                rehearsal = rehearsal.then(order)
        orders = (*rehearsal.orders, *attack)
        return Advice(view, orders, rehearsal.view, rehearsal.events, rehearsal.reveals, _war_follows(player))

    async def _think(self, player: PlayerView, view: Opaque) -> Order:
        assert player.seat is not None
        view = players.before_war(view) if _war_follows(player) else view
        question = self._halves[player.engine].ask_computer(Level.EXPERT, view, player.seat.decision)
        try:
            order = await self._workers.run(question.think, Priority.COMPUTER)
        except players.PlayerError as error:  # its causes are left out of the log, since they may quote a hand
            log.error("Game %s: %s", player.game.id, error)
            raise GameError("The computer could not work this position out. Your game is as it was.") from None
        assert order is not None
        return order
