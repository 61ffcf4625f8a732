"""Bending an arrow so that names and counters hide as little of it as they can."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import dist, inf

from renderer.armies.detours import detour
from renderer.geometry import WIDTH, Box, Point, between, box_around, centre, inset, inside
from renderer.ink.curves import alongside, bezier, divided, spaced
from rules.core.board import Hex

_STEP = 6
_SHORTEST, _LONG_ENOUGH = 8, 19
"""In steps."""

_BENDS = sorted(
    (abs(slip) / 25 + abs(bow) / 50, slip, bow)
    for slip, bow in product((0, 24, -24, 44, -44, 60, -60), (30, -30, 70, -70, 110, -110))
)
"""How awkward each curve looks, how far it is slipped to one side, and how far its middle bows."""


def is_long(start: Hex, end: Hex) -> bool:
    return dist(centre(start), centre(end)) > 200


def route(
    start: Hex, end: Hex, pieces: Mapping[Hex, Box], printed: Sequence[Box], arrows: Sequence[Box] = ()
) -> list[Point]:
    """A curve from one hex's pieces to another's, as evenly spaced points."""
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
    for awkwardness, slip, bow in _BENDS:
        if awkwardness >= least:
            break
        line = between_them(bezier(alongside(axis, [slip, slip + bow, slip]), 32))
        if (cost := awkwardness + _flaws(line, near)) < least:
            least, best = cost, line
    return best


def _flaws(line: list[Point], obstacles: Sequence[Box]) -> float:
    """A hidden head counts for more than a hidden shaft."""
    if len(line) < _SHORTEST or not inside(line[len(line) // 2], inset((0, 0, WIDTH, WIDTH), 48)):
        return inf
    samples = line[2:-6:3] * 2 + line[-6:-1:2] * 4
    hidden = sum(
        left <= x <= right and top <= y <= bottom for x, y in samples for left, top, right, bottom in obstacles
    )
    return hidden + max(0, _LONG_ENOUGH - len(line)) * 0.8
