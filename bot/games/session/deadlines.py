"""Stop and start a game's clocks, around each session and for a pause."""

from random import Random

from bot.games.clock.budgets import Budget
from bot.games.clock.holds import time_left
from bot.games.clock.pace import DAY
from bot.games.clock.schedule import Schedule
from bot.games.session.session import GameSession
from bot.store.log import Source
from bot.store.outbox import Kind
from bot.store.timers import Alarm, Timer
from rules.core.engine import Clock
from rules.core.factions import Faction

# Stop and start a game's clocks. All stop as a session opens; as it closes, those that owe a decision start.

PLAN_DELAY = (15, 120)
"""A plan answers after so many seconds, at random, as a person might: at once would give it away."""
_NEGOTIATION_RETRY = 10  # a person's order waits for the computer's answer itself, so its timer is only a safeguard
_KEPT = (Alarm.MORNING, Alarm.NEGOTIATE, Alarm.PACE_VOTE)  # all other timers are set anew by each session


def stop_clocks(session: GameSession) -> None:
    """Turn each deadline back into time left. The deadline's row is the truth, since downtime may have moved it."""
    spent = 0
    for faction, seat in session.data.seats.items():
        if (budget := seat.budget) and (deadline := session.timers.get((faction, Alarm.DEADLINE))):
            left = time_left(deadline, session.now)
            budget.left, spent = left, max(spent, budget.left - left)
    for (_, alarm), timer in session.timers.items():
        if alarm is Alarm.UNDO and (last := _last_stop(session)):
            spent = max(spent, last[1] - time_left(timer, session.now))
    session.data.clock_time += spent


def start_clocks(session: GameSession) -> set[Faction]:
    """Give each new decision its id and set every timer. Returns the seats whose decision is new."""
    data, owed, before = session.data, session.status.clocks, session.timers
    session.timers = {key: timer for key, timer in before.items() if key[1] in _KEPT}
    fresh = {faction for faction in owed if not data.seats[faction].decision}
    for faction, seat in data.seats.items():
        seat.decision = data.new_id() if faction in fresh else seat.decision if faction in owed else 0
        seat.running = None
        if faction in owed and not data.asleep:
            _start_clock(session, faction, owed[faction], fresh=faction in fresh)
        if session.has_plan(faction):
            running = None if faction in fresh else before.get((faction, Alarm.PLAN))
            session.timers[faction, Alarm.PLAN] = running or _plan_timer(session, faction)
    _time_the_undo(session)
    first_seat = session.status.seats[0]
    if data.paused_until is not None and owed and not data.asleep:
        session.timers[first_seat, Alarm.RESUME] = Timer(data.paused_until)
    if session.steps and session.half.invites_negotiation(session):
        delay = _NEGOTIATION_RETRY if session.steps[0].source is Source.PLAYER else 0
        session.timers[first_seat, Alarm.NEGOTIATE] = Timer(session.now + delay)
    return fresh


def _last_stop(session: GameSession) -> tuple[Faction, int] | None:
    """Find the seat that last stopped its clock by an order, and the time that an undo would give back to it."""
    stops = [(stop.step, faction, stop.due) for faction, seat in session.data.seats.items() for stop in seat.stops]
    return (max(stops)[1], max(stops)[2] - session.data.clock_time) if stops else None


def _time_the_undo(session: GameSession) -> None:
    """Let the time for a free undo run by its owner's hours, if the clock of the seat that is awaited can stand."""
    last, seats = _last_stop(session), session.data.seats
    if last is None or last[1] <= 0 or seats[last[0]].running:
        return
    for faction, seat in seats.items():
        if seat.budget and (seat.budget.schedule.quiet_hours or seat.away_until > session.now):
            own = session.schedule_of(last[0])
            session.timers[faction, Alarm.UNDO] = Timer(own.after(session.now, last[1]), own.model_dump_json())
            return


def _plan_timer(session: GameSession, faction: Faction) -> Timer:
    """Time a plan's order. Like a person it hurries when time is short, and by default keeps the seat's hours."""
    seat = session.data.seats[faction]
    delay, budget = Random(session.new_seed()).randint(*PLAN_DELAY), seat.budget
    if budget and budget.left < 4 * PLAN_DELAY[1]:
        delay = 1 + delay * budget.left // (4 * PLAN_DELAY[1])
    schedule = session.schedule_of(faction) if session.half.plan_keeps_hours(seat) else Schedule()
    return Timer(schedule.after(session.now, delay), schedule.model_dump_json())


def _start_clock(session: GameSession, faction: Faction, clock: Clock, *, fresh: bool) -> None:
    seat, pace = session.data.seats[faction], session.data.pace
    forced = session.computer_decides(faction) and any(budget.forced for budget in seat.budgets.values())
    if session.data.paused and not forced:
        return
    if session.computer_decides(faction):
        if not session.has_plan(faction):
            session.timers[faction, Alarm.COMPUTER] = Timer(session.now)
    elif pace is not None:
        budget = seat.budgets.setdefault(clock, Budget(left=pace, schedule=session.schedule_of(faction)))
        budget.reminded |= fresh and budget.left <= pace // 4  # the prompt is reminder enough
        budget.schedule = budget.schedule.model_copy(update={"away_until": seat.away_until})
        seat.running = clock
        _set_deadline(session, faction, budget, warning=pace // 4)


def _set_deadline(session: GameSession, faction: Faction, budget: Budget, warning: int) -> None:
    schedule, stored = budget.schedule, budget.schedule.model_dump_json()
    session.timers[faction, Alarm.DEADLINE] = Timer(schedule.after(session.now, budget.left), stored)
    if not budget.reminded:
        reminder = schedule.wakes(schedule.after(session.now, max(0, budget.left - warning)))
        session.timers[faction, Alarm.REMINDER] = Timer(reminder, stored)


# Pause and resume a game. A pause stops every clock and the computer.

LONGEST_PAUSE = 14 * DAY
"""So that a game is not lost for good when those who paused it never come back."""


def votes_needed(session: GameSession) -> int:
    """Count the votes that are still missing. More than half of the people pause a game, and half resume it.

    A dispute is ended by the vote of its opener, or of all the others if they are two or more.
    """
    data, people = session.data, session.people()
    voted = set(data.pause_votes).intersection(people)
    if data.paused_by in people:
        return 0 if data.paused_by in voted else max(2, len(people) - 1) - len(voted)
    enough = (len(people) + 1) // 2 if data.paused else len(people) // 2 + 1
    return max(1, enough) - len(voted)


def settle_pause(session: GameSession) -> None:
    """Pause or resume by the votes as they now stand: a seat that has left, or is minded, no longer counts."""
    data = session.data
    run_out = data.paused_until is not None and data.paused_until <= session.now
    if not session.status.over and (run_out or votes_needed(session) <= 0):
        set_paused(session, paused=not data.paused)
        session.announce(Kind.PAUSED if data.paused else Kind.RESUMED, None, data.paused_until or 0)


def set_paused(session: GameSession, *, paused: bool) -> None:
    data = session.data
    data.paused_until, data.pause_votes, data.paused_by = session.now + LONGEST_PAUSE if paused else None, [], None
    session.to_prompt |= set() if paused else set(session.status.clocks)


def sleep_if_deserted(session: GameSession) -> None:
    """Put a game that no person is playing to sleep, or wake it."""
    deserted = not session.status.over and not session.people()
    if deserted and not session.data.asleep:
        session.announce(Kind.ASLEEP)
    session.data.asleep = deserted
