"""The band along a frontier: its patterns, and the wider stretches beside rivers."""

from collections.abc import Sequence
from math import ceil

from PIL import Image

from renderer.geometry import APOTHEM, CORNERS, Point, around, between, centre, shifted, sides
from renderer.ink.palette import CREAM, INK, LIVERY, Colour, mixed
from renderer.ink.shelf import kept
from renderer.ink.sprites import Sketch, Sprite, premultiplied, stamp
from rules.core.board import ACROSS_RIVER, Hex
from rules.core.factions import Faction

BAND = 12
_BANK = 19
"""The band is wider beside a river, which covers most of the ordinary one."""
DASHES = {Faction.TOGAWA: (7, 0.0, 5.0), Faction.ALBION: (4, 0.5, 3.0)}
"""Two of the dark bands bear dots or dashes: how many on a side, the share of it that they fill, and their width."""


def draw_banks(board: Image.Image, place: Hex, faction: Faction, frontier: Sequence[bool]) -> None:
    wet = [other in ACROSS_RIVER[place] for other in around(place)]
    reaches = [exposed * (_BANK if river else BAND) for exposed, river in zip(frontier, wet, strict=True)]
    for side in (side for side, reach in enumerate(reaches) if reach == _BANK):
        bank = _bank(faction, side, reaches[side - 1], reaches[(side + 1) % 6])
        stamp(board, bank, shifted(centre(place), *_bank_middle(side)))


def dash(sketch: Sketch, start: Point, end: Point, number: int, share: float, width: float, ink: Colour) -> None:
    for step in range(number):
        sketch.line([between(start, end, (step + 0.5 + way * share / 2) / number) for way in (-1, 1)], width, ink)


@kept
def _bank(faction: Faction, side: int, before: int, after: int) -> Sprite:
    """The wide band along one side, to meet bands of those widths. A province for every river would fill the cache."""
    x, y = _bank_middle(side)

    def line(depth: float, most: float) -> list[Point]:
        return [_within(side, 1, depth, min(before, most)), _within(side + 1, -1, depth, min(after, most))]

    strip = [*line(2, BAND - 1), *line(_BANK, BAND - 1)[::-1]]
    right, down = ceil(max(abs(one[0] - x) for one in strip)) + 2, ceil(max(abs(one[1] - y) for one in strip)) + 2
    sketch = Sketch((2 * right, 2 * down), 3, (right - x, down - y))
    sketch.polygon(strip, LIVERY[faction].fill)
    sketch.line(line(_BANK, _BANK), 1.4, INK)
    if faction in DASHES:
        start, end = line(_BANK - 5.5, BAND)
        dash(sketch, start, end, *DASHES[faction], mixed(LIVERY[faction].fill, CREAM, 0.8))
    return premultiplied(sketch.finish())


def _bank_middle(side: int) -> Point:
    x, y = between(*sides((0, 0))[side], 0.5)
    return round(x * 0.89), round(y * 0.89)


def _within(corner: int, way: int, depth: float, margin: float) -> Point:
    """Near a corner: that deep behind the side that leaves it that way round, and that far from its other side."""
    here, ahead, behind = (CORNERS[(corner + step) % 6] for step in (0, way, -way))
    x, y = between(here, behind, depth / APOTHEM)
    return shifted(between(here, ahead, margin / APOTHEM), x - here[0], y - here[1])
