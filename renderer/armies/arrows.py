"""The arrows of a campaign map."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple

from PIL import Image

from renderer.armies.routing import route
from renderer.geometry import Box, Point, between, box_around, inset, star
from renderer.ink.curves import alongside, ribbon
from renderer.ink.palette import CREAM, INK, LIVERY, Livery
from renderer.ink.sprites import Sketch
from rules import events
from rules.board import Hex
from rules.factions import Faction, Unit

_HEAD_LENGTH, _HEAD_WIDTH = 30, 42
_MOST = 24
"""Of more legs than this only the latest are drawn."""


class Way(Enum):
    """How a leg was travelled."""

    MARCH = auto()
    FLIGHT = auto()
    RETREAT = auto()


class Leg(NamedTuple):
    """One step of a move."""

    faction: Faction
    start: Hex
    end: Hex
    way: Way


def legs(happened: Sequence[events.Event]) -> list[Leg]:
    found: list[Leg] = []
    for event in happened:
        if isinstance(event, events.Moved):
            way = Way.FLIGHT if event.unit is Unit.AIRSHIP else Way.MARCH
            found += [Leg(event.faction, start.place, end.place, way) for start, end in pairwise(event.path)]
        elif isinstance(event, events.Retreated):
            found += [Leg(event.faction, unit.territory, unit.origin, Way.RETREAT) for unit in event.units]
    return [leg for leg in dict.fromkeys(found) if leg.start != leg.end][-_MOST:]


def draw_arrows(board: Image.Image, moves: Sequence[Leg], pieces: Mapping[Hex, Box], labels: Sequence[Box]) -> None:
    obstacles = [inset(box, -7) for box in (*pieces.values(), *labels)]
    for leg in moves:
        line = route(leg.start, leg.end, pieces, obstacles)
        draw_arrow(board, line, LIVERY[leg.faction], leg.way)
        obstacles += [box_around(point, 30, 30) for point in line[::-4]]


def draw_arrow(canvas: Image.Image, line: list[Point], livery: Livery, way: Way, scale: float = 1) -> None:
    """A march is solid, a flight is a line of dots, and a retreat is broken."""
    neck = next(
        (index for index in reversed(range(len(line))) if dist(line[index], line[-1]) >= _HEAD_LENGTH * scale), 0
    )
    shaft, axis = line[: neck + 1], [line[neck], line[-1]]
    left, right = (
        between(alongside(axis, [side * _HEAD_WIDTH * scale / 2] * 2)[0], line[-1], -0.08) for side in (1, -1)
    )
    head = [left, line[-1], right, between(line[neck], line[-1], 0.1)]
    widths = [scale * (6 + 12 * index / len(shaft)) for index in range(len(shaft))]
    if way is Way.MARCH:
        shapes = [[*ribbon([*shaft, between(line[neck], line[-1], 0.3)], [*widths, widths[-1]])], head]
    elif way is Way.RETREAT:
        shapes = [*(ribbon(shaft[end - 2 : end + 1], [11 * scale] * 3) for end in range(neck, 1, -4)), head]
    else:
        shapes = [*(_dot(point, 4 * scale) for point in shaft[-2::-3]), head]
    xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
    corner = floor(min(xs)) - 8, floor(min(ys)) - 8
    size = ceil(max(xs)) + 8 - corner[0], ceil(max(ys)) + 8 - corner[1]
    for grown, colour in ((12 * scale, CREAM), (7 * scale, INK), (0, livery.fill)):
        sketch = Sketch(size, 2, (-corner[0], -corner[1]), "L")
        for shape in shapes:
            sketch.polygon(shape, "white", "white" if grown else None, grown)
        canvas.paste(colour, corner, sketch.finish())


def _dot(middle: Point, radius: float) -> list[Point]:
    return star(middle, radius, radius, 6)
