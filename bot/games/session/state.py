"""What the bot keeps about a running game beside its position. The field names are a stored format."""

from typing import Any, Literal

from pydantic import BaseModel, Field, model_validator

from bot.games import seeds
from bot.games.clock.budgets import SeatClock
from bot.games.clock.pace import DAY, MINUTE
from bot.games.clock.pace_votes import PaceVoting
from bot.games.session.planned_turns import PlannedTurn
from bot.store import games
from bot.store.database import Connection
from bot.store.faults import read_record
from bot.store.games import Game, GameKind
from rules.core.factions import Faction

AWAY_DAYS = 7
MISSES_TO_MIND = 2
_MOST_NOTICES = 60
_PLANNING_LASTS = 10 * MINUTE


class Seat(SeatClock):
    """One seat. Its plans and its notices are for its holder alone."""

    decision: int = 0  # the id of its pending decision, or 0
    misses: int = 0
    minded: bool = False
    level: str = "easy"  # how the computer plays it
    computer: bool = False  # the computer has had it from the start
    away_days: int = AWAY_DAYS
    away_until: int = 0
    kept_away_days: int | None = None  # what an earlier holder had left when a newcomer took over
    plans: dict[str, dict[str, Any]] = Field(default={})  # by the name of an engine, whose `Half` alone reads them
    turns: list[PlannedTurn] = Field(default=[])  # planned ahead, the next first
    plans_id: int = 0  # changes with them
    planned_at: int = 0  # when its holder last changed them, unless they have given an order since
    notices: list[str] = Field(default=[])
    seen: int = -1  # the step up to which its holder has been told the news
    held_since: int = -1  # the last step before its holder changed
    disputed: int | None = None  # the step at which it last opened a dispute

    @model_validator(mode="before")
    @classmethod
    def _read_queued_order(cls, stored: object) -> object:
        """Read the one order that release 0.1.0 let a seat queue as a planned turn."""
        if isinstance(stored, dict) and (order := stored.get("queued")):
            script = {"orders": [order], "finished": True}
            return {**stored, "turns": [{"engine": "war", "round": 0, "main": script, "until_attacked": True}]}
        return stored

    def away_days_left(self, now: int) -> int:
        """Count the unspent away days, with the whole days that are still to come of an absence."""
        return self.away_days + max(0, self.away_until - now) // DAY

    def notify(self, notice: str) -> None:
        self.notices = [*self.notices, notice][-_MOST_NOTICES:]

    def is_planning(self, now: int) -> bool:
        """Say whether its holder is so fresh from planning that a typed order is probably meant for a plan."""
        return now < self.planned_at + _PLANNING_LASTS


class UndoRequest(BaseModel):
    """A request to go back to before step `first`. It lapses with the next order."""

    id: int
    faction: Faction
    first: int
    agreed: list[Faction] = []


class SessionState(BaseModel):
    """A game's seats, pause and open requests. Unlike the position, these are not rewound by an undo."""

    kind: GameKind = GameKind.WAR
    pace: int | None = None
    pace_voting: PaceVoting = PaceVoting()
    clock_time: int = 0  # the seconds for which some seat's clock has run
    solo: bool = False  # one person against the computer: any undo is free, and no rating is kept
    bid_once: bool = False  # every battle is fought by plans
    seats: dict[Faction, Seat] = {}
    last_id: int = 0
    step_id: int | None = None  # names the latest step on buttons; where none is stored, its number does
    undo_ids: dict[Faction, int] = {}  # names each seat's last order on its Undo button
    known_step: int | None = None  # the latest step that the other players can know of, if that is recorded
    paused_until: int | None = None
    pause_votes: list[Faction] = []  # to pause, or while paused, to resume
    paused_by: Literal["moderator", "host"] | Faction | None = None  # a faction, by a dispute; None, by votes
    complaints: list[int] = []  # those of the open dispute, by their numbers in the audit log
    asleep: bool = False
    undo: UndoRequest | None = None
    talks: dict[str, int] = {}  # what the computer remembers of offers and votes, which its `Half` alone reads

    @classmethod
    async def read(cls, db: Connection, game_id: int) -> "SessionState":
        return cls.decode(await games.session_json(db, game_id))

    @classmethod
    def decode(cls, stored: str) -> "SessionState":
        return read_record(cls.model_validate_json, stored, "The state of a game's seats")

    @property
    def paused(self) -> bool:
        return self.paused_until is not None

    def is_minded(self, faction: Faction, game: Game) -> bool:
        """Say whether the computer minds the seat, or nobody holds it."""
        return self.seats[faction].minded or faction not in game.seats

    def new_id(self) -> int:
        self.last_id = seeds.new_id()
        return self.last_id

    def id_of_step(self, latest: int) -> int:
        """Return the id that buttons carry for the latest step, given its number."""
        return self.step_id or latest
