"""The time that a seat has left for its turn and its battle, and what an undo costs of it.

A free undo is charged with the time that has run since the order, so that nobody gains time by taking one back. That
is measured in clock time, which counts while some seat's clock runs, or the undoer's own would: a pause or an outage
costs nothing.
The field names are a stored format.
"""

from pydantic import BaseModel

from bot.games.clock.pace import MINUTE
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

    def grant_last_minute(self) -> None:
        """Give a minute, once, to a player who acts as the time runs out."""
        if self.left < MINUTE and not self.extended:
            self.left, self.extended = MINUTE, True


class ClockStop(BaseModel):
    """An order that stopped or replaced one of its seat's budgets."""

    step: int
    account: Clock
    due: int  # the clock time at which the budget would have run out
    extended: bool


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
        self.stops.append(ClockStop(step=step, account=clock, due=due, extended=extended))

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
        budget.grant_last_minute()
        self.stops = [earlier for earlier in self.stops if earlier.step < first]

    def _stop_from(self, first: int) -> ClockStop | None:
        return next((stop for stop in self.stops if stop.step >= first), None)
