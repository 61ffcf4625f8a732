"""Try a seat's orders on a state with made-up secrets, so that what comes of them tells the seat nothing new."""

from collections.abc import Iterable
from random import Random

from rules.core.events import Event
from rules.core.orders import Order
from rules.standard.engine import STANDARD
from rules.standard.events import EncounterDrawn, OfferShown
from rules.standard.lookahead.imagining import imagine
from rules.standard.state import PublicView, State
from rules.standard.views import SeatView, seat_view


class Preview:
    """A seat's position as its orders are tried one by one, each with the orders that it forces."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.orders: list[Order] = []
        self.forced: list[Order] = []  # by the last order
        self.events: list[Event] = []
        self._state: State | None = None

    @property
    def shows_made_up_cards(self) -> bool:
        """Whether an encounter card or the Factory's offer has been shown, so that what follows is not real."""
        return any(isinstance(event, EncounterDrawn | OfferShown) for event in self.events)

    def play(self, order: Order) -> None:
        """Try an order, or raise `OrderError` and change nothing."""
        outcome = STANDARD.apply(self._state or imagine(self.view, Random(0)), order)
        self.orders.append(order)
        self.events += outcome.events
        self.forced = []
        while not self.shows_made_up_cards and (forced := STANDARD.forced(outcome.state)):
            outcome = STANDARD.apply(outcome.state, forced)
            self.forced.append(forced)
            self.events += outcome.events
        self._state, self.view = outcome.state, seat_view(outcome.state, self.view.faction)


def ending_after(view: SeatView, orders: Iterable[Order]) -> PublicView | None:
    """Find the final position if these orders would end the half. Raises `OrderError` for one that is illegal."""
    preview = Preview(view)
    for order in orders:
        preview.play(order)
        if preview.view.public.result:
            return preview.view.public
    return None
