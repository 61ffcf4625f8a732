"""A person's orders: given now, by a battle plan, or queued for their next turn."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.games.errors import GameError, StaleError
from bot.games.play.seats import come_back
from bot.games.session.automatic import follow_plan
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.games.war.plans import Plan
from bot.store import log
from bot.store.games import Place
from bot.store.log import Source
from rules import Faction, Order, PublicView, SeatView, apply, seat_view, write_order
from rules.war import orders
from rules.war.events import Event, Whisper
from rules.war.state import Phase

QUEUEABLE: tuple[type[Order], ...] = (orders.Bolster, orders.Produce, orders.Pass)


@dataclass(frozen=True)
class Ticket:
    """What a button was made for: a seat's decision or else the game's latest step, each by its id."""

    decision: int | None = None
    step: int | None = None

    def holds(self, decision: int, step: int) -> bool:
        return self.decision in (None, decision) and self.step in (None, step)


@dataclass(frozen=True)
class Receipt:
    """What a player is told of their order, and of all that followed at once."""

    events: tuple[Event, ...]
    whispers: tuple[Whisper, ...]
    forced: tuple[Order, ...]  # their own only


def next_turn_of(public: PublicView, faction: Faction) -> PublicView:
    """The position as it would be if the faction's turn began now."""
    if public.phase is not Phase.WAR or public.turn is faction:
        raise GameError("An order is queued during another faction's turn.")
    return replace(public, turn=faction, move=None, battle=None, sealed=())


class OrderService:
    """Each method raises `GameError` or `OrderError` if it cannot be done, and then changes nothing."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def submit(
        self,
        place: Place,
        user_id: int,
        interaction_id: int,
        compose: Callable[[SeatView], Order],
        ticket: Ticket | None = None,
    ) -> Receipt:
        """Play the order that `compose` makes for the user's seat."""
        async with self._transactions.at(place, user_id) as session:
            faction = _present(session, ticket)
            if await log.has_interaction(session.db, interaction_id):
                raise GameError("That order has already been played.")
            order = _own(compose(seat_view(session.state, faction)), faction)
            await session.play(order, Source.PLAYER, interaction_id)
        return _receipt(session, faction)

    async def plan(self, place: Place, user_id: int, plan: Plan | None, ticket: Ticket) -> Receipt:
        """Give, change or drop the plan for the battle under way. A new plan answers what is pending at once.

        A plan that has fought its battle can still be dropped before it ends the turn.
        """
        async with self._transactions.at(place, user_id) as session:
            faction, battle = _present(session, ticket), session.public.battle
            if plan is None and session.books.seats[faction].ending:
                session.books.seats[faction].ending = False
            elif battle is None or faction not in battle.sides:
                raise GameError("You are in no battle now.")
            session.books.seats[faction].plan = plan
            await follow_plan(session, faction)
        return _receipt(session, faction)

    async def set_defence(self, place: Place, user_id: int, plan: Plan | None) -> None:
        """The plan that each later battle begins with, when this seat is the defender."""
        async with self._transactions.at(place, user_id) as session:
            session.books.seats[_present(session, None)].defence = plan

    async def queue(self, place: Place, user_id: int, order: Order | None) -> None:
        """The order for the seat's next turn, which must be legal as things stand. None drops it."""
        async with self._transactions.at(place, user_id) as session:
            faction = _present(session, None)
            if order is not None:
                if not isinstance(order, QUEUEABLE):
                    raise GameError("Only a bolster, a produce or a pass can be queued.")
                apply(replace(session.state, public=next_turn_of(session.public, faction)), _own(order, faction))
            session.books.seats[faction].queued = write_order(order) if order else None


def _present(session: GameSession, ticket: Ticket | None) -> Faction:
    """The person is here: their seat is theirs again, and a clock that has all but run out gets a minute, once."""
    assert session.actor is not None
    seat = session.books.seats[session.actor]
    if ticket is not None and not ticket.holds(seat.decision, session.books.id_of_step(session.step)):
        raise StaleError
    come_back(session, session.actor)
    if seat.budget:
        seat.budget.grant_last_minute()
    return session.actor


def _own(order: Order, faction: Faction) -> Order:
    if order.faction is not faction:
        raise GameError(f"You play {faction.label}, and cannot give orders for {order.faction.label}.")
    return order


def _receipt(session: GameSession, faction: Faction) -> Receipt:
    steps = session.steps
    return Receipt(
        events=tuple(event for step in steps for event in step.outcome.events),
        whispers=tuple(whisper for step in steps for whisper in step.outcome.whispers_to(faction)),
        forced=tuple(
            one.order for one in steps if one.source is Source.FORCED and one.order and one.order.faction is faction
        ),
    )
