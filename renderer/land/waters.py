"""The courses of the coast, the lake shores and the rivers."""

from collections import defaultdict
from collections.abc import Iterator
from math import sin
from random import Random
from typing import NamedTuple

from renderer.geometry import Point, around, between, border, centre, hexagon, sides
from renderer.ink.curves import alongside, divided, shaken, smoothed
from rules.core.board import COORDINATES, LAKES, RIVERS, Hex

_RIVER_WIDTH = 11.5


class River(NamedTuple):
    """The middle of a stream, and its width at each point."""

    line: list[Point]
    widths: list[float]


def coast() -> list[Point]:
    """A ragged ring, a little outside the outermost hexes and bases."""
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
    line = alongside(line, [13 + 4 * sin(index * 0.9) + random.uniform(-4, 5) for index in range(len(line))])
    return smoothed(shaken(smoothed(line, 1, closed=True), 2.6, random), 1, closed=True)


def shore(lake: Hex) -> list[Point]:
    random, corners = Random(lake), hexagon(centre(lake), 0.87)
    line = shaken(divided([*corners, corners[0]], 36)[:-1], 8, random)
    return smoothed(shaken(smoothed(line, 1, closed=True), 2, random), 2, closed=True)


def rivers() -> Iterator[River]:
    """Each stretch of river between two ends or forks."""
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
    """It winds along the sides of hexes. An end runs out into a lake or the sea, or else dwindles to a spring."""
    random = Random(str(course))
    first, last = (
        None if fork else _mouth(*ends) for fork, ends in zip(forks, (course[:2], course[:-3:-1]), strict=True)
    )
    line = divided([*filter(None, [first]), *course, *filter(None, [last])], 22)
    sway = [3.4 * sin(index * 1.7) + random.uniform(-1.2, 1.2) for index in range(len(line) - 2)]
    line = smoothed(alongside(line, [0, *sway, 0]), 2)
    widths = [_RIVER_WIDTH + 1.2 * sin(index / 5) for index in range(len(line))]
    for fork, mouth, sign in zip(forks, (first, last), (1, -1), strict=True):
        for step in range(0 if fork else 10):
            widths[step if sign > 0 else -1 - step] *= 1 + (10 - step) * (0.07 if mouth else -0.075)
    return River(line, widths)


def _mouth(end: Point, before: Point) -> Point | None:
    """Where a river that ends at this corner meets open water, if there is any."""
    touching = [place for place in COORDINATES if end in hexagon(centre(place))]
    for lake in sorted(LAKES.intersection(touching)):
        return between(end, centre(lake), 0.3)
    return between(before, end, 1.3) if len(touching) < 3 else None
