"""Points and boxes, in pixels from a picture's top left corner."""

from math import cos, radians, sin
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]


def shifted(point: Point, right: float, down: float) -> Point:
    return point[0] + right, point[1] + down


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(middle: Point, radius: float, degrees: float) -> Point:
    """Return the point at that distance and bearing, clockwise from straight up."""
    return shifted(middle, radius * sin(radians(degrees)), -radius * cos(radians(degrees)))


def star(middle: Point, outer: float, inner: float, points: int, turn: float = 0) -> list[Point]:
    return [polar(middle, inner if step % 2 else outer, turn + 180 * step / points) for step in range(2 * points)]


def box_around(middle: Point, width: float, height: float) -> Box:
    return (*shifted(middle, -width / 2, -height / 2), *shifted(middle, width / 2, height / 2))


def inset(box: Box, by: float) -> Box:
    return box[0] + by, box[1] + by, box[2] - by, box[3] - by


def inside(point: Point, box: Box) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]
