"""Fits a hex's markers into its room: as large as they can be, and none on top of another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter

from renderer.board.markers import LEAST_COUNT, Airship, Block, Figure, Marker, Pile, Tag, draw_marker
from renderer.drawing.geometry import Point, inset, shifted
from renderer.drawing.palette import CREAM, GLOW, translucent
from renderer.drawing.sprites import (
    Sketch,
    Sprite,
    blank,
    cached,
    haloed,
    lay,
    premultiplied,
    shrunk,
    span,
    stamp,
    tinted,
)
from rules.core.factions import Faction

ROOM = (164, 102)
"""The width and height that a territory has for its pieces."""
_GAP = 1
_GLOW_REACH = 10


@dataclass(frozen=True, eq=False)
class Sizes:
    """Pairs of heights, for blocks and for other markers: those to try on a hex, in order, and those in a strip."""

    heights: Sequence[tuple[int, int]]
    readable: int  # the least height of other markers that can be read on a phone
    enlarged: tuple[int, int]


BLOCKS_FIRST = Sizes(
    heights=(
        (66, 50), (62, 42), (60, 40), (58, 36), (54, 32), (50, 30), (48, 26), (44, 24), (38, 24), (40, 20), (36, 19),
        (32, 17), (30, 15), (24, 14),
    ),
    readable=24,
    enlarged=(66, 58),
)  # fmt: skip
"""For the war, where the number of divisions matters most."""

EVEN_SIZES = Sizes(
    heights=(
        (62, 52), (56, 50), (56, 45), (50, 45), (56, 40), (50, 40), (44, 45), (44, 40), (50, 36), (44, 36), (39, 40),
        (39, 36), (39, 30), (33, 33), (33, 28), (28, 24), (24, 20), (26, 17),
    ),
    readable=36,
    enlarged=(78, 72),
)  # fmt: skip
"""For the first half, where the resources have numbers to read too."""


@dataclass(frozen=True)
class HexContents:
    """All the markers on one hex: a row for each force, the rest, and the resources."""

    forces: tuple[tuple[Marker, ...], ...] = ()
    others: tuple[Marker, ...] = ()
    piles: tuple[Pile, ...] = ()
    sizes: Sizes = BLOCKS_FIRST

    def __bool__(self) -> bool:
        return bool(self.forces or self.others or self.piles)


class _Sized(NamedTuple):
    """A marker, the height at which it is asked for, and the room that it then takes."""

    marker: Marker
    asked: int
    width: int
    height: int


class Packing(NamedTuple):
    """A hex's markers with their top left corners, the room that they would take, and the room that they are given."""

    placed: tuple[tuple[_Sized, int, int], ...]
    natural: tuple[int, int]
    size: tuple[int, int]
    readable: bool

    def sprite(self, scale: int = 1) -> Sprite:
        """Draw all the markers as one sprite, at so many times their size."""
        return _as_sprite(self, scale)

    def draw(self, board: Image.Image, middle: Point) -> None:
        if self.size != self.natural:
            stamp(board, self.sprite(), middle)
            return
        left, top = int(middle[0] - self.size[0] / 2 + 0.5), int(middle[1] - self.size[1] / 2 + 0.5)
        for one, x, y in self.placed:
            lay(board, _for_the_board(one.marker, one.asked), left + x, top + y)

    def draw_glow(self, board: Image.Image, middle: Point, faction: Faction) -> None:
        """Draw a bright margin around where that faction's markers will lie."""
        share = self.size[0] / self.natural[0]
        for one, x, y in self.placed:
            if isinstance(one.marker, Block | Figure | Airship) and one.marker.faction is faction:
                right, down = x + (one.width - self.natural[0]) / 2, y + (one.height - self.natural[1]) / 2
                stamp(board, _glow(one.marker, one.asked), shifted(middle, right * share, down * share))


