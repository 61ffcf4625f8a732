"""Fitting a hex's counters into the room it has: as large as they can be, and none on top of another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from PIL import ImageFilter

from renderer.board.counters import Airship, Block, Counter, Tag, draw_counter
from renderer.drawing.cache import kept
from renderer.drawing.geometry import inset
from renderer.drawing.palette import CREAM, thinned
from renderer.drawing.sprites import Sketch, Sprite, beside, premultiplied, shrunk, span, stacked, tinted

ROOM = (164, 102)
"""The width and height that a territory has for its pieces."""
_HEIGHTS = (
    (66, 50), (62, 42), (60, 40), (58, 36), (54, 32), (50, 30), (48, 26), (44, 24), (38, 24), (40, 20), (36, 19),
    (32, 17), (30, 15), (24, 14),
)  # fmt: skip
"""The heights of blocks and of other counters, in the order they are tried. Blocks keep their size longest."""

_GAP = 1
_READABLE = 24
_ALWAYS_ROOMY = 3


@dataclass(frozen=True)
class Pieces:
    """All that is on one hex: a line for each force, and then the rest."""

    lines: tuple[tuple[Counter, ...], ...] = ()
    others: tuple[Counter, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.lines or self.others)


@kept
def pack(pieces: Pieces, width: int, height: int) -> Sprite:
    """All the counters as one sprite that is no larger than that."""
    for rows in _arrangements(pieces, width, _HEIGHTS):
        if _fit(rows, width, height):
            break
    whole = stacked([beside(row, _GAP) for row in rows], _GAP)
    return shrunk(whole, min(width, whole.width * height // whole.height))


def cramped(pieces: Pieces, width: int, height: int) -> bool:
    """Whether some of the counters are too small to read in that much room."""
    if sum(map(len, pieces.lines)) + len(pieces.others) <= _ALWAYS_ROOMY:
        return False
    heights = [(large, small) for large, small in reversed(_HEIGHTS) if small >= _READABLE]
    return not any(_fit(rows, width, height) for rows in _arrangements(pieces, width, heights))


@kept
def clearing(width: int, height: int) -> Sprite:
    """A soft patch of paper to lie under counters of that size, since small figures are lost among trees and roofs."""
    size = width + 40, height + 40
    patch = Sketch(size, 1, mode="L")
    patch.rectangle(inset((0, 0, *size), 16), "white", 20)
    return premultiplied(tinted(patch.finish().filter(ImageFilter.GaussianBlur(8)), thinned(CREAM, 0.55)))


def _fit(rows: list[list[Sprite]], width: int, height: int) -> bool:
    return span(map(_height, rows), _GAP) <= height and all(_width(row) <= width for row in rows)


def _arrangements(pieces: Pieces, width: int, heights: Iterable[tuple[int, int]]) -> Iterator[list[list[Sprite]]]:
    for large, small in heights:
        lines = [_drawn(line, large, small if len(pieces.lines) == 1 else large * 7 // 10) for line in pieces.lines]
        others = _drawn(pieces.others, large, small)
        if len(lines) == 1 and _width(lines[0] + others) <= width - 14:
            yield [lines[0] + others]
        yield lines + _wrapped([], others, width)
        yield _wrapped(lines, others, width)


def _drawn(counters: Iterable[Counter], large: int, small: int) -> list[Sprite]:
    heights = {Block: large, Airship: min(small, 38), Tag: min(small, 36)}
    return [draw_counter(counter, heights.get(type(counter), small)) for counter in counters]


def _wrapped(begun: list[list[Sprite]], sprites: Iterable[Sprite], width: int) -> list[list[Sprite]]:
    """Each sprite goes into the first row with room for it. Two forces keep their rows to themselves."""
    rows = [list(row) for row in begun]
    closed = len(rows) if len(rows) > 1 else 0
    for sprite in sprites:
        if row := next((row for row in rows[closed:] if _width([*row, sprite]) <= width), None):
            row.append(sprite)
        else:
            rows.append([sprite])
    return rows


def _width(row: list[Sprite]) -> int:
    return span((sprite.width for sprite in row), _GAP)


def _height(row: list[Sprite]) -> int:
    return max(sprite.height for sprite in row)
