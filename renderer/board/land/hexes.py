"""Where the hexes are on the board, in pixels from its top left corner."""

from functools import lru_cache

from renderer.drawing.geometry import Point, shifted
from rules.core.board import COORDINATES, Hex

WIDTH = 1616
"""The board is square."""
APOTHEM = 95
ROW_PITCH = 165
CORNERS: tuple[Point, ...] = ((0, -110), (95, -55), (95, 55), (0, 110), (-95, 55), (-95, -55))
"""From a hex's centre, clockwise from the top. Whole numbers make the hexes meet without seams."""
TILE = (192, 222)
"""The size of a sprite that covers one hex."""
TILE_CENTRE = (96, 111)
_FACTORY = (WIDTH // 2, 794)
_ACROSS_SIDE = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_AT = {coordinates: place for place, coordinates in COORDINATES.items()}


@lru_cache(maxsize=len(COORDINATES))
def centre(place: Hex) -> Point:
    q, r = COORDINATES[place]
    return shifted(_FACTORY, APOTHEM * (2 * q + r), ROW_PITCH * r)


def hexagon(middle: Point, scale: float = 1) -> list[Point]:
    return [shifted(middle, x * scale, y * scale) for x, y in CORNERS]


def sides(middle: Point) -> list[tuple[Point, Point]]:
    """List the six sides of the hex around a point, clockwise from its top corner."""
    corners = hexagon(middle)
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


@lru_cache(maxsize=len(COORDINATES))
def around(place: Hex) -> tuple[Hex | None, ...]:
    """List what lies across each side of a hex, in the same order: a territory, a base or nothing."""
    q, r = COORDINATES[place]
    return tuple(_AT.get((q + east, r + south)) for east, south in _ACROSS_SIDE)


def border(one: Hex, other: Hex) -> tuple[Point, Point]:
    """Return the ends of the side that two neighbours share."""
    return sides(centre(one))[around(one).index(other)]


def depth(offset: Point) -> float:
    """Measure how far inside a hex a point is, given its offset from the centre. It is negative outside."""
    x, y = abs(offset[0]), abs(offset[1])
    return APOTHEM - max(x, x / 2 + y * 0.864)
