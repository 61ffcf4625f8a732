"""The map's key: two panels in the sea at the foot of the board. Each half of the game lists its own entries."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops

from renderer.board.arrows import ArrowStyle, draw_arrow
from renderer.board.borders import hatching
from renderer.board.land.ground import ground
from renderer.board.land.hexes import WIDTH
from renderer.board.markers import Marker, draw_marker
from renderer.drawing.geometry import Box, between, bezier, divided
from renderer.drawing.lettering import Typeface, text
from renderer.drawing.ornaments import plaque, stains
from renderer.drawing.palette import BANK, CREAM, INK, NEUTRAL, RIVER, Colour
from renderer.drawing.sprites import Sketch, Sprite, cached, stamp

LEFT_PANEL = (36, 1408, 522, 1582)
RIGHT_PANEL = (924, 1408, 1580, 1582)
SYMBOL_HEIGHT = 36
TEXT_SIZE = 30
"""Its capitals are 6 pixels high on a phone that shows the map 400 wide."""

_TOP = 1402
_ROWS = 4
_MARGIN, _GAP = 13, 4


class KeyPanel(NamedTuple):
    """A panel's place, and its symbols by their meanings, column by column."""

    box: tuple[int, int, int, int]
    entries: Mapping[str, Sprite]


Key: TypeAlias = Callable[[], list[KeyPanel]]


def draw_key(board: Image.Image, key: Key) -> None:
    board.paste(_foot_of_board(key), (0, _TOP))


def marker_samples(markers: Mapping[str, Marker]) -> dict[str, Sprite]:
    return {meaning: draw_marker(marker, SYMBOL_HEIGHT) for meaning, marker in markers.items()}


def hatching_sample(colour: Colour) -> Sprite:
    return hatching(colour).crop((78, 96, 114, 126))


def arrow_sample(style: ArrowStyle) -> Sprite:
    sprite = Image.new("RGB", (48, SYMBOL_HEIGHT), CREAM)
    draw_arrow(sprite, divided([(4, 18), (43, 18)], 3.3), NEUTRAL, style, 0.55)
    return sprite.convert("RGBA")


def river_sample() -> Sprite:
    sketch = Sketch((38, 26))
    for width, colour in ((12, BANK), (9, RIVER)):
        sketch.line(bezier([(6, 16), (16, -2), (22, 28), (32, 10)]), width, colour)
    return sketch.finish()


@cached
def _foot_of_board(key: Key) -> Image.Image:
    """Draw the key on the empty board, under the paper's stains. Only this strip is cached for each key."""
    strip = 0, _TOP, WIDTH, WIDTH
    foot = ImageChops.add(ground().crop(strip), stains(strip))
    for (left, top, right, bottom), entries in key():
        _draw_panel(foot, (left, top - _TOP, right, bottom - _TOP), entries)
    return ImageChops.subtract(foot, stains(strip))


def _draw_panel(board: Image.Image, box: Box, entries: Mapping[str, Sprite]) -> None:
    """Draw the entries in columns, each as wide as it needs, with the spare room shared between them."""
    stamp(board, plaque(int(box[2] - box[0]), int(box[3] - box[1])), between(box[:2], box[2:], 0.5))
    columns, left = columns_of(entries), box[0] + _MARGIN
    spare = (box[2] - box[0] - 2 * _MARGIN - sum(column.width for column in columns)) / len(columns)
    for column in columns:
        for row, (symbol, meaning) in enumerate(column.rows):
            x, y = left + spare / 2, box[1] + 10 + (box[3] - box[1] - 20) * (row + 0.5) / _ROWS
            stamp(board, symbol, (x + column.indent / 2, y))
            stamp(board, meaning, (x + column.indent + _GAP, y), anchor=0)
        left += column.width + spare


class Column(NamedTuple):
    """A column's symbols with their meanings, the width of its widest symbol, and its own."""

    rows: list[tuple[Sprite, Sprite]]
    indent: int
    width: int


def columns_of(entries: Mapping[str, Sprite]) -> list[Column]:
    drawn = [(symbol, text(meaning, TEXT_SIZE, INK, Typeface.SANS)) for meaning, symbol in entries.items()]
    columns = []
    for rows in (drawn[first : first + _ROWS] for first in range(0, len(drawn), _ROWS)):
        indent = max(symbol.width for symbol, _ in rows)
        columns.append(Column(rows, indent, indent + _GAP + max(meaning.width for _, meaning in rows)))
    return columns
