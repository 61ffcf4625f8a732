"""A person's orders: given now, by a battle plan, or queued for their next turn."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.games.automatic import follow_plan
from bot.games.errors import GameError, StaleError
from bot.games.plans import Plan
from bot.games.presence import come_back
from bot.games.sitting import Sitting
from bot.games.tables import Tables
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


class Wars:
    """Each method raises `GameError` or `OrderError` if it cannot be done, and then changes nothing."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def submit(
        self,
        place: Place,
        user_id: int,
        interaction_id: int,
        compose: Callable[[SeatView], Order],
        ticket: Ticket | None = None,
    ) -> Receipt:
        """Play the order that `compose` makes for the user's seat."""
        async with self._tables.at(place, user_id) as sitting:
            faction = _present(sitting, ticket)
            if await log.has_interaction(sitting.db, interaction_id):
                raise GameError("That order has already been played.")
            order = _own(compose(seat_view(sitting.state, faction)), faction)
            await sitting.play(order, Source.PLAYER, interaction_id)
        return _receipt(sitting, faction)

    async def plan(self, place: Place, user_id: int, plan: Plan | None, ticket: Ticket) -> Receipt:
        """Give, change or drop the plan for the battle under way. A new plan answers what is pending at once.

        A plan that has fought its battle can still be dropped before it ends the turn.
        """
        async with self._tables.at(place, user_id) as sitting:
            faction, battle = _present(sitting, ticket), sitting.public.battle
            if plan is None and sitting.books.seats[faction].ending:
                sitting.books.seats[faction].ending = False
            elif battle is None or faction not in battle.sides:
                raise GameError("You are in no battle now.")
            sitting.books.seats[faction].plan = plan
            await follow_plan(sitting, faction)
        return _receipt(sitting, faction)

    async def set_defence(self, place: Place, user_id: int, plan: Plan | None) -> None:
        """The plan that each later battle begins with, when this seat is the defender."""
        async with self._tables.at(place, user_id) as sitting:
            sitting.books.seats[_present(sitting, None)].defence = plan

    async def queue(self, place: Place, user_id: int, order: Order | None) -> None:
        """The order for the seat's next turn, which must be legal as things stand. None drops it."""
        async with self._tables.at(place, user_id) as sitting:
            faction = _present(sitting, None)
            if order is not None:
                if not isinstance(order, QUEUEABLE):
                    raise GameError("Only a bolster, a produce or a pass can be queued.")
                apply(replace(sitting.state, public=next_turn_of(sitting.public, faction)), _own(order, faction))
            sitting.books.seats[faction].queued = write_order(order) if order else None


def _present(sitting: Sitting, ticket: Ticket | None) -> Faction:
    """The person is here: their seat is theirs again, and a clock that has all but run out gets a minute, once."""
    assert sitting.actor is not None
    seat = sitting.books.seats[sitting.actor]
    if ticket is not None and not ticket.holds(seat.decision, sitting.books.id_of_step(sitting.step)):
        raise StaleError
    come_back(sitting, sitting.actor)
    if seat.budget:
        seat.budget.grant_last_minute()
    return sitting.actor


def _own(order: Order, faction: Faction) -> Order:
    if order.faction is not faction:
        raise GameError(f"You play {faction.label}, and cannot give orders for {order.faction.label}.")
    return order


def _receipt(sitting: Sitting, faction: Faction) -> Receipt:
    steps = sitting.steps
    return Receipt(
        events=tuple(event for step in steps for event in step.outcome.events),
        whispers=tuple(whisper for step in steps for whisper in step.outcome.whispers_to(faction)),
        forced=tuple(
            one.order for one in steps if one.source is Source.FORCED and one.order and one.order.faction is faction
        ),
    )
