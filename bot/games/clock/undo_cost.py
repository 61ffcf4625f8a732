"""Charge a free undo with the time that has run since the order, so that nobody gains time by taking one back.

The measure is `SessionState.clock_time`, which counts only while some clock runs. A pause or an outage costs nothing.
"""

from bot.games.books import Account, Budget, ClockStop, SessionState
from bot.games.clock.schedule import Schedule
from rules import Faction


def note_stop(books: SessionState, faction: Faction, step: int, account: Account, budget: Budget | None) -> None:
    """Remember what was left of the budget that the seat's order has stopped or replaced."""
    if books.pace is not None:
        due = books.clock_time + (budget.left if budget else books.pace)
        stop = ClockStop(step=step, account=account, due=due, extended=budget is not None and budget.extended)
        books.seats[faction].stops.append(stop)


def has_time_to_undo(books: SessionState, faction: Faction, first: int) -> bool:
    """Whether the seat would still have time, had it not given its order at step `first`."""
    stop = _stop_from(books, faction, first)
    return stop is None or stop.due > books.clock_time


def charge_undo(books: SessionState, faction: Faction, first: int, schedule: Schedule) -> None:
    """Set the seat's budget as if its clock had run on since step `first`. `schedule` serves if it has none."""
    if (stop := _stop_from(books, faction, first)) is None:
        return
    seat = books.seats[faction]
    budget = seat.budgets.setdefault(stop.account, Budget(left=0, schedule=schedule))
    budget.left, budget.extended = stop.due - books.clock_time, budget.extended or stop.extended
    budget.grant_last_minute()
    seat.stops = [earlier for earlier in seat.stops if earlier.step < first]


def _stop_from(books: SessionState, faction: Faction, first: int) -> ClockStop | None:
    return next((stop for stop in books.seats[faction].stops if stop.step >= first), None)
