"""The seats' clocks. All stop as a sitting opens; as it closes, those of the seats that owe a decision start."""

from random import Random

from bot.games.automatic import has_plan
from bot.games.books import Account, Budget, Seat, account_of
from bot.games.clock.holds import time_left
from bot.games.clock.schedule import Schedule
from bot.games.sitting import Sitting
from bot.store.profiles import Profile
from bot.store.timers import Alarm, Timer
from rules import Faction, pending

PLAN_DELAY = (15, 120)
"""A plan answers after so many seconds, at random, as a person might: at once would give it away."""


def schedule_of(sitting: Sitting, faction: Faction) -> Schedule:
    """The holder's quiet hours as they are set now, and the seat's away days."""
    holder = sitting.game.seats.get(faction)
    profile = sitting.profiles[holder.id] if holder else Profile()
    away_until = sitting.books.seats[faction].away_until
    return Schedule(
        zone=profile.zone, quiet_from=profile.quiet_from, quiet_hours=profile.quiet_hours, away_until=away_until
    )


def stop_clocks(sitting: Sitting) -> None:
    """Turn each deadline back into time left. The deadline's row is the truth, since downtime may have moved it."""
    spent = 0
    for faction, seat in sitting.books.seats.items():
        if (budget := seat.budget) and (deadline := sitting.timers.get((faction, Alarm.DEADLINE))):
            left = time_left(deadline, sitting.now)
            budget.left, spent = left, max(spent, budget.left - left)
    sitting.books.clock_time += spent


def start_clocks(sitting: Sitting) -> set[Faction]:
    """Give each new decision its id and set every timer. Returns the seats whose decision is new."""
    owed, before = pending(sitting.public), sitting.timers
    sitting.timers = {key: timer for key, timer in before.items() if key[1] is Alarm.MORNING}
    fresh = {faction for faction in owed if not sitting.books.seats[faction].decision}
    for faction, seat in sitting.books.seats.items():
        seat.decision = sitting.books.new_id() if faction in fresh else seat.decision if faction in owed else 0
        seat.running = None
        if faction in owed and not sitting.books.asleep:
            _wind_up(sitting, faction, account_of(owed[faction]), fresh=faction in fresh)
        if has_plan(sitting, faction):
            running = None if faction in fresh else before.get((faction, Alarm.PLAN))
            sitting.timers[faction, Alarm.PLAN] = running or _plan_timer(sitting, faction, seat)
    if sitting.books.paused_until is not None and owed and not sitting.books.asleep:
        sitting.timers[sitting.public.turn_order[0], Alarm.RESUME] = Timer(sitting.books.paused_until)
    return fresh


def _plan_timer(sitting: Sitting, faction: Faction, seat: Seat) -> Timer:
    """Like a person, a plan keeps the seat's quiet hours and away days, and hurries when time is short."""
    delay = Random(sitting.new_seed()).randint(*PLAN_DELAY)
    if seat.budget and (left := seat.budget.left) < 4 * PLAN_DELAY[1]:
        delay = 1 + delay * left // (4 * PLAN_DELAY[1])
    schedule = schedule_of(sitting, faction)
    return Timer(schedule.after(sitting.now, delay), schedule.model_dump_json())


def _wind_up(sitting: Sitting, faction: Faction, account: Account, *, fresh: bool) -> None:
    seat, pace = sitting.books.seats[faction], sitting.books.pace
    forced = sitting.computer_decides(faction) and any(budget.forced for budget in seat.budgets.values())
    if sitting.books.paused and not forced:
        return
    if sitting.computer_decides(faction):
        if not has_plan(sitting, faction):
            sitting.timers[faction, Alarm.COMPUTER] = Timer(sitting.now)
    elif pace is not None:
        budget = seat.budgets.setdefault(account, Budget(left=pace, schedule=schedule_of(sitting, faction)))
        budget.reminded |= fresh and budget.left <= pace // 4  # the prompt is reminder enough
        seat.running = account
        _set_deadline(sitting, faction, seat, budget, warning=pace // 4)


def _set_deadline(sitting: Sitting, faction: Faction, seat: Seat, budget: Budget, warning: int) -> None:
    budget.schedule = schedule = budget.schedule.model_copy(update={"away_until": seat.away_until})
    stored = schedule.model_dump_json()
    sitting.timers[faction, Alarm.DEADLINE] = Timer(schedule.after(sitting.now, budget.left), stored)
    if not budget.reminded:
        reminder = schedule.wakes(schedule.after(sitting.now, max(0, budget.left - warning)))
        sitting.timers[faction, Alarm.REMINDER] = Timer(reminder, stored)
