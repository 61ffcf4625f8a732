"""Where things are on the board, in pixels from its top left corner."""

from math import cos, radians, sin, sqrt
from typing import TypeAlias

from rules.board import COORDINATES, Hex

Point: TypeAlias = tuple[float, float]

HEX_WIDTH = 220
APOTHEM = HEX_WIDTH // 2
SIDE = HEX_WIDTH / sqrt(3)
ROW_PITCH = 190
MARGIN = 20
WIDTH = 8 * HEX_WIDTH + 2 * MARGIN
BOARD_HEIGHT = 1780
_FACTORY_Y = 874

TILE = (HEX_WIDTH + 8, 264)
"""The size of a sprite that covers one hex."""
TILE_CENTRE = (TILE[0] / 2, TILE[1] / 2)


def centre(place: Hex) -> Point:
    q, r = COORDINATES[place]
    return WIDTH / 2 + HEX_WIDTH * (q + r / 2), _FACTORY_Y + ROW_PITCH * r


def shifted(point: Point, right: float, down: float) -> Point:
    return point[0] + right, point[1] + down


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(middle: Point, radius: float, degrees: float) -> Point:
    """The point at that distance and bearing, clockwise from straight up."""
    return shifted(middle, radius * sin(radians(degrees)), -radius * cos(radians(degrees)))


def hexagon(middle: Point, apothem: float) -> list[Point]:
    """The corners, clockwise from the top."""
    return [polar(middle, apothem * 2 / sqrt(3), degrees) for degrees in range(0, 360, 60)]


def border(one: Hex, other: Hex) -> tuple[Point, Point]:
    """The ends of the edge that two neighbours share."""
    (x, y), (far_x, far_y) = centre(one), centre(other)
    middle = between((x, y), (far_x, far_y), 0.5)
    right, down = (y - far_y) / sqrt(12), (far_x - x) / sqrt(12)
    return shifted(middle, right, down), shifted(middle, -right, -down)
