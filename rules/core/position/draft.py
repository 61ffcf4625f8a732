"""The working copy on which one order is played. A refusal throws it away, so nothing changes."""

from typing import Any, Generic, TypeAlias, TypeVar

from rules.core.events import Event, PrivateEvent
from rules.core.factions import Faction
from rules.core.position.frozen import evolve
from rules.core.position.limits import MAX_POWER
from rules.core.position.state import BaseSecrets, Position

P_co = TypeVar("P_co", bound=Position, covariant=True)
S_co = TypeVar("S_co", bound=BaseSecrets, covariant=True)


class BaseDraft(Generic[P_co, S_co]):
    """The two halves of a state, replaced piece by piece, and the events so far."""

    def __init__(self, public: P_co, secrets: S_co) -> None:
        self.public = public
        self.secrets = secrets
        self._events: list[Event] = []
        self._whispers: list[PrivateEvent] = []

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def whisper(self, whisper: PrivateEvent) -> None:
        self._whispers.append(whisper)

    def change(self, **changes: Any) -> None:  # noqa: ANN401
        self.public = evolve(self.public, changes)

    def change_faction(self, faction: Faction, **changes: Any) -> None:  # noqa: ANN401
        raise NotImplementedError

    def change_secrets(self, **changes: Any) -> None:  # noqa: ANN401
        self.secrets = evolve(self.secrets, changes)

    def roll(self) -> tuple[int, int]:
        """Return the seed, and a count that is never used again."""
        self.change_secrets(rolls=self.secrets.rolls + 1)
        return self.secrets.seed, self.secrets.rolls

    def add_power(self, faction: Faction, change: int) -> int:
        """Change a faction's power, dropping gains past 16 and losses past 0. Returns the real change."""
        before = self.public.factions[faction].power
        after = max(0, min(MAX_POWER, before + change))
        if after != before:
            self.change_faction(faction, power=after)
        return after - before


AnyDraft: TypeAlias = BaseDraft[Position, BaseSecrets]
