"""What the first half's pictures are drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.board import Hex
from rules.core.events import Event
from rules.core.factions import Faction
from rules.standard.state import PublicView


@dataclass(frozen=True)
class StandardScene:
    """A position of the first half, with the game's title and the players' display names. Any text is safe to give."""

    public: PublicView
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)
    events: Sequence[Event] = ()  # since the last board: they become arrows and marks
    before: PublicView | None = None  # the last board, for the territories that changed hands
    highlights: Mapping[Hex, str] = field(default_factory=dict)  # where a unit can go, each with a short label
    origin: Hex | None = None  # where that unit stands
