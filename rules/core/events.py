"""The base types of what happened, and the events that both halves have.

The class and field names are the stored format: see `rules.core.saving` before changing one.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from rules.core.factions import Faction

S_co = TypeVar("S_co", covariant=True)


@dataclass(frozen=True)
class Event:
    """Something that the whole table may know."""

    reveals: ClassVar[bool] = False  # somebody learned what was hidden
    final: ClassVar[bool] = False  # it reveals nothing, but a player may not take it back alone


@dataclass(frozen=True)
class PrivateEvent:
    """Something that only one seat may know."""

    faction: Faction


@dataclass(frozen=True)
class Whisper(PrivateEvent):
    """The values of the combat cards that came into a hand or were taken from it."""

    gained: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()


@dataclass(frozen=True)
class Outcome(Generic[S_co]):
    """The next state, what everybody may be told, and what single seats may be told."""

    state: S_co
    events: tuple[Event, ...]
    whispers: tuple[PrivateEvent, ...] = field(default=(), repr=False)

    @property
    def turn_began(self) -> "TurnBegan | None":
        """The turn that is under way, if it began in this very step."""
        return next((event for event in reversed(self.events) if isinstance(event, TurnBegan)), None)

    def whispers_to(self, faction: Faction) -> tuple[PrivateEvent, ...]:
        return tuple(whisper for whisper in self.whispers if whisper.faction is faction)


@dataclass(frozen=True)
class TurnBegan(Event):
    """A faction's turn began."""

    faction: Faction
    round: int


@dataclass(frozen=True)
class Sealed(Event):
    """A bid or a deployment was given, and is still hidden."""

    final = True
    faction: Faction


@dataclass(frozen=True)
class Change:
    """One public fact that an override changed: a faction's, or the whole table's."""

    faction: Faction | None
    key: str
    before: str
    after: str


@dataclass(frozen=True)
class Overridden(Event):
    """A moderator stepped in. `secret_of` is the faction of which they set a secret."""

    reveals = True
    verb: str
    changes: tuple[Change, ...]
    secret_of: Faction | None = None
