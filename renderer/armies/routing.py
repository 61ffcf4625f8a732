"""Bending an arrow so that names and counters hide as little of it as they can."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import dist, inf

from renderer.geometry import WIDTH, Box, Point, between, box_around, centre, inset, inside
from renderer.ink.curves import alongside, bezier, divided
from rules.board import Hex

_STEP = 6
_SHORTEST, _LONG_ENOUGH = 8, 19
"""In steps."""

_BENDS = sorted(
    (abs(slip) / 25 + abs(bow) / 50, slip, bow)
    for slip, bow in product((0, 24, -24, 44, -44, 60, -60), (30, -30, 70, -70, 110, -110))
)
"""How awkward each curve looks, how far it is slipped to one side, and how far its middle bows."""


def route(start: Hex, end: Hex, pieces: Mapping[Hex, Box], obstacles: Sequence[Box]) -> list[Point]:
    """A curve from one hex's pieces to another's, as evenly spaced points."""
    first, last = centre(start), centre(end)
    axis, far = [first, between(first, last, 0.5), last], dist(first, last) > 200
    reach = box_around(axis[1], abs(last[0] - first[0]) + 260, abs(last[1] - first[1]) + 260)
    near = [box for box in obstacles if inside(box[:2], reach) or inside(box[2:], reach)]
    leaving, reaching = (inset(pieces.get(place) or box_around(centre(place), 20, 20), -3) for place in (start, end))
    least, best = inf, divided([between(first, last, 0.3), between(first, last, 0.7)], _STEP)
    for awkwardness, slip, bow in _BENDS:
        if awkwardness >= least:
            break
        if far and abs(slip) not in (0, 44):  # long curves are slow to try
            continue
        controls = alongside(axis, [slip, slip + bow * (1.5 if far else 1), slip])
        curve = divided(bezier(controls, 24), _STEP) if far else bezier(controls, 32)
        line = [point for point in curve if not inside(point, leaving) and not inside(point, reaching)]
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
