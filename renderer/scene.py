"""What a map is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules import Faction, PublicView


@dataclass(frozen=True)
class Scene:
    """A position, with the game's title and the players' display names. Any text is safe to give."""

    public: PublicView
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)
