"""Fitting a hex's counters into the room it has: as large as they can be, and none on top of another."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from renderer.counters import Counter, draw_counter
from renderer.pieces import Pieces
from renderer.sprites import Sprite, beside, span, stacked

_HEIGHTS = (
    (66, 44), (62, 42), (58, 38), (54, 35), (50, 32), (46, 30), (44, 28), (40, 26),
    (38, 24), (34, 24), (32, 22), (30, 21), (28, 20), (26, 19), (26, 17), (24, 15), (20, 14),
)  # fmt: skip
"""The heights of large and small counters, in the order they are tried. Division counts keep their size longest."""

_GAP = 3


@lru_cache(maxsize=512)
def pack(pieces: Pieces, width: int, height: int) -> Sprite:
    """All the counters as one sprite, which for any possible position is no larger than that."""
    for rows in _arrangements(pieces, width):
        if span(map(_height, rows), _GAP) <= height and all(_width(row) <= width for row in rows):
            break
    return stacked([beside(row, _GAP) for row in rows], _GAP)


def _arrangements(pieces: Pieces, width: int) -> Iterator[list[list[Sprite]]]:
    for large, small in _HEIGHTS:
        lines = [_drawn(line, large) for line in pieces.lines]
        others = _drawn(pieces.others, small)
        yield lines + _wrapped(others, width)
        if len(lines) == 1:
            yield _wrapped(lines[0] + others, width)


def _drawn(counters: Iterable[Counter], height: int) -> list[Sprite]:
    return [draw_counter(counter, height) for counter in counters]


def _wrapped(sprites: Iterable[Sprite], width: int) -> list[list[Sprite]]:
    """Each sprite goes into the first row with room for it."""
    rows: list[list[Sprite]] = []
    for sprite in sprites:
        if row := next((row for row in rows if _width([*row, sprite]) <= width), None):
            row.append(sprite)
        else:
            rows.append([sprite])
    return rows


def _width(row: list[Sprite]) -> int:
    return span((sprite.width for sprite in row), _GAP)


def _height(row: list[Sprite]) -> int:
    return max(sprite.height for sprite in row)
