"""Have the computer decide and negotiate for its seats.

It thinks between transactions, on a session that has closed. A new session plays its order if the game has not moved.
"""

import logging
from contextlib import suppress

from bot.games.session.half import Question
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.store.faults import UnavailableError
from bot.store.log import Source, Step
from bot.store.timers import Alarm
from bot.workers import Priority
from rules.core.errors import OrderError
from rules.core.factions import Faction
from rules.core.orders import Order

log = logging.getLogger(__name__)


def has_work(session: GameSession) -> bool:
    return bool(session.due(Alarm.NEGOTIATE) or session.due(Alarm.COMPUTER))


async def work(transactions: GameTransactions, closed: GameSession) -> None:
    """Answer or make offers and votes, or else make one decision."""
    if closed.due(Alarm.NEGOTIATE):
        await _negotiate(transactions, closed, [], Priority.COMPUTER)
    else:
        await _decide(transactions, closed, closed.due(Alarm.COMPUTER)[0])


async def negotiate_after(transactions: GameTransactions, closed: GameSession) -> list[Step]:
    """Answer a person's offer or vote at once, for their reply. What cannot be stored now is left to the timer."""
    steps: list[Step] = []
    with suppress(UnavailableError):
        await _negotiate(transactions, closed, steps, Priority.URGENT)
    return steps


async def _negotiate(
    transactions: GameTransactions, closed: GameSession, steps: list[Step], priority: Priority
) -> None:
    """Play the computer's answers until it has none, and add each step to `steps`."""
    timer, actor = (closed.status.seats[0], Alarm.NEGOTIATE), closed.actor
    while timer in closed.timers:
        order = None
        for question in closed.half.negotiations(closed):
            if order := await _think(transactions, closed, question, priority):
                break
        async with transactions.for_game(closed.game.id) as session:
            if session.step == closed.step:
                session.actor = actor
                if order and await _play(session, order):
                    session.half.note_negotiation(session, order)
                else:
                    session.timers.pop(timer, None)
        steps += session.steps
        closed = session


async def _decide(transactions: GameTransactions, closed: GameSession, faction: Faction) -> None:
    seat = closed.data.seats[faction]
    view = closed.half.brief_computer(closed, closed.view(faction))
    question = closed.half.ask_computer(seat.level, view, closed.new_seed())
    order = await _think(transactions, closed, question, Priority.COMPUTER)
    async with transactions.for_game(closed.game.id) as session:
        unchanged = session.step == closed.step and session.data.seats[faction].decision == seat.decision
        still_due = faction in session.due(Alarm.COMPUTER)  # its owner may have come back, or the game been paused
        if unchanged and still_due and not (order and await _play(session, order)):
            harmless = question.fallback()
            assert harmless is not None
            await session.play(harmless, Source.COMPUTER)


async def _think(
    transactions: GameTransactions, closed: GameSession, question: Question, priority: Priority
) -> Order | None:
    try:
        return await transactions.workers.run(question.think, priority)
    except Exception as error:  # noqa: BLE001 (its causes are left out of the log, since they may quote a hand)
        log.error("Game %s: %s", closed.game.id, str(error) or f"the computer failed with {type(error).__name__}")
        return question.fallback()


async def _play(session: GameSession, order: Order) -> bool:
    """Play the computer's order, and say whether it made a step."""
    try:
        await session.play(order, Source.COMPUTER)
    except OrderError:
        log.error("Game %s: the computer's order for %s was refused", session.game.id, order.faction)
    return bool(session.steps)
