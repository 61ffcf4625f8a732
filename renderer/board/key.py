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

LEFT_PANEL = (38, 1428, 492, 1578)
RIGHT_PANEL = (930, 1428, 1578, 1578)

_TOP = 1420
_SYMBOL_HEIGHT = 30


class KeyPanel(NamedTuple):
    """A panel's place, its symbols by their meanings, and how far from its left side each column of symbols is."""

    box: tuple[int, int, int, int]
    entries: Mapping[str, Sprite]
    columns: tuple[int, ...]


Key: TypeAlias = Callable[[], list[KeyPanel]]


def draw_key(board: Image.Image, key: Key) -> None:
    board.paste(_foot_of_board(key), (0, _TOP))


def marker_samples(markers: Mapping[str, Marker]) -> dict[str, Sprite]:
    return {meaning: draw_marker(marker, _SYMBOL_HEIGHT) for meaning, marker in markers.items()}


def hatching_sample(colour: Colour) -> Sprite:
    return hatching(colour).crop((66, 80, 126, 124)).reduce(2)


def arrow_sample(style: ArrowStyle) -> Sprite:
    sprite = Image.new("RGB", (60, _SYMBOL_HEIGHT), CREAM)
    draw_arrow(sprite, divided([(6, 15), (54, 15)], 3.3), NEUTRAL, style, 0.5)
    return sprite.convert("RGBA")


def river_sample() -> Sprite:
    sketch = Sketch((52, 24))
    for width, colour in ((10, BANK), (7, RIVER)):
        sketch.line(bezier([(6, 14), (20, -2), (32, 26), (46, 10)]), width, colour)
    return sketch.finish()


@cached
def _foot_of_board(key: Key) -> Image.Image:
    """Draw the key on the empty board, under the paper's stains. Only this strip is cached for each key."""
    strip = 0, _TOP, WIDTH, WIDTH
    foot = ImageChops.add(ground().crop(strip), stains(strip))
    for (left, top, right, bottom), entries, columns in key():
        _draw_panel(foot, (left, top - _TOP, right, bottom - _TOP), entries, columns)
    return ImageChops.subtract(foot, stains(strip))


def _draw_panel(board: Image.Image, box: Box, entries: Mapping[str, Sprite], columns: tuple[int, ...]) -> None:
    stamp(board, plaque(int(box[2] - box[0]), int(box[3] - box[1])), between(box[:2], box[2:], 0.5))
    rows = -(-len(entries) // len(columns))
    for index, (meaning, symbol) in enumerate(entries.items()):
        column, row = divmod(index, rows)
        x, y = box[0] + columns[column], box[1] + 10 + (box[3] - box[1] - 20) * (row + 0.5) / rows
        stamp(board, symbol, (x, y))
        stamp(board, text(meaning, 21, INK, Typeface.ITALIC), (x + (33 if column == 0 else 22), y), anchor=0)
