"""What happens in one game when its timers fall due."""

from bot.games.automatic import follow_plan, has_plan
from bot.games.presence import mind
from bot.games.sitting import Sitting
from bot.store.outbox import Kind
from bot.store.timers import Alarm
from rules import Faction, pending

MISSES_TO_MIND = 2


async def ring(sitting: Sitting) -> None:
    """All that is due in one game, but for the computer's thinking."""
    late, seats = sitting.due(Alarm.DEADLINE), sitting.books.seats
    for faction in (*sitting.due(Alarm.PLAN), *late):
        if has_plan(sitting, faction):
            sitting.actor, sitting.in_person = faction, False
            await follow_plan(sitting, faction)
            return  # the rest may be out of date now; what is not will ring again
    for faction in late:
        await _miss(sitting, faction)
    reminded = [faction for faction in sitting.due(Alarm.REMINDER) if faction not in late]
    for faction in reminded:
        if budget := seats[faction].budget:
            budget.reminded = True
    if reminded:
        sitting.announce(Kind.REMINDER, None, 0, *reminded)
    for faction in sitting.due(Alarm.MORNING):
        del sitting.timers[faction, Alarm.MORNING]
        if faction in pending(sitting.public) and not sitting.computer_decides(faction):
            sitting.to_prompt |= {faction} - set(reminded)
        else:
            sitting.announce(Kind.MORNING, None, 0, faction)


async def _miss(sitting: Sitting, faction: Faction) -> None:
    seat = sitting.books.seats[faction]
    if seat.budget is None:
        return
    seat.budget.missed = True
    seat.misses += 1
    if seat.misses >= MISSES_TO_MIND:
        seat.budgets = {}  # whoever takes the seat starts afresh
        await mind(sitting, faction, Kind.MINDED)
    else:
        sitting.announce(Kind.MISSED, faction, 0, faction)
