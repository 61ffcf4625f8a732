"""The arrows of a campaign map. Each is bent so that names and counters hide as little of it as they can."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise, product
from math import ceil, dist, floor
from typing import NamedTuple

from PIL import Image

from renderer.geometry import WIDTH, Box, Point, between, box_around, centre, inset, inside, star
from renderer.ink.curves import alongside, bezier, divided, ribbon
from renderer.ink.palette import CREAM, INK, LIVERY, Livery
from renderer.ink.sprites import Sketch
from rules import events
from rules.board import Hex
from rules.factions import Faction, Unit

_HEAD_LENGTH, _HEAD_WIDTH = 30, 42
_STEP = 6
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
        line = route(leg, pieces, obstacles)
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
    widths = [scale * (7 + 12 * index / len(shaft)) for index in range(len(shaft))]
    if way is Way.MARCH:
        shapes = [[*ribbon([*shaft, between(line[neck], line[-1], 0.3)], [*widths, widths[-1]])], head]
    elif way is Way.RETREAT:
        shapes = [*(ribbon(shaft[end - 2 : end + 1], [11 * scale] * 3) for end in range(neck, 1, -3)), head]
    else:
        shapes = [*(_dot(point, 5.5 * scale) for point in shaft[-2::-3]), head]
    xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
    corner = floor(min(xs)) - 6, floor(min(ys)) - 6
    size = ceil(max(xs)) + 6 - corner[0], ceil(max(ys)) + 6 - corner[1]
    for grown, colour in ((9 * scale, CREAM), (4.6 * scale, INK), (0, livery.fill)):
        sketch = Sketch(size, 2, (-corner[0], -corner[1]), "L")
        for shape in shapes:
            sketch.polygon(shape, "white", "white" if grown else None, grown)
        canvas.paste(colour, corner, sketch.finish())


def _dot(middle: Point, radius: float) -> list[Point]:
    return star(middle, radius, radius, 6)


def route(leg: Leg, pieces: Mapping[Hex, Box], obstacles: Sequence[Box]) -> list[Point]:
    start, end = centre(leg.start), centre(leg.end)
    reach = box_around(between(start, end, 0.5), abs(end[0] - start[0]) + 260, abs(end[1] - start[1]) + 260)
    near = [box for box in obstacles if inside(box[:2], reach) or inside(box[2:], reach)]
    ends = [inset(pieces.get(place) or box_around(centre(place), 20, 20), -3) for place in (leg.start, leg.end)]

    def cost(route: tuple[float, list[Point]]) -> float:
        awkwardness, line = route
        shaft, head = line[2:-6:3], line[-6:-1:2]
        hidden = sum(1 for point in shaft + head * 3 for box in near if inside(point, box))
        return hidden + awkwardness + max(0, 19 - len(line)) * 0.8

    return min(_routes(start, end, *ends), key=cost)[1]


def _routes(start: Point, end: Point, leaving: Box, reaching: Box) -> Iterator[tuple[float, list[Point]]]:
    """Curves from one hex's pieces to another's, each with how far it strays from a gentle bow."""
    axis, far = [start, between(start, end, 0.5), end], dist(start, end) > 200
    for slip, bow in product((0,) if far else (0, 24, -24, 44, -44), (30, -30, 70, -70, 110, -110)):
        controls = alongside(axis, [slip, slip + bow * (1.5 if far else 1), slip])
        curve = divided(bezier(controls, round(dist(start, end) / _STEP) if not far else 24), _STEP)
        line = [point for point in curve if not inside(point, leaving) and not inside(point, reaching)]
        if len(line) >= 8 and all(40 < value < WIDTH - 40 for value in curve[len(curve) // 2]):
            yield abs(slip) / 25 + abs(bow) / 50, line
    yield 1000, divided([between(start, end, 0.3), between(start, end, 0.7)], _STEP)
