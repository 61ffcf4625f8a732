"""Draws the chart of points by round."""

from collections.abc import Mapping, Sequence
from math import ceil

from PIL import Image

from renderer.drawing.geometry import Point, shifted
from renderer.drawing.lettering import Typeface, text
from renderer.drawing.ornaments import bar, outline
from renderer.drawing.palette import COLOURS, CREAM, INK, PAPER, RED, SEPIA, mixed
from renderer.drawing.sprites import Sketch, stamp
from renderer.drawing.symbols import badge
from rules.core.factions import Faction

_BADGE = 44
_APART = 2
"""Each line is moved by a few pixels of its own, so that equal scores do not hide one another."""
_GRID = mixed(PAPER, SEPIA, 0.3)


def draw_chart(
    canvas: Image.Image, box: tuple[int, int, int, int], points: Mapping[int, Mapping[Faction, int]], target: int
) -> None:
    """Draw a line for each faction, ending in its emblem: in the margin, or where the faction left the war."""
    if len(points) == 1:  # or the leaders to the emblems would cross the chart, and pass for its lines
        points = {**points, min(points) + 1: points[min(points)]}
    left, top, right, bottom = box[0] + 48, box[1], box[2] - _BADGE - 26, box[3] - 44
    first, last = min(points), max(points)
    most = max(target, *(value for standing in points.values() for value in standing.values()), 0) + 2

    def at(round_: int, value: float) -> Point:
        return left + (right - left) * (round_ - first) / (last - first), bottom - (bottom - top) * value / most

    bar(canvas, (left, top, right, bottom), mixed(CREAM, PAPER, 0.3))
    for value in range(0, most, 5 if most < 40 else 10):
        y = at(first, value)[1]
        bar(canvas, (left, y, right, y + 1), _GRID)
        stamp(canvas, text(str(value), 29, SEPIA), (left - 12, y), anchor=1)
    for round_ in range(first, last + 1, ceil((last - first) / 10)):
        x = at(round_, 0)[0]
        bar(canvas, (x, top, x + 1, bottom), _GRID)
        stamp(canvas, text(str(round_), 29, SEPIA), (x, bottom + 26))
    y = at(first, target)[1]
    for x in range(left, right - 12, 20):
        bar(canvas, (x, y - 1, x + 12, y + 2), RED)
    stamp(canvas, text(f"{target} to win", 27, RED, Typeface.ITALIC), (left + 14, y + 22), anchor=0)
    outline(canvas, (left, top, right + 1, bottom + 1), 2)
    lines = {
        faction: [
            shifted(at(round_, points[round_][faction]), 0, (index - 3) * _APART)
            for round_ in sorted(points)
            if faction in points[round_]
        ]
        for index, faction in enumerate(Faction)
    }
    _draw_lines(canvas, box, {faction: line for faction, line in lines.items() if line}, list(points[max(points)]))


def _draw_lines(
    canvas: Image.Image,
    box: tuple[int, int, int, int],
    lines: Mapping[Faction, list[Point]],
    left_in: Sequence[Faction],
) -> None:
    sketch = Sketch((box[2] - box[0], box[3] - box[1]), 3, (-box[0], -box[1]))
    ends = sorted(left_in, key=lambda faction: lines[faction][-1][1])
    heights = _spaced([lines[faction][-1][1] for faction in ends], box[3] - 44)
    badges = {faction: (box[2] - _BADGE / 2, y) for faction, y in zip(ends, heights, strict=True)}
    for faction, line in sorted(lines.items(), key=lambda item: -item[1][-1][1]):
        if faction in badges:
            sketch.line([line[-1], badges[faction]], 1.5, INK)
        for width, colour in ((7.5, INK), (5, COLOURS[faction].fill)):
            sketch.line(line, width, colour)
    drawn = sketch.finish()
    canvas.paste(drawn, box[:2], drawn)
    for faction, line in lines.items():
        stamp(
            canvas,
            badge(faction, _BADGE if faction in badges else 34, COLOURS[faction]),
            badges.get(faction, line[-1]),
        )


def _spaced(heights: list[float], lowest: float) -> list[float]:
    """Move heights, given in order from the top, apart until badges there do not touch."""
    spaced = list(heights)
    for index in range(1, len(spaced)):
        spaced[index] = max(spaced[index], spaced[index - 1] + _BADGE + 2)
    return [min(y, lowest - (len(spaced) - 1 - index) * (_BADGE + 2)) for index, y in enumerate(spaced)]
