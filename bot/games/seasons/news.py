"""What a season announces. All of it is public, and its field names are a stored format."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from bot.games.seasons.standings import Finish
from bot.games.seasons.state import Obstacle
from bot.store.faults import read_record
from rules.core.factions import Faction


class Topic(StrEnum):
    """What a piece of news tells."""

    SIGN_UP = "sign_up"  # who has joined; edited as that changes
    ROUND = "round"  # one begins
    FINAL = "final"
    TABLE = "table"  # its players; its thread is made from this post, which is owed by the table and never queued
    HELD_UP = "held_up"  # a table cannot be opened yet
    RESULT = "result"
    CORRECTED = "corrected"  # a finished game has another result now
    REOPENED = "reopened"  # a finished game was rewound
    ABORTED = "aborted"
    DESERTED = "deserted"
    ABSENT = "absent"  # the computer minds a player's seat
    LEFT = "left"
    DROPPED = "dropped"  # for being absent
    SUBSTITUTE = "substitute"  # somebody takes a place
    CHAMPION = "champion"
    UNCROWNED = "uncrowned"  # the final is open again
    CALLED_OFF = "called_off"  # by the organiser, during sign-up

    RULED = "ruled"  # from here on, a moderator's overrides
    ADJUSTED = "adjusted"
    SEATED = "seated"
    REMOVED = "removed"
    REPLAYED = "replayed"
    ADVANCED = "advanced"
    MOVED = "moved"
    CANCELLED = "cancelled"


class Signature(BaseModel):
    """Who made an override, why and when, and its number in the season's audit log."""

    model_config = ConfigDict(frozen=True)

    number: int
    moderator: int
    plays: bool  # they hold a place in the season
    reason: str
    at: int


class News(BaseModel):
    """One post. The fields below `topic` are set by the topics that need them."""

    model_config = ConfigDict(frozen=True)

    topic: Topic
    table: str = ""  # its key
    tables: tuple[str, ...] = ()
    player: int | None = None
    other: int | None = None  # whom the player replaces
    players: tuple[int, ...] = ()
    faction: Faction | None = None
    finishes: tuple[Finish, ...] = ()
    earlier: tuple[Finish, ...] = ()  # the result that counted before an override
    amount: int = 0  # a round, points, or a channel
    obstacle: Obstacle | None = None
    signature: Signature | None = None

    def encode(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def read_news(stored: str) -> News:
    return read_record(News.model_validate_json, stored, "A season's news")
