"""What a private map adds to a board: lit hexes, routes, one faction's pieces picked out, or a zoom."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from renderer.board.arrows import Arrow
from renderer.board.highlights import Highlight
from rules.core.board import Hex
from rules.core.factions import Faction


@dataclass(frozen=True)
class Overlay:
    """A private map's marks. If any hex is `lit`, the others are dimmed, but for arrows' ends and the `bright`."""

    title: str = ""  # in place of the game's
    description: str = ""  # begins the alt text
    own: Faction | None = None  # whose pieces glow
    lit: Mapping[Hex, Highlight] = field(default_factory=dict)
    bright: Collection[Hex] = ()
    routes: Sequence[Arrow] = ()
    zoom: Hex | None = None  # only this hex and its neighbours are shown
