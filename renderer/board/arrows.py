"""Draws the arrows that show moves."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from math import ceil, dist, floor
from typing import NamedTuple

from PIL import Image

from renderer.board.routing import is_long, route
from renderer.drawing.curves import offset_line, ribbon
from renderer.drawing.geometry import Box, Point, between, box_around, inset, star
from renderer.drawing.palette import COLOURS, CREAM, INK, Colours
from renderer.drawing.sprites import Sketch
from rules.core.board import Hex
from rules.core.factions import Faction

MOST_ARROWS = 24

_HEAD_LENGTH, _HEAD_WIDTH = 30, 42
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
    for grown, colour in ((12 * scale, CREAM), (7 * scale, INK), (0, colours.fill)):
        sketch = Sketch(size, 2, (-corner[0], -corner[1]), "L")
        for shape in shapes:
            sketch.polygon(shape, "white", "white" if grown else None, grown)
        canvas.paste(colour, corner, sketch.finish())


def _dot(middle: Point, radius: float) -> list[Point]:
    return star(middle, radius, radius, 6)
