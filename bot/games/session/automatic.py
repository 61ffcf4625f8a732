"""The orders that nobody has to be present for: queued orders, plans, and the computer's diplomacy."""

from bot.games.session.session import GameSession
from bot.games.session.upkeep import drop_queued
from bot.games.war.computer_diplomacy import answer_for_computers, end_without_people
from bot.games.war.plans import IN_BATTLE
from bot.store.log import Source
from rules import Decision, Faction, IllegalOrderError, Order, SeatView, pending, read_order, seat_view, write_order
from rules.core.phrases import series
from rules.war import orders
from rules.war.referee import decision_choices


async def play_on(session: GameSession) -> None:
    """Give every order that is due at once."""
    while await _queued(session) or await _plans_on_both_sides(session) or await answer_for_computers(session):
        pass
    await end_without_people(session)


def has_plan(session: GameSession, faction: Faction) -> bool:
    """Its plan will answer the seat's pending decision."""
    seat, decision = session.books.seats[faction], pending(session.public).get(faction)
    if session.is_minded(faction):
        return False
    if seat.ending and decision is Decision.MOVE:
        return only_the_end_is_left(seat_view(session.state, faction))
    return seat.plan is not None and decision in IN_BATTLE


def only_the_end_is_left(view: SeatView) -> bool:
    """Whether the seat can do nothing more in its turn but end it."""
    moving = pending(view.public).get(view.faction) is Decision.MOVE
    return moving and list(decision_choices(view).options) == [orders.End]


async def follow_plan(session: GameSession, faction: Faction) -> None:
    """Give one order by the seat's plan, if it has one for what is pending, and tell its owner."""
    if not has_plan(session, faction):
        return
    seat, battle = session.books.seats[faction], session.public.battle
    order = seat.plan.order(seat_view(session.state, faction)) if seat.plan and battle else orders.End(faction)
    if battle is None:
        seat.notify("Your plan ended your turn.")
    elif not isinstance(order, orders.Press):  # the next bid says as much
        when = f", round {battle.round}" if battle.round and not battle.in_air else ""
        seat.notify(f"Your plan at {battle.territory}{when}: {_deed(order)}.")
    await session.play(order, Source.PLAN)


def _deed(order: Order) -> str:
    if not isinstance(order, orders.Bid):
        return write_order(order)
    return f"bid {series([f'{order.power} power', *(f'a {card}' for card in order.cards)])}"


async def _plans_on_both_sides(session: GameSession) -> bool:
    """With nobody bidding by hand, there is nobody from whom a plan's speed must be hidden."""
    battle, seats = session.public.battle, session.books.seats
    if battle is None or not all(seats[side].plan or session.computer_decides(side) for side in battle.sides):
        return False
    ready = [side for side in battle.sides if has_plan(session, side)]
    if ready:
        await follow_plan(session, ready[0])
    return bool(ready)


async def _queued(session: GameSession) -> bool:
    faction = session.public.turn
    seat = session.books.seats[faction]
    if seat.queued is None or pending(session.public).get(faction) is not Decision.ACTION:
        return False
    try:
        await session.play(read_order(faction, seat.queued), Source.QUEUE)
    except IllegalOrderError as refusal:
        drop_queued(seat, str(refusal).removesuffix("."))
        return False
    seat.notify(f'Your queued order "{seat.queued}" was played.')
    seat.queued, seat.misses = None, 0
    return True
