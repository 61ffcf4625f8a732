"""The way of a long arrow, which winds between the names and counters that lie on the straight line."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

from renderer.geometry import WIDTH, Box, Point, between, inset, shifted
from renderer.ink.curves import smoothed

_STRIDE, _LANE, _LANES = 28, 11, 14
"""The arrow goes a stride at a time, and may lie in any of that many lanes to each side of the straight line."""
_SWERVES = [(change, 0.2 * change**2) for change in range(-3, 4)]
"""What it costs to change lanes in one stride, where a stride that is hidden costs 4, and near the head 12."""
_HEAD_STRIDES = 5
_EASINGS = 6
_CELL = 4


def detour(first: Point, last: Point, printed: Sequence[Box], arrows: Sequence[Box]) -> list[Point]:
    """The cheapest lanes, found by dynamic programming, and then rounded into a curve."""
    length, grid = dist(first, last), _tolls(printed, arrows)
    strides, lanes = round(length / _STRIDE), range(-_LANES, _LANES + 1)
    right, down = (last[1] - first[1]) * _LANE / length, (first[0] - last[0]) * _LANE / length

    def at(stride: float, lane: float) -> Point:
        return shifted(between(first, last, stride / strides), right * lane, down * lane)

    def toll(stride: float, lane: float) -> int:
        x, y = (min(WIDTH - 1, max(0, int(value))) // _CELL for value in at(stride, lane))
        return grid[y * (WIDTH // _CELL) + x]

    ways: dict[int, tuple[float, tuple[int, ...]]] = {lane: (abs(lane) / 4, (lane,)) for lane in range(-3, 4)}
    for stride in range(1, strides + 1):
        reached = {}
        for lane in lanes:
            if options := [(ways[lane + by][0] + cost, lane + by) for by, cost in _SWERVES if lane + by in ways]:
                cost, before = min(options)
                tolls = toll(stride, lane) + toll(stride - 0.5, (lane + before) / 2)
                cost += tolls * (3 if stride > strides - _HEAD_STRIDES else 1) + abs(lane) / 200
                reached[lane] = cost, (*ways[before][1], lane)
        ways = reached
    _, best = min(ways[lane] for lane in range(-2, 3))
    line = [at(stride, lane) for stride, lane in enumerate(best)]
    for _ in range(_EASINGS):
        line = [line[0], *(between(one, other, 0.5) for one, other in pairwise(line)), line[-1]]
    return smoothed(line, 1)


def _tolls(printed: Sequence[Box], arrows: Sequence[Box]) -> bytes:
    """A coarse grid of the board: what it costs to cross another arrow, to pass under print, or to leave the frame."""
    grid = Image.new("L", (WIDTH // _CELL, WIDTH // _CELL), 99)
    pen = ImageDraw.Draw(grid)
    for toll, boxes in enumerate(([inset((0, 0, WIDTH, WIDTH), 48)], arrows, printed)):
        for box in boxes:
            pen.rectangle([value // _CELL for value in box], toll)
    return grid.tobytes()