@lru_cache(maxsize=2048)
def arrange(pieces: HexContents, width: int, height: int) -> Packing:
    """Arrange all the markers in centred rows, in no more room than that."""
    readable = False
    for small, rows in _arrangements(pieces, width):
        if _fit(rows, width, height):
            readable = small >= pieces.sizes.readable
            break
    wide, tall = max(map(_width, rows)), span(map(_height, rows), _GAP)
    placed, top = [], 0
    for row in rows:
        left = (wide - _width(row)) // 2
        for one in row:
            placed.append((one, left, top + (_height(row) - one.height) // 2))
            left += one.width + _GAP
        top += _height(row) + _GAP
    given = min(wide, width, wide * height // tall)
    return Packing(tuple(placed), (wide, tall), (given, max(1, tall * given // wide)), readable)


@cached
def _for_the_board(marker: Marker, height: int) -> Sprite:
    return premultiplied(draw_marker(marker, height))


@cached
def _glow(marker: Marker, height: int) -> Sprite:
    return premultiplied(haloed(draw_marker(marker, height), _GLOW_REACH, GLOW))


@cached
def _as_sprite(packing: Packing, scale: int) -> Sprite:
    whole = blank(packing.natural[0] * scale, packing.natural[1] * scale)
    for one, x, y in packing.placed:
        whole.alpha_composite(draw_marker(one.marker, one.asked * scale), (x * scale, y * scale))
    return shrunk(whole, packing.size[0] * scale)


def is_cramped(pieces: HexContents, width: int, height: int) -> bool:
    """Tell whether some of the markers are too small to read in that much room."""
    return bool(pieces) and not arrange(pieces, width, height).readable


@cached
def backdrop(width: int, height: int) -> Sprite:
    """Draw a soft patch of paper to lie under markers, since small ones are lost among trees and roofs."""
    size = width + 40, height + 40
    patch = Sketch(size, 1, mode="L")
    patch.rectangle(inset((0, 0, *size), 16), "white", 20)
    return premultiplied(tinted(patch.finish().filter(ImageFilter.GaussianBlur(8)), translucent(CREAM, 0.55)))


def _fit(rows: list[list[_Sized]], width: int, height: int) -> bool:
    return span(map(_height, rows), _GAP) <= height and all(_width(row) <= width for row in rows)


def _arrangements(pieces: HexContents, width: int) -> Iterator[tuple[int, list[list[_Sized]]]]:
    """Yield ever smaller arrangements, each with the height of its lesser markers."""
    for large, small in pieces.sizes.heights:
        lines = [
            _measured(line, large, small if len(pieces.forces) == 1 else large * 7 // 10) for line in pieces.forces
        ]
        others, piles = _measured(pieces.others, large, small), _measured(pieces.piles, large, small)
        if len(lines) == 1 and _width(lines[0] + others) <= width - 14:
            yield small, [lines[0] + others, *_wrapped([], piles, width)]
        yield small, lines + _wrapped([], others + piles, width)
        yield small, _wrapped(lines, others + piles, width)


def _measured(markers: Iterable[Marker], large: int, small: int) -> list[_Sized]:
    heights = {Block: large, Airship: min(small, 38), Tag: min(small, 36)}
    counted = max(small, min(large * 2 // 3, LEAST_COUNT))
    return [_sized(one, counted if _has_count(one) else heights.get(type(one), small)) for one in markers]


def _has_count(marker: Marker) -> bool:
    return isinstance(marker, Figure) and marker.number > 1


@lru_cache(maxsize=4096)
def _sized(marker: Marker, height: int) -> _Sized:
    """Measure a marker. Most heights that are tried are not used, so the size is kept longer than the sprite."""
    return _Sized(marker, height, *draw_marker(marker, height).size)


def _wrapped(begun: list[list[_Sized]], markers: Iterable[_Sized], width: int) -> list[list[_Sized]]:
    """Put each marker into the first row with room for it. Two forces keep their rows to themselves."""
    rows = [list(row) for row in begun]
    closed = len(rows) if len(rows) > 1 else 0
    for marker in markers:
        if row := next((row for row in rows[closed:] if _width([*row, marker]) <= width), None):
            row.append(marker)
        else:
            rows.append([marker])
    return rows


def _width(row: list[_Sized]) -> int:
    return span((marker.width for marker in row), _GAP)


def _height(row: list[_Sized]) -> int:
    return max(marker.height for marker in row)
