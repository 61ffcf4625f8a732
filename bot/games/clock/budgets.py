"""The time that a seat has left for its turn and its battle, and what an undo costs of it.

A free undo is charged with the time that has run since the order, so that nobody gains time by taking one back. That
is measured in clock time, which counts while some seat's clock runs, or the undoer's own would: a pause or an outage
costs nothing.
At a change of pace the time that has been used stays used. But a faster pace, which needs every vote or a moderator,
cuts nobody below a quarter of it, or the whole of a live one; so a change there and back can gain that much.
The field names are a stored format.
"""

from pydantic import BaseModel

from bot.games.clock.pace import MINUTE, is_live
from bot.games.clock.schedule import Schedule
from rules.core.engine import Clock


class Budget(BaseModel):
    """The time for one turn or one battle. It keeps the quiet hours it began with, so moving them gains nothing."""

    left: int
    schedule: Schedule
    lent: int = 0  # the part of it that a new holder was given
    reminded: bool = False
    extended: bool = False  # a last-moment order has earned it one more minute
    missed: bool = False  # the computer decides the rest
    forced: bool = False  # by a moderator, so even during a pause
    credit: int = 0  # the part of it that the pace does not cover, and that a slower one will count as used
    spared: int = 0  # the part of that for which it waits for a vote on the pace
    stopped_pace: int | None = None  # the pace that it was for, while the game has no clock

    def grant_last_minute(self) -> None:
        """Give a minute, once, to a player who acts as the time runs out."""
        if self.left < MINUTE and not self.extended:
            self.left, self.extended = MINUTE, True

    def spare(self, seconds: int) -> None:
        """Put off a deadline that has come, until a vote on the pace is over."""
        self.left, self.credit, self.spared = seconds, self.credit + seconds, seconds

    def stop_sparing(self) -> None:
        """Cut a wait for a vote short, to the minute that it takes to read of that."""
        if self.spared:
            cut = max(0, self.left - MINUTE)
            self.left, self.credit, self.spared = self.left - cut, self.credit - cut, 0

    def change_pace(self, old: int | None, new: int | None, schedule: Schedule) -> None:
        """Follow a new pace, with the holder's hours as they are now. A clock that was off restarts with a quarter."""
        self.schedule, self.spared, was = schedule, 0, old or self.stopped_pace
        self.stopped_pace = None if new else was
        if new:
            least = 0 if old else new // 4
            self.left, self.credit = _at_new_pace(self.left, self.credit, was or new, new, least)
            self.lent, self.reminded = min(self.lent, self.left), self.left <= new // 4


def _at_new_pace(left: int, credit: int, old: int, new: int, least: int = 0) -> tuple[int, int]:
    """Return the time left and its credit: the new pace less the time used.

    But nobody is cut to less than a quarter of the new pace, or to less than the whole of a live one.
    """
    unused = left - credit + new - old
    left = max(unused, min(left, new if is_live(new) else new // 4), least)
    return left, left - unused


class ClockStop(BaseModel):
    """An order that stopped or replaced one of its seat's budgets."""

    step: int
    account: Clock
    due: int  # the clock time at which the budget would have run out
    extended: bool
    credit: int = 0


class SeatClock(BaseModel):
    """One seat's budgets."""

    budgets: dict[Clock, Budget] = {}
    running: Clock | None = None  # the budget that its deadline draws on
    stops: list[ClockStop] = []  # since its turn began

    @property
    def budget(self) -> Budget | None:
        """The budget that is running."""
        return self.budgets.get(self.running) if self.running else None

    def inherit_time(self, before: "SeatClock", schedule: Schedule, least: int = 0) -> None:
        """Take over the time that the last holder had left, with the new one's hours.

        Time is lent to make that up to `least`, and taken back at the next change, so that a swap gains none.
        """
        self.budgets = {}
        for name, budget in before.budgets.items():
            own = max(budget.left - budget.lent, min(budget.left, MINUTE))
            lent = max(0, least - own)
            self.budgets[name] = budget.model_copy(update={"schedule": schedule, "left": own + lent, "lent": lent})
        self.stops = before.stops

    def note_stop(self, step: int, clock: Clock, pace: int, clock_time: int) -> None:
        """Remember what was left of the budget that the seat's order has stopped or replaced."""
        budget = self.budgets.get(clock)
        due, extended = clock_time + (budget.left if budget else pace), budget is not None and budget.extended
        credit = budget.credit if budget else 0
        self.stops.append(ClockStop(step=step, account=clock, due=due, extended=extended, credit=credit))

    def change_pace(self, old: int | None, new: int | None, clock_time: int, schedule: Schedule) -> None:
        """Put the budgets on a new pace, and also the time that an undo would give back, unless that has run out."""
        for budget in self.budgets.values():
            budget.change_pace(old, new, schedule)
        if old is None or new is None:
            self.stops = []
            return
        for stop in self.stops:
            if stop.due > clock_time:
                left, stop.credit = _at_new_pace(stop.due - clock_time, stop.credit, old, new)
                stop.due = clock_time + left

    def has_time_to_undo(self, first: int, clock_time: int) -> bool:
        """Say whether the seat would still have time, had it not given its order at step `first`."""
        stop = self._stop_from(first)
        return stop is None or stop.due > clock_time

    def charge_undo(self, first: int, clock_time: int, schedule: Schedule) -> None:
        """Set the budget as if its clock had run on since step `first`. `schedule` serves if the seat has none."""
        if (stop := self._stop_from(first)) is None:
            return
        budget = self.budgets.setdefault(stop.account, Budget(left=0, schedule=schedule))
        budget.left, budget.extended = stop.due - clock_time, budget.extended or stop.extended
        budget.credit = stop.credit
        budget.grant_last_minute()
        self.stops = [earlier for earlier in self.stops if earlier.step < first]

    def _stop_from(self, first: int) -> ClockStop | None:
        return next((stop for stop in self.stops if stop.step >= first), None)
