"""Draws what is printed on a territory above and below its pieces: its name, and a tunnel or a gate."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from renderer.board.bases import gatehouse
from renderer.board.land.engravings import tunnel
from renderer.board.land.hexes import centre
from renderer.drawing.geometry import Box, box_around, inset, shifted
from renderer.drawing.lettering import text
from renderer.drawing.palette import COLOURS, CREAM, GOLD, INK, translucent
from renderer.drawing.sprites import Sketch, Sprite, beside, cached, haloed, premultiplied, stamp
from rules.core.board import FACTORY, TERRAIN, TUNNELS, Hex
from rules.core.factions import Faction

Seal: TypeAlias = Callable[[Hex], Sprite | None]
"""Draws the small mark beside a territory's name, if it has one."""

_NAME_Y = -60
_FOOT_Y = 80


@dataclass(frozen=True)
class Labels:
    """The labels that differ between the halves of the game. No territory has two signs at its foot."""

    seal: Seal
    gates: Mapping[Hex, Faction] = field(default_factory=dict)

    def foot(self, place: Hex, *, small: bool = False) -> Sprite | None:
        """Draw the gatehouse or tunnel at a territory's foot."""
        if faction := self.gates.get(place):
            return gatehouse(faction, COLOURS[faction], 32 if small else 52)
        return tunnel(30 if small else 48) if place in TUNNELS else None

    def draw(self, board: Image.Image, captioned: Collection[Hex]) -> None:
        """Draw every label. A `captioned` hex gets nothing at its foot, since a highlight's label goes there."""
        for place, name in _names(self.seal).items():
            stamp(board, name, shifted(centre(place), 0, _NAME_Y))
            if place not in captioned and (sign := self.foot(place)):
                stamp(board, sign, shifted(centre(place), 0, _FOOT_Y))
        if FACTORY not in captioned:
            stamp(board, _factory_plate(), shifted(centre(FACTORY), 0, _FOOT_Y - 4))

    def boxes(self) -> list[Box]:
        """List the labels' boxes, which arrows should avoid."""
        names = [(place, _NAME_Y, name.width, 34) for place, name in _names(self.seal).items()]
        feet = [(place, _FOOT_Y, 52, 38) for place in TERRAIN if self.foot(place)]
        labels = (*names, *feet, (FACTORY, _FOOT_Y, 84, 38))
        return [box_around(shifted(centre(place), 0, y), width, height) for place, y, width, height in labels]


@cached
def _factory_plate() -> Sprite:
    """Draw the Factory's name, since pieces nearly always hide the building."""
    sketch = Sketch((84, 26), 3)
    for by, colour in ((0, CREAM), (1.5, INK)):
        sketch.rectangle(inset((0, 0, 84, 26), by), colour, 4)
    plate = sketch.finish()
    stamp(plate, text("Factory", 21, GOLD), (42, 12))
    return plate


@lru_cache(maxsize=2)
def _names(seal: Seal) -> dict[Hex, Sprite]:
    return {place: _name(place, seal) for place in TERRAIN}


def _name(place: Hex, seal: Seal) -> Sprite:
    name, mark = text(place, 41, INK), seal(place)
    return premultiplied(haloed(beside([name, mark], 3) if mark else name, 3, translucent(CREAM, 0.85)))
