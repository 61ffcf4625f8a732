"""What happens in one game when its timers fall due."""

from bot.games.play.seats import mind
from bot.games.session.automatic import follow_plan, has_plan
from bot.games.session.session import GameSession
from bot.store.outbox import Kind
from bot.store.timers import Alarm
from rules import Faction, pending

MISSES_TO_MIND = 2


async def ring(session: GameSession) -> None:
    """All that is due in one game, but for the computer's thinking."""
    late, seats = session.due(Alarm.DEADLINE), session.books.seats
    for faction in (*session.due(Alarm.PLAN), *late):
        if has_plan(session, faction):
            session.actor, session.in_person = faction, False
            await follow_plan(session, faction)
            return  # the rest may be out of date now; what is not will ring again
    for faction in late:
        await _miss(session, faction)
    reminded = [faction for faction in session.due(Alarm.REMINDER) if faction not in late]
    for faction in reminded:
        if budget := seats[faction].budget:
            budget.reminded = True
    if reminded:
        session.announce(Kind.REMINDER, None, 0, *reminded)
    for faction in session.due(Alarm.MORNING):
        del session.timers[faction, Alarm.MORNING]
        if faction in pending(session.public) and not session.computer_decides(faction):
            session.to_prompt |= {faction} - set(reminded)
        else:
            session.announce(Kind.MORNING, None, 0, faction)


async def _miss(session: GameSession, faction: Faction) -> None:
    seat = session.books.seats[faction]
    if seat.budget is None:
        return
    seat.budget.missed = True
    seat.misses += 1
    if seat.misses >= MISSES_TO_MIND:
        seat.budgets = {}  # whoever takes the seat starts afresh
        await mind(session, faction, Kind.MINDED)
    else:
        session.announce(Kind.MISSED, faction, 0, faction)
