"""Battle plans: what one says, how a player gives it, and the orders that it gives from its own seat's view."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.games.errors import GameError
from bot.games.play.orders import Receipt, Ticket, check_in
from bot.games.session.session import GameSession
from bot.games.session.state import Seat, SessionState
from bot.games.session.transactions import GameTransactions
from bot.store.games import Place
from bot.store.log import Source
from rules import Decision, Faction, Order, SeatView, pending, write_order
from rules.core.combat import ARTILLERY_COST, MAX_BID, power_limit
from rules.core.engine import Effects
from rules.core.phrases import series
from rules.core.position import MAX_POWER
from rules.war import orders
from rules.war.battle.bids import card_limit
from rules.war.decisions import IN_BATTLE
from rules.war.engine import WAR
from rules.war.referee import decision_choices
from rules.war.state import Battle

Cards = Literal["none", "lowest", "highest", "all"]
Retreat = Literal["never", "once", "outnumbered", "spent", "1", "2", "3", "5", "10"]
"""A number means: with that many divisions left, or fewer."""


class Plan(BaseModel):
    """What to bid in each round, and when an attacker gives up."""

    model_config = ConfigDict(frozen=True)

    power: int = Field(ge=0, le=MAX_BID)
    cards: Cards
    reserve: int = Field(ge=0, le=MAX_POWER)
    retreat: Retreat = "never"
    then_end: bool = False  # an attacker also ends its turn after the battle, if that is all that is left to do

    def order(self, view: SeatView) -> Order:
        """Answer the seat's pending decision in a battle."""
        battle, faction = view.public.battle, view.faction
        assert battle is not None
        match pending(view.public)[faction]:
            case Decision.ARTILLERY:
                target = view.public.armies[battle.opponent(faction)].power
                return orders.Artillery(faction, self._spare(view) >= ARTILLERY_COST and target > ARTILLERY_COST)
            case Decision.PRESS:
                return orders.Retreat(faction) if self._retreats(view, battle) else orders.Press(faction)
            case _:
                return self.bid(view)

    def bid(self, view: SeatView) -> orders.Bid:
        limit = card_limit(view.public, view.faction)
        cards = {"none": (), "lowest": view.hand[:1], "highest": view.hand[-1:], "all": view.hand[-limit:]}[self.cards]
        return orders.Bid(view.faction, min(self.power, power_limit(view.army), self._spare(view)), cards)

    def _spare(self, view: SeatView) -> int:
        return max(0, view.army.power - self.reserve)

    def _retreats(self, view: SeatView, battle: Battle) -> bool:
        own, theirs = (view.public.armies[side].force(battle.territory) for side in battle.sides)
        match self.retreat:
            case "never" | "once":
                return self.retreat == "once"
            case "outnumbered":
                return own.divisions + own.mechs < theirs.divisions + theirs.mechs
            case "spent":
                return self.bid(view).total == 0
            case number:
                return own.divisions <= int(number)


PRESETS = {
    "Steady": Plan(power=3, cards="lowest", reserve=0, retreat="outnumbered"),
    "All in": Plan(power=MAX_BID, cards="all", reserve=0, retreat="never"),
    "Thrifty": Plan(power=1, cards="none", reserve=4, retreat="2"),
}


class SeatPlans(BaseModel):
    """All that a seat has planned for the war. The field names are a stored format."""

    model_config = ConfigDict(frozen=True)

    plan: Plan | None = None  # for the latest battle only
    ending: bool = False  # that plan has fought the battle, and is still to end the turn
    defence: Plan | None = None


def plans_of(seat: Seat) -> SeatPlans:
    return SeatPlans.model_validate(seat.plans.get(WAR.name, {}))


def change_plans(seat: Seat, **changes: Plan | bool | None) -> None:
    seat.plans[WAR.name] = plans_of(seat).model_copy(update=changes).model_dump(exclude_defaults=True)


class BattlePlans:
    """Takes a player's plans. A method that raises `GameError` has changed nothing."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def plan(self, place: Place, user_id: int, plan: Plan | None, ticket: Ticket) -> Receipt:
        """Give, change or drop the plan for the battle under way. A new plan answers what is pending at once.

        A plan that has fought its battle can still be dropped before it ends the turn.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction = check_in(session, ticket)
            seat = session.data.seats[faction]
            if plan is None and plans_of(seat).ending:
                change_plans(seat, ending=False)
            elif session.engine is not WAR or faction not in (session.status.battle or ()):
                raise GameError("You are in no battle now.")
            change_plans(seat, plan=plan)
            await follow_plan(session, faction)
        return Receipt.of(session.steps, faction)

    async def set_defence(self, place: Place, user_id: int, plan: Plan | None) -> None:
        """Set the plan that each later battle begins with, when this seat is the defender."""
        async with self._transactions.for_player(place, user_id) as session:
            change_plans(session.data.seats[check_in(session)], defence=plan)


def update_plans(data: SessionState, effects: Effects) -> None:
    """Begin each battle with only the defender's standing plan, and after it mark the plans that end the turn."""
    for faction, seat in data.seats.items():
        if effects.battle_opened:  # not as a battle ends, since a retreat can be undone
            change_plans(seat, plan=plans_of(seat).defence if faction is effects.battle_opened[1] else None)
        if effects.battle_ended:
            plan = plans_of(seat).plan
            change_plans(seat, ending=plan is not None and plan.then_end)


def has_plan(session: GameSession, faction: Faction) -> bool:
    """Say whether the seat has planned for its pending decision."""
    if faction not in session.status.clocks:
        return False
    plans, decision = plans_of(session.data.seats[faction]), pending(session.public)[faction]
    if plans.ending and decision is Decision.MOVE:
        return only_the_end_is_left(session.view(faction))
    return plans.plan is not None and decision in IN_BATTLE


def only_the_end_is_left(view: SeatView) -> bool:
    """Say whether the seat can do nothing more in its turn but end it."""
    moving = pending(view.public).get(view.faction) is Decision.MOVE
    return moving and list(decision_choices(view).options) == [orders.End]


async def follow_plan(session: GameSession, faction: Faction) -> None:
    """Give one order by the seat's plan, if it has one for what is pending, and tell its owner."""
    if not session.has_plan(faction):
        return
    seat, battle = session.data.seats[faction], session.public.battle
    plan = plans_of(seat).plan
    order = plan.order(session.view(faction)) if plan and battle else orders.End(faction)
    if battle is None:
        seat.notify("Your plan ended your turn.")
    elif not isinstance(order, orders.Press):  # the next bid says as much
        when = f", round {battle.round}" if battle.round and not battle.in_air else ""
        seat.notify(f"Your plan at {battle.territory}{when}: {_in_words(order)}.")
    await session.play(order, Source.PLAN)


def _in_words(order: Order) -> str:
    if not isinstance(order, orders.Bid):
        return write_order(order)
    return f"bid {series([f'{order.power} power', *(f'a {card}' for card in order.cards)])}"


async def follow_plans_at_once(session: GameSession) -> bool:
    """Follow a plan without its usual delay if neither side bids by hand, since nobody could then notice its speed."""
    sides, seats = session.status.battle or (), session.data.seats
    if not all(plans_of(seats[side]).plan or session.computer_decides(side) for side in sides):
        return False
    ready = [side for side in sides if session.has_plan(side)]
    if ready:
        await follow_plan(session, ready[0])
    return bool(ready)
