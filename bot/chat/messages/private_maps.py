"""What the private maps ask of a half, and the marks that they put on the board."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol, TypeVar

from bot.chat.messages.pictures import Arrow, ArrowStyle, Drawing, Overlay
from bot.games.services import Workers
from bot.games.types import Game
from rules.core.board import Hex
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.reach import Way

Public_contra = TypeVar("Public_contra", contravariant=True)


@dataclass(frozen=True)
class Threat:
    """What one enemy could do to one territory. With no `ways` it is there already."""

    place: Hex
    enemy: Faction
    force: str  # the most that it could bring
    stake: str  # what the seat has there
    label: str  # a word or two for the map
    ways: Sequence[Way]


class PrivateMaps(Protocol[Public_contra]):
    """One half's part in the maps that a person asks for. All of it comes from the public view."""

    def marked(
        self,
        game: Game,
        public: Public_contra,
        overlay: Overlay,
        happened: Sequence[Event] = (),
        before: Public_contra | None = None,
        /,
    ) -> Drawing:
        """Describe the map with an overlay, and with what has `happened` since the position `before`."""

    async def reach(self, workers: Workers, public: Public_contra, faction: Faction, /) -> Mapping[Hex, Sequence[Way]]:
        """Give the plainest way onto each hex that one action could take the faction's ground units to."""

    async def threats(self, workers: Workers, public: Public_contra, faction: Faction, /) -> list[Threat]:
        """List the threats to a faction, the worst first."""

    def caveats(self, public: Public_contra, factions: Sequence[Faction], /) -> list[str]:
        """Say what to know about the reach of these factions, such as that one cannot move in its next turn."""

    def hex_text(self, game: Game, public: Public_contra, place: Hex, /) -> str:
        """Describe a hex and all that is on it."""

    def whereabouts(self, public: Public_contra, faction: Faction, /) -> set[Hex]:
        """List the hexes that a faction holds or has a piece on."""


def arrows_along(faction: Faction, ways: Iterable[Way]) -> list[Arrow]:
    """Give an arrow for each step on the ground, and one for a whole flight."""
    return [
        Arrow(faction, start, end, ArrowStyle.FLIGHT if way.flies else ArrowStyle.MARCH)
        for way in ways
        for start, end in pairwise((way.path[0], way.path[-1]) if way.flies else way.path)
        if start != end
    ]
