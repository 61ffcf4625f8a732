"""What the referee keeps about a running game beside its war. The field names are a stored format."""

from typing import Literal

from pydantic import BaseModel

from bot.games import seeds
from bot.games.clock.pace import DAY, MINUTE
from bot.games.clock.schedule import Schedule
from bot.games.war.plans import IN_BATTLE, Plan
from bot.store.games import Game
from rules import Decision, Faction

AWAY_DAYS = 7
_MOST_NOTICES = 60

Account = Literal["turn", "battle"]


def account_of(decision: Decision) -> Account:
    return "battle" if decision in IN_BATTLE else "turn"


class Budget(BaseModel):
    """The time for one turn or one battle. It keeps the quiet hours it began with, so moving them gains nothing."""

    left: int
    schedule: Schedule
    reminded: bool = False
    extended: bool = False  # a last-moment order has earned it one more minute
    missed: bool = False  # the computer decides the rest
    forced: bool = False  # by a moderator, so even during a pause

    def grant_last_minute(self) -> None:
        """Give a minute, once, to a player who acts as the time runs out."""
        if self.left < MINUTE and not self.extended:
            self.left, self.extended = MINUTE, True


class ClockStop(BaseModel):
    """An order that stopped or replaced one of its seat's budgets. Taking it back costs the time since."""

    step: int
    account: Account
    due: int  # the `SessionState.clock_time` at which the budget would have run out
    extended: bool


class Seat(BaseModel):
    """One seat. Its plans, its queued order and its notices are for its holder alone."""

    decision: int = 0  # the id of its pending decision, or 0
    budgets: dict[Account, Budget] = {}
    running: Account | None = None  # the budget that its deadline draws on
    stops: list[ClockStop] = []  # since its turn began
    misses: int = 0
    minded: bool = False
    level: str = "easy"  # how the computer plays it
    computer: bool = False  # the computer has had it from the start
    away_days: int = AWAY_DAYS
    away_until: int = 0
    plan: Plan | None = None  # for the latest battle only
    ending: bool = False  # its plan has fought the battle, and is still to end the turn
    defence: Plan | None = None
    queued: str | None = None
    notices: list[str] = []
    disputed: int | None = None  # the step at which it last opened a dispute

    @property
    def budget(self) -> Budget | None:
        """The one that is running."""
        return self.budgets.get(self.running) if self.running else None

    def inherit_time(self, before: "Seat", schedule: Schedule) -> None:
        """Take over the time that the last holder had left, with the new one's hours, so that a swap gains none."""
        self.budgets = {
            name: budget.model_copy(update={"schedule": schedule}) for name, budget in before.budgets.items()
        }
        self.stops = before.stops

    def away_days_left(self, now: int) -> int:
        """With the whole days that are still to come of an absence."""
        return self.away_days + max(0, self.away_until - now) // DAY

    def notify(self, notice: str) -> None:
        self.notices = [*self.notices, notice][-_MOST_NOTICES:]


class UndoRequest(BaseModel):
    """A request to go back to before step `first`. It lapses with the next order."""

    id: int
    faction: Faction
    first: int
    agreed: list[Faction] = []


class SessionState(BaseModel):
    """Unlike the war, these are not rewound by an undo."""

    pace: int | None = None
    clock_time: int = 0  # the seconds for which some seat's clock has run
    solo: bool = False  # one person against the computer: any undo is free, and no rating is kept
    seats: dict[Faction, Seat] = {}
    last_id: int = 0
    step_id: int | None = None  # names the latest step on buttons; where none is stored, its number does
    undo_ids: dict[Faction, int] = {}  # names each seat's last order on its Undo button
    mapped_step: int | None = None  # the latest step whose map the channel was sent, if that is known
    paused_until: int | None = None
    pause_votes: list[Faction] = []  # to pause, or while paused, to resume
    paused_by: Literal["moderator", "host"] | Faction | None = None  # a faction, by a dispute; None, by votes
    complaints: list[int] = []  # those of the open dispute, by their numbers in the audit log
    asleep: bool = False
    undo: UndoRequest | None = None

    @property
    def paused(self) -> bool:
        return self.paused_until is not None

    def is_minded(self, faction: Faction, game: Game) -> bool:
        """The computer minds the seat, or nobody holds it."""
        return self.seats[faction].minded or faction not in game.seats

    def new_id(self) -> int:
        self.last_id = seeds.new_id()
        return self.last_id

    def id_of_step(self, latest: int) -> int:
        """The id that buttons carry for the latest step, given its number."""
        return self.step_id or latest
