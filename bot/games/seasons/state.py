"""What is stored of a season: its terms, its tables and who is in it. The field names are a stored format.

A person is a number here. Their id and name stand apart, in `Season.people`, so that they can be erased.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from bot.games.clock.pace import DAY, DEFAULT_PACE
from bot.games.errors import GameError
from bot.games.seasons.schedule import MOST_ROUNDS
from bot.store.faults import read_record
from bot.store.games import GameKind, Person, Place
from bot.store.seasons import StoredSeason
from rules.core.factions import Faction
from rules.core.house_rules import LEAGUE_FROM, PRESETS

MOST_PLAYERS, MOST_WAITING = 32, 32
ABSENCE_ALLOWED = 3 * DAY
"""For how long the computer may mind a player's seat before they count as having dropped out."""
FINAL = 0
"""The round of the final."""


class Terms(BaseModel):
    """The organiser's choices."""

    model_config = ConfigDict(frozen=True)

    kind: GameKind = GameKind.WAR
    preset: str | None = None  # None is the one that is recommended for the table size
    pace: int | None = DEFAULT_PACE
    bid_once: bool = False
    table_size: int = Field(default=3, ge=2, le=len(Faction))
    rounds: int = Field(default=3, ge=1, le=MOST_ROUNDS)
    most_players: int = Field(default=MOST_PLAYERS, ge=2, le=MOST_PLAYERS)

    @property
    def recommended_preset(self) -> str:
        return "league" if self.table_size >= LEAGUE_FROM else "classic"

    @property
    def preset_in_use(self) -> str:
        return self.preset or self.recommended_preset

    def but(self, changes: Mapping[str, object]) -> Self:
        """Change some choices, or raise `GameError`."""
        try:
            terms = self.model_validate(self.model_dump() | dict(changes))
        except ValueError:
            raise GameError(
                f"A season has 1 to {MOST_ROUNDS} rounds, tables of 2 to {len(Faction)}, "
                f"and 2 to {MOST_PLAYERS} players."
            ) from None
        if terms.preset_in_use not in PRESETS:
            raise GameError("Choose a preset from the list.")
        if changes.get("preset") and terms.kind is GameKind.STANDARD:
            raise GameError("House rules are for the war, and this season is Scythe alone.")
        return terms


class Stage(StrEnum):
    """How far a season has come."""

    SIGN_UP = "sign_up"
    ROUNDS = "rounds"
    FINAL = "final"
    OVER = "over"
    CANCELLED = "cancelled"


class Phase(StrEnum):
    """What has become of a table's game."""

    UNOPENED = "unopened"
    RUNNING = "running"
    DESERTED = "deserted"  # it runs, but all who are still in it have left the season
    FINISHED = "finished"
    ABORTED = "aborted"


class Obstacle(StrEnum):
    """Why a table's game could not be opened yet."""

    NO_ROOM = "no_room"  # the server's cap on games
    NO_THREAD = "no_thread"


class TableSeat(BaseModel):
    """A faction at a table. Its points go to `player`, who follows the holder of `place` until the game is decided."""

    place: int
    faction: Faction
    player: int | None = None  # None is the computer
    absent: int | None = None  # the seconds for which the computer has minded it for them, while the bot was up


def _new_nonce() -> str:
    return secrets.token_hex(10)


class Table(BaseModel):
    """One game of a season. A rank counts the factions that did better."""

    round: int
    number: int
    seats: list[TableSeat]  # in turn order
    phase: Phase = Phase.UNOPENED
    nonce: str = Field(default_factory=_new_nonce)  # of its post
    message_id: int | None = None  # its post, and so its thread too
    obstacle: Obstacle | None = None
    game_id: int | None = None
    channel_id: int | None = None
    step: int | None = None  # the game's last, when it was seen to be over
    played: dict[Faction, int] | None = None  # the ranks with which the game ended
    ruled: dict[Faction, int] | None = None  # a moderator's, which count in their place
    waived: bool = False  # it was aborted, and a moderator has had the season go on without it

    @property
    def key(self) -> str:
        """The name that is typed for it, such as "2.1"."""
        return "final" if self.round == FINAL else f"{self.round}.{self.number}"

    @property
    def label(self) -> str:
        return table_label(self.key)

    @property
    def ranks(self) -> dict[Faction, int] | None:
        return self.ruled or self.played

    @property
    def players(self) -> list[int]:
        return [seat.player for seat in self.seats if seat.player is not None]

    @property
    def is_awaited(self) -> bool:
        """Whether the season waits for its result."""
        return bool(self.players) and not (self.ranks or self.waived or self.phase is Phase.DESERTED)

    def discard_post(self) -> None:
        """Have the table announced anew, since no thread can be made from its post."""
        self.nonce, self.message_id = _new_nonce(), None


def table_label(key: str) -> str:
    return "Final" if key == "final" else "Round {}, table {}".format(*key.split("."))


class SeasonState(BaseModel):
    """A season, but for its channel, its title and its people's names."""

    terms: Terms
    seed: int
    organiser: int = 0
    stage: Stage = Stage.SIGN_UP
    round: int = 0  # the last that has begun
    places: list[int | None] = []  # who holds each place of the schedule; during sign-up, all who want one, in order
    waiting: list[int] = []  # the substitutes, the next first
    barred: list[int] = []  # a moderator has removed them
    finalists: list[int | None] = []  # who holds each place of the final
    tables: list[Table] = []
    adjustments: dict[int, int] = {}  # the points that moderators have given or taken
    champion: int | None = None
    counted_at: int = 0  # when absences were last added to
    sign_up_message: int | None = None
    last_message: int | None = None  # the newest post that is known to have arrived
    shut_out: bool = False  # its channel refuses posts

    @property
    def is_open(self) -> bool:
        return self.stage not in (Stage.OVER, Stage.CANCELLED)

    @property
    def is_under_way(self) -> bool:
        return self.stage in (Stage.ROUNDS, Stage.FINAL)

    @property
    def players(self) -> list[int]:
        """Those who hold a place."""
        return [one for one in self.places[: self.terms.most_players] if one is not None]

    @property
    def substitutes(self) -> list[int]:
        """The waiting list, which those for whom the sign-up had no room lead."""
        return [one for one in self.places[self.terms.most_players :] if one is not None] + self.waiting

    @property
    def final(self) -> Table | None:
        return next((table for table in self.tables if table.round == FINAL), None)

    @property
    def begun(self) -> list[Table]:
        """The tables of the rounds that have begun, and the final."""
        return [table for table in self.tables if table.round <= self.round]

    @property
    def current(self) -> list[Table]:
        """The tables of the latest round, or the final."""
        return [self.final] if self.final else [table for table in self.tables if table.round == self.round]

    @property
    def unopened(self) -> list[Table]:
        """The tables whose game is due to be opened."""
        return [one for one in self.begun if self.is_under_way and one.phase is Phase.UNOPENED and one.is_awaited]


@dataclass
class Season:
    """A season, with those of its people who have not been erased."""

    id: int
    place: Place
    title: str
    state: SeasonState
    people: dict[int, Person]

    @classmethod
    def decode(cls, stored: StoredSeason) -> Self:
        state = read_record(SeasonState.model_validate_json, stored.state, f"Season {stored.id}")
        return cls(stored.id, stored.place, stored.title, state, dict(stored.people))

    def number_of(self, user_id: int) -> int | None:
        return next((number for number, person in self.people.items() if person.id == user_id), None)
