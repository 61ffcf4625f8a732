"""Take a person's orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.games.errors import GameError, StaleError, TurnCameError
from bot.games.play.computers import negotiate_after
from bot.games.play.seats import come_back
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.store.games import Place
from bot.store.log import Source, Step, has_interaction
from rules.core.engine import Opaque
from rules.core.events import Event, PrivateEvent
from rules.core.factions import Faction
from rules.core.orders import Order


@dataclass(frozen=True)
class Ticket:
    """What a button was made for: a seat's decision, the game's latest step or a seat's plans, each by its id."""

    decision: int | None = None
    step: int | None = None
    plan: int | None = None

    def holds(self, decision: int, step: int) -> bool:
        """Say whether it is good for the real game as it is now, which one for a plan never is."""
        return self.plan is None and self.decision in (None, decision) and self.step in (None, step)


@dataclass(frozen=True)
class Receipt:
    """What a player is told of their order, and of all that followed at once in the same half."""

    events: tuple[Event, ...]
    whispers: tuple[PrivateEvent, ...]
    forced: tuple[Order, ...]  # their own only
    engine: str = ""  # the name of that half, unless the order did nothing
    first_step: int | None = None

    @classmethod
    def of(cls, steps: Sequence[Step], faction: Faction) -> "Receipt":
        steps = [step for step in steps if step.engine is steps[0].engine]
        ends = [index for index, step in enumerate(steps) if step.effects.turn_ended]
        told = steps[: ends[1] + 1] if ends[1:] else steps  # a longer run of planned turns is left to the channel
        forced = (step.order for step in steps if step.source is Source.FORCED and step.order)
        return cls(
            events=tuple(event for step in told for event in step.outcome.events),
            whispers=tuple(whisper for step in steps for whisper in step.outcome.whispers_to(faction)),
            forced=tuple(order for order in forced if order.faction is faction),
            engine=steps[0].engine.name if steps else "",
            first_step=steps[0].number if steps else None,
        )


class OrderService:
    """Plays orders. A method that raises `GameError` or `OrderError` has changed nothing."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def submit(
        self,
        place: Place,
        user_id: int,
        interaction_id: int,
        compose: Callable[[Opaque], Order | Sequence[Order]],
        ticket: Ticket | None = None,
        *,
        typed: bool = False,
    ) -> Receipt:
        """Play the order that `compose` makes from the view of the user's seat. Of several, all are played or none.

        A `typed` order carries no ticket. It raises `TurnCameError` if it may have been meant for a plan.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction = check_in(session, ticket)
            seat, on_turn = session.data.seats[faction], session.status.clocks.get(faction) == "turn"
            if typed and on_turn and seat.notices and seat.is_planning(session.now):  # each plan's fate is a notice
                raise TurnCameError("Your turn came while you were planning.")
            if await has_interaction(session.db, interaction_id):
                raise GameError("That order has already been played.")
            engine, composed = session.engine, compose(session.view(faction))
            for index, order in enumerate([composed] if isinstance(composed, Order) else composed):
                if session.engine is not engine or session.status.over:
                    break  # an earlier one ended the half, and nothing more of the turn is played
                session.half.check_by_hand(session, _own(order, faction))
                await session.play(order, Source.PLAYER, None if index else interaction_id)
        return Receipt.of([*session.steps, *await negotiate_after(self._transactions, session)], faction)


def check_in(session: GameSession, ticket: Ticket | None = None) -> Faction:
    """Check the ticket and mark the actor as present: their seat is theirs again, and a last minute is granted."""
    assert session.actor is not None
    seat = session.data.seats[session.actor]
    if ticket is not None and not ticket.holds(seat.decision, session.data.id_of_step(session.step)):
        raise StaleError
    come_back(session, session.actor)
    if seat.budget:
        seat.budget.grant_last_minute()
    return session.actor


def _own(order: Order, faction: Faction) -> Order:
    if order.faction is not faction:
        raise GameError(f"You play {faction.label}, and cannot give orders for {order.faction.label}.")
    return order
