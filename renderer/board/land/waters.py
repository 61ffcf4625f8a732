"""Works out the courses of the coast, the lake shores and the rivers, and draws the rivers."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops

from renderer.board.land.hexes import WIDTH, around, border, centre, hexagon, sides
from renderer.drawing.geometry import Point, between, divided, jittered, offset_line, ribbon, smoothed
from renderer.drawing.palette import BANK, RIVER
from renderer.drawing.sprites import Mask, Sketch, Sprite, lay, premultiplied, tinted
from rules.core.board import COORDINATES, LAKES, RIVERS, Hex

_RIVER_WIDTH = 11.5

_PATCH = 101


class River(NamedTuple):
    """The middle of a stream, and its width at each point."""

    line: list[Point]
    widths: list[float]


def coast() -> list[Point]:
    """Return a ragged ring, a little outside the outermost hexes and bases."""
    following = {
        start: end
        for place in COORDINATES
        for (start, end), other in zip(sides(centre(place)), around(place), strict=True)
        if other is None
    }
    ring = [min(following)]
    while len(ring) <= len(following):
        ring.append(following[ring[-1]])
    random, line = Random(7), divided(ring, 28)[:-1]
    line = offset_line(line, [13 + 4 * sin(index * 0.9) + random.uniform(-4, 5) for index in range(len(line))])
    return smoothed(jittered(smoothed(line, 1, closed=True), 2.6, random), 1, closed=True)


def shore(lake: Hex) -> list[Point]:
    random, corners = Random(lake), hexagon(centre(lake), 0.87)
    line = jittered(divided([*corners, corners[0]], 36)[:-1], 8, random)
    return smoothed(jittered(smoothed(line, 1, closed=True), 2, random), 2, closed=True)


def rivers() -> Iterator[River]:
    """Yield each stretch of river between two ends or forks."""
    links = defaultdict[Point, list[Point]](list)
    for one, other in sorted(map(sorted, RIVERS)):
        start, end = border(one, other)
        links[start].append(end)
        links[end].append(start)
    for course in _stretches(links):
        yield _river(course, [len(links[end]) > 1 for end in (course[0], course[-1])])


def _stretches(links: dict[Point, list[Point]]) -> Iterator[list[Point]]:
    for start in (point for point, onward in links.items() if len(onward) != 2):
        for second in links[start]:
            course = [start, second]
            while len(links[course[-1]]) == 2:
                course += [point for point in links[course[-1]] if point != course[-2]]
            if course[0] < course[-1]:
                yield course


def _river(course: list[Point], forks: list[bool]) -> River:
    """Wind a river along the sides of hexes. An end runs out into a lake or the sea, or else narrows to a spring."""
    random = Random(str(course))
    first, last = (
        None if fork else _mouth(*ends) for fork, ends in zip(forks, (course[:2], course[:-3:-1]), strict=True)
    )
    line = divided([*filter(None, [first]), *course, *filter(None, [last])], 22)
    sway = [3.4 * sin(index * 1.7) + random.uniform(-1.2, 1.2) for index in range(len(line) - 2)]
    line = smoothed(offset_line(line, [0, *sway, 0]), 2)
    widths = [_RIVER_WIDTH + 1.2 * sin(index / 5) for index in range(len(line))]
    for fork, mouth, sign in zip(forks, (first, last), (1, -1), strict=True):
        for step in range(0 if fork else 10):
            widths[step if sign > 0 else -1 - step] *= 1 + (10 - step) * (0.07 if mouth else -0.075)
    return River(line, widths)


def _mouth(end: Point, before: Point) -> Point | None:
    """Find where a river that ends at this corner meets open water, if there is any."""
    touching = [place for place in COORDINATES if end in hexagon(centre(place))]
    for lake in sorted(LAKES.intersection(touching)):
        return between(end, centre(lake), 0.3)
    return between(before, end, 1.3) if len(touching) < 3 else None


def draw_rivers(board: Image.Image) -> None:
    """Draw the rivers. They bar movement, so they go over the borders, where nothing hides them."""
    for corner, patch in _patches():
        lay(board, patch, *corner)


@lru_cache(maxsize=1)
def _patches() -> list[tuple[tuple[int, int], Sprite]]:
    """Cut the rivers' layer into small squares, and keep only those that have water in them."""
    banks, water, patches = _courses(4.4), _courses(0), []
    alpha = ImageChops.multiply(banks, _dry_land())
    for top, left in product(range(0, WIDTH, _PATCH), repeat=2):
        if wet := alpha.crop((left, top, left + _PATCH, top + _PATCH)).getbbox():
            box = left + wet[0], top + wet[1], left + wet[2], top + wet[3]
            patch = tinted(banks.crop(box), BANK)
            patch.paste(RIVER, mask=water.crop(box))
            patch.putalpha(alpha.crop(box))
            patches.append((box[:2], premultiplied(patch)))
    return patches


def _courses(grown: float) -> Mask:
    sketch = Sketch((WIDTH, WIDTH), 3, mode="L")
    for line, widths in rivers():
        sketch.polygon(ribbon(line, [width + grown for width in widths]), "white")
        for end in (0, -1):
            sketch.disc(line[end], (widths[end] + grown) / 2, "white")
    return sketch.finish()


def _dry_land() -> Mask:
    dry = Sketch((WIDTH, WIDTH), 1, mode="L")
    dry.polygon(coast(), "white", "white", 2)
    for lake in LAKES:
        dry.polygon(shore(lake), "black")
    return dry.finish()
