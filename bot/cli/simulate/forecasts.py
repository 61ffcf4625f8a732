"""Record the odds that a player would have been shown in a war, and what then happened."""

from collections.abc import Iterable
from time import process_time
from typing import NamedTuple

from bot.computer.war import odds
from rules import Faction, Order, SeatView
from rules.war import orders
from rules.war.events import BattleEnded, Event


class Forecast(NamedTuple):
    """A stated chance, and whether that side won the battle."""

    chance: float
    won: bool


class Forecaster:
    """Asks for the odds before each battle and each bid, and times a whole survey as each battle opens."""

    def __init__(self) -> None:
        self.forecasts: list[Forecast] = []
        self.seconds: list[float] = []
        self._undecided: list[tuple[Faction, float]] = []

    def observe(self, view: SeatView, order: Order, events: Iterable[Event]) -> None:
        """Record the odds before an order, and the outcome if its events end the battle. `view` is from before it."""
        if isinstance(order, orders.Fight):
            self._record(view, odds.attacking(view, order.territory))
            start = process_time()
            odds.survey(view)
            self.seconds.append(process_time() - start)
        elif isinstance(order, orders.Bid):
            self._record(view, odds.in_battle(view))
        for event in events:
            if isinstance(event, BattleEnded):
                self.forecasts += [Forecast(chance, faction is event.victor) for faction, chance in self._undecided]
                self._undecided = []

    def _record(self, view: SeatView, stated: odds.Odds | None) -> None:
        assert stated is not None
        self._undecided.append((view.faction, stated.chance))
