"""Routes and draws the arrows that show moves."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise, product
from math import ceil, dist, floor, inf
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.board.land.hexes import WIDTH, centre
from renderer.drawing.geometry import (
    Box,
    Point,
    between,
    bezier,
    box_around,
    divided,
    inset,
    inside,
    offset_line,
    ribbon,
    shifted,
    smoothed,
    spaced,
    star,
)
from renderer.drawing.palette import COLOURS, CREAM, INK, Colours
from renderer.drawing.sprites import Sketch
from rules.core.board import Hex
from rules.core.factions import Faction

# Routes an arrow so that names and markers hide as little of it as possible.

_STEP = 6
_SHORTEST, _LONG_ENOUGH = 8, 19
"""In steps."""

_BENDS = sorted(
    (abs(slip) / 25 + abs(bow) / 50, slip, bow)
    for slip, bow in product((0, 24, -24, 44, -44, 60, -60), (30, -30, 70, -70, 110, -110))
)
"""How awkward each curve looks, how far it is slipped to one side, and how far its middle bows."""

_STRIDE, _LANE, _LANES = 28, 11, 14
"""The arrow goes a stride at a time, and may lie in any of that many lanes to each side of the straight line."""
_SWERVES = [(change, 0.2 * change**2) for change in range(-3, 4)]
"""What it costs to change lanes in one stride, where a stride that is hidden costs 4, and near the head 12."""
_HEAD_STRIDES = 5
_EASINGS = 6
_CELL = 4
_OFF_BOARD = 99


def is_long(start: Hex, end: Hex) -> bool:
    return dist(centre(start), centre(end)) > 200


def route(
    start: Hex, end: Hex, pieces: Mapping[Hex, Box], printed: Sequence[Box], arrows: Sequence[Box] = ()
) -> list[Point]:
    """Find a curve from one hex's pieces to another's, as evenly spaced points."""
    first, last = centre(start), centre(end)
    leaving, reaching = (inset(pieces.get(place) or box_around(centre(place), 20, 20), -3) for place in (start, end))

    def between_them(curve: list[Point]) -> list[Point]:
        return [point for point in curve if not inside(point, leaving) and not inside(point, reaching)]

    if is_long(start, end):
        others = [box for box in printed if not inside(first, box) and not inside(last, box)]
        return between_them(spaced(detour(first, last, others, arrows), _STEP))
    axis = [first, between(first, last, 0.5), last]
    reach = box_around(axis[1], abs(last[0] - first[0]) + 260, abs(last[1] - first[1]) + 260)
    near = [box for box in (*printed, *arrows) if inside(box[:2], reach) or inside(box[2:], reach)]
    least, best = inf, divided([between(first, last, 0.3), between(first, last, 0.7)], _STEP)
    for bend_cost, slip, bow in _BENDS:
        if bend_cost >= least:
            break
        line = between_them(bezier(offset_line(axis, [slip, slip + bow, slip]), 32))
        if (cost := bend_cost + _hidden_cost(line, near)) < least:
            least, best = cost, line
    return best


def _hidden_cost(line: list[Point], obstacles: Sequence[Box]) -> float:
    """Score how much of a line is hidden. A hidden head counts for more than a hidden shaft."""
    if len(line) < _SHORTEST or not inside(line[len(line) // 2], inset((0, 0, WIDTH, WIDTH), 48)):
        return inf
    samples = line[2:-6:3] * 2 + line[-6:-1:2] * 4
    xs, ys = zip(*samples, strict=True)
    west, north, east, south = min(xs), min(ys), max(xs), max(ys)
    near = [box for box in obstacles if box[0] <= east and west <= box[2] and box[1] <= south and north <= box[3]]
    hidden = sum(left <= x <= right and top <= y <= bottom for x, y in samples for left, top, right, bottom in near)
    return hidden + max(0, _LONG_ENOUGH - len(line)) * 0.8


def detour(first: Point, last: Point, printed: Sequence[Box], arrows: Sequence[Box]) -> list[Point]:
    """Route a long arrow: find the cheapest lanes by dynamic programming, and round them into a curve."""
    length, grid = dist(first, last), _crossing_costs(printed, arrows)
    strides, lanes = round(length / _STRIDE), range(-_LANES, _LANES + 1)
    right, down = (last[1] - first[1]) * _LANE / length, (first[0] - last[0]) * _LANE / length
    east, south = last[0] - first[0], last[1] - first[1]

    def at(stride: float, lane: float) -> Point:
        return shifted(between(first, last, stride / strides), right * lane, down * lane)

    def crossing_cost(stride: float, lane: float) -> int:
        share = stride / strides
        x, y = int(first[0] + east * share + right * lane), int(first[1] + south * share + down * lane)
        return grid[y // _CELL * (WIDTH // _CELL) + x // _CELL] if 0 <= x < WIDTH and 0 <= y < WIDTH else _OFF_BOARD

    ways: dict[int, tuple[float, tuple[int, ...]]] = {lane: (abs(lane) / 4, (lane,)) for lane in range(-3, 4)}
    for stride in range(1, strides + 1):
        reached = {}
        for lane in lanes:
            if options := [(ways[lane + by][0] + cost, lane + by) for by, cost in _SWERVES if lane + by in ways]:
                cost, before = min(options)
                crossings = crossing_cost(stride, lane) + crossing_cost(stride - 0.5, (lane + before) / 2)
                cost += crossings * (3 if stride > strides - _HEAD_STRIDES else 1) + abs(lane) / 200
                reached[lane] = cost, (*ways[before][1], lane)
        ways = reached
    _, best = min(ways[lane] for lane in range(-3, 4))
    line = [at(stride, lane) for stride, lane in enumerate(best)]
    for _ in range(_EASINGS):
        line = [line[0], *(between(one, other, 0.5) for one, other in pairwise(line)), line[-1]]
    return smoothed(line, 1)


def _crossing_costs(printed: Sequence[Box], arrows: Sequence[Box]) -> bytes:
    """Build a coarse grid of what it costs to cross another arrow, to pass under print, or to leave the frame."""
    grid = Image.new("L", (WIDTH // _CELL, WIDTH // _CELL), _OFF_BOARD)
    pen = ImageDraw.Draw(grid)
    for crossing_cost, boxes in enumerate(([inset((0, 0, WIDTH, WIDTH), 48)], arrows, printed)):
        for box in boxes:
            pen.rectangle([value // _CELL for value in box], crossing_cost)
    return grid.tobytes()


MOST_ARROWS = 24

_HEAD_LENGTH, _HEAD_WIDTH = 30, 42
_STRIP = 96
_LONG = 40
"""A line of that many points is kept slender, since it crosses other factions' land."""


