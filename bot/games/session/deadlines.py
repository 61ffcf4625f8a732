"""The seats' clocks. All stop as a sitting opens; as it closes, those of the seats that owe a decision start."""

from random import Random

from bot.games.clock.holds import time_left
from bot.games.clock.schedule import Schedule
from bot.games.session.automatic import has_plan
from bot.games.session.session import GameSession
from bot.games.session.state import Account, Budget, Seat, account_of
from bot.store.profiles import Profile
from bot.store.timers import Alarm, Timer
from rules import Faction, pending

PLAN_DELAY = (15, 120)
"""A plan answers after so many seconds, at random, as a person might: at once would give it away."""


def schedule_of(session: GameSession, faction: Faction) -> Schedule:
    """The holder's quiet hours as they are set now, and the seat's away days."""
    holder = session.game.seats.get(faction)
    profile = session.profiles[holder.id] if holder else Profile()
    away_until = session.books.seats[faction].away_until
    return Schedule(
        zone=profile.zone, quiet_from=profile.quiet_from, quiet_hours=profile.quiet_hours, away_until=away_until
    )


def stop_clocks(session: GameSession) -> None:
    """Turn each deadline back into time left. The deadline's row is the truth, since downtime may have moved it."""
    spent = 0
    for faction, seat in session.books.seats.items():
        if (budget := seat.budget) and (deadline := session.timers.get((faction, Alarm.DEADLINE))):
            left = time_left(deadline, session.now)
            budget.left, spent = left, max(spent, budget.left - left)
    session.books.clock_time += spent


def start_clocks(session: GameSession) -> set[Faction]:
    """Give each new decision its id and set every timer. Returns the seats whose decision is new."""
    owed, before = pending(session.public), session.timers
    session.timers = {key: timer for key, timer in before.items() if key[1] is Alarm.MORNING}
    fresh = {faction for faction in owed if not session.books.seats[faction].decision}
    for faction, seat in session.books.seats.items():
        seat.decision = session.books.new_id() if faction in fresh else seat.decision if faction in owed else 0
        seat.running = None
        if faction in owed and not session.books.asleep:
            _wind_up(session, faction, account_of(owed[faction]), fresh=faction in fresh)
        if has_plan(session, faction):
            running = None if faction in fresh else before.get((faction, Alarm.PLAN))
            session.timers[faction, Alarm.PLAN] = running or _plan_timer(session, faction, seat)
    if session.books.paused_until is not None and owed and not session.books.asleep:
        session.timers[session.public.turn_order[0], Alarm.RESUME] = Timer(session.books.paused_until)
    return fresh


def _plan_timer(session: GameSession, faction: Faction, seat: Seat) -> Timer:
    """Like a person, a plan keeps the seat's quiet hours and away days, and hurries when time is short."""
    delay = Random(session.new_seed()).randint(*PLAN_DELAY)
    if seat.budget and (left := seat.budget.left) < 4 * PLAN_DELAY[1]:
        delay = 1 + delay * left // (4 * PLAN_DELAY[1])
    schedule = schedule_of(session, faction)
    return Timer(schedule.after(session.now, delay), schedule.model_dump_json())


def _wind_up(session: GameSession, faction: Faction, account: Account, *, fresh: bool) -> None:
    seat, pace = session.books.seats[faction], session.books.pace
    forced = session.computer_decides(faction) and any(budget.forced for budget in seat.budgets.values())
    if session.books.paused and not forced:
        return
    if session.computer_decides(faction):
        if not has_plan(session, faction):
            session.timers[faction, Alarm.COMPUTER] = Timer(session.now)
    elif pace is not None:
        budget = seat.budgets.setdefault(account, Budget(left=pace, schedule=schedule_of(session, faction)))
        budget.reminded |= fresh and budget.left <= pace // 4  # the prompt is reminder enough
        seat.running = account
        _set_deadline(session, faction, seat, budget, warning=pace // 4)


def _set_deadline(session: GameSession, faction: Faction, seat: Seat, budget: Budget, warning: int) -> None:
    budget.schedule = schedule = budget.schedule.model_copy(update={"away_until": seat.away_until})
    stored = schedule.model_dump_json()
    session.timers[faction, Alarm.DEADLINE] = Timer(schedule.after(session.now, budget.left), stored)
    if not budget.reminded:
        reminder = schedule.wakes(schedule.after(session.now, max(0, budget.left - warning)))
        session.timers[faction, Alarm.REMINDER] = Timer(reminder, stored)
