"""What a map is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules import Faction, PublicView
from rules.core.board import Hex
from rules.core.factions import Structure
from rules.war.events import Event


@dataclass(frozen=True)
class Scene:
    """A position, with the game's title and the players' display names. Any text is safe to give."""

    public: PublicView
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)
    events: Sequence[Event] = ()  # since the last board: they become arrows and marks
    before: PublicView | None = None  # the last board, for the territories that changed hands
    highlights: Mapping[Hex, str] = field(default_factory=dict)  # where a unit can go, each with a short label
    origin: Hex | None = None  # where that unit stands


@dataclass(frozen=True)
class Entry:
    """What has been entered so far of one faction's pieces at the end of a standard game. It need not be legal."""

    workers: Sequence[Hex] = ()  # a hex for each worker
    mechs: Sequence[Hex] = ()
    character: Hex | None = None
    airship: Hex | None = None
    structures: Mapping[Structure, Hex] = field(default_factory=dict)
    flags: Sequence[Hex] = ()
    traps: Sequence[Hex] = ()  # the armed ones
    sprung: Sequence[Hex] = ()


@dataclass(frozen=True)
class Setup:
    """A finished standard game, as far as it has been entered. A place that is not on the board is left out."""

    entries: Mapping[Faction, Entry] = field(default_factory=dict)
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)
