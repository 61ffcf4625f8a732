"""Points, boxes and curves, in pixels from a picture's top left corner."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import comb, cos, dist, radians, sin
from operator import mul
from random import Random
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


# Curves and hand-drawn lines, as lists of points.


def bezier(controls: Sequence[Point], steps: int = 12) -> list[Point]:
    xs, ys = zip(*controls, strict=True)
    return [(sum(map(mul, row, xs)), sum(map(mul, row, ys))) for row in _weights(len(controls) - 1, steps)]


@lru_cache(maxsize=64)
def _weights(degree: int, steps: int) -> list[list[float]]:
    shares = (step / steps for step in range(steps + 1))
    return [[comb(degree, k) * share**k * (1 - share) ** (degree - k) for k in range(degree + 1)] for share in shares]


def smoothed(points: Sequence[Point], times: int = 2, *, closed: bool = False) -> list[Point]:
    """Round a line by cutting its corners repeatedly (Chaikin's method). An open line keeps its ends."""
    line = list(points)
    for _ in range(times):
        pairs = pairwise(line + line[:1] if closed else line)
        cut = [between(start, end, share) for start, end in pairs for share in (0.25, 0.75)]
        line = cut if closed else [line[0], *cut, line[-1]]
    return line


def divided(points: Sequence[Point], length: float) -> list[Point]:
    """Split a line's segments into pieces of about that length."""
    line = [points[0]]
    for start, end in pairwise(points):
        pieces = max(1, round(dist(start, end) / length))
        line += [between(start, end, step / pieces) for step in range(1, pieces + 1)]
    return line


def spaced(points: Sequence[Point], length: float) -> list[Point]:
    """Resample a line at about that distance, even where its own segments are shorter."""
    line = [points[0]]
    for point in divided(points, 1):
        if dist(line[-1], point) >= length - 0.5:
            line.append(point)
    return line


def jittered(points: Sequence[Point], reach: float, random: Random) -> list[Point]:
    return [shifted(point, random.uniform(-reach, reach), random.uniform(-reach, reach)) for point in points]


def offset_line(points: Sequence[Point], distances: Sequence[float]) -> list[Point]:
    """Move each point by its distance to the left of the line's direction."""
    moved = []
    for index, (point, distance) in enumerate(zip(points, distances, strict=True)):
        before, after = points[max(0, index - 1)], points[min(len(points) - 1, index + 1)]
        scale = distance / (dist(before, after) or 1)
        moved.append(shifted(point, (after[1] - before[1]) * scale, (before[0] - after[0]) * scale))
    return moved


def ribbon(points: Sequence[Point], widths: Sequence[float]) -> list[Point]:
    """Return the outline of a stroke whose width varies."""
    left, right = (offset_line(points, [side * width / 2 for width in widths]) for side in (1, -1))
    return left + right[::-1]