class ArrowStyle(Enum):
    """How a step was made, which decides whether its arrow is solid, dotted or broken."""

    MARCH = auto()
    FLIGHT = auto()
    RETREAT = auto()


class Arrow(NamedTuple):
    """One step of a move."""

    faction: Faction
    start: Hex
    end: Hex
    style: ArrowStyle


def draw_arrows(board: Image.Image, steps: Sequence[Arrow], pieces: Mapping[Hex, Box], labels: Sequence[Box]) -> None:
    """Draw each arrow on a route that avoids the pieces, the labels and the other arrows."""
    printed, taken, routed = [inset(box, -7) for box in (*pieces.values(), *labels)], list[Box](), []
    for arrow in sorted(steps, key=lambda arrow: is_long(arrow.start, arrow.end)):  # short ones have less choice
        line = route(arrow.start, arrow.end, pieces, printed, taken)
        routed.append((arrow, line))
        taken += [box_around(point, 30, 30) for point in line[::-4]]
    for arrow, line in reversed(routed):
        draw_arrow(board, line, COLOURS[arrow.faction], arrow.style)


def draw_arrow(canvas: Image.Image, line: list[Point], colours: Colours, style: ArrowStyle, scale: float = 1) -> None:
    """Draw one arrow along a line: solid for a march, dotted for a flight, broken for a retreat."""
    neck = next(
        (index for index in reversed(range(len(line))) if dist(line[index], line[-1]) >= _HEAD_LENGTH * scale), 0
    )
    shaft, axis = line[: neck + 1], [line[neck], line[-1]]
    left, right = (
        between(offset_line(axis, [side * _HEAD_WIDTH * scale / 2] * 2)[0], line[-1], -0.08) for side in (1, -1)
    )
    head = [left, line[-1], right, between(line[neck], line[-1], 0.1)]
    swell = 12 if len(line) < _LONG else 5
    widths = [scale * (6 + swell * index / len(shaft)) for index in range(len(shaft))]
    if style is ArrowStyle.MARCH:
        shapes = [[*ribbon([*shaft, between(line[neck], line[-1], 0.3)], [*widths, widths[-1]])], head]
    elif style is ArrowStyle.RETREAT:
        shapes = [*(ribbon(shaft[end - 2 : end + 1], [11 * scale] * 3) for end in range(neck, 1, -4)), head]
    else:
        shapes = [*(_dot(point, 4 * scale) for point in shaft[-2::-3]), head]
    xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
    corner = floor(min(xs)) - 8, floor(min(ys)) - 8
    size = ceil(max(xs)) + 8 - corner[0], ceil(max(ys)) + 8 - corner[1]
    parts = list(_parts_along([shifted(point, -corner[0], -corner[1]) for point in line], size))
    for grown, colour in ((12 * scale, CREAM), (7 * scale, INK), (0, colours.fill)):
        sketch = Sketch(size, 2, (-corner[0], -corner[1]), "L")
        for shape in shapes:
            if grown:
                sketch.line([*shape, shape[0]], grown, "white")
            else:
                sketch.polygon(shape, "white")
        for box in parts:
            mask = sketch.part(box)  # Pillow pastes a picture through a mask three times as fast as a colour
            canvas.paste(Image.new("RGB", mask.size, colour), (corner[0] + box[0], corner[1] + box[1]), mask)


def _parts_along(line: list[Point], size: tuple[int, int]) -> Iterator[tuple[int, int, int, int]]:
    """Cover an arrow with strips, since a long one leaves most of the rectangle around it empty."""
    for top in range(0, size[1], _STRIP):
        if xs := [x for x, y in line if top - _HEAD_WIDTH <= y <= top + _STRIP + _HEAD_WIDTH]:
            left, right = floor(min(xs)) - _HEAD_WIDTH, ceil(max(xs)) + _HEAD_WIDTH
            yield max(0, left), top, min(size[0], right), min(size[1], top + _STRIP)


def _dot(middle: Point, radius: float) -> list[Point]:
    return star(middle, radius, radius, 6)
