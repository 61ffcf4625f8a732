"""Shows where a unit can go: those hexes stay bright, ringed and labelled, and the rest of the board is dimmed."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.board.labels import Labels
from renderer.board.land.hexes import TILE, TILE_CENTRE, WIDTH, centre, hexagon
from renderer.drawing.geometry import shifted
from renderer.drawing.lettering import Typeface, fitted, length, printable
from renderer.drawing.ornaments import tile
from renderer.drawing.palette import CLEAR, CREAM, INK, Colour
from renderer.drawing.sprites import Mask, Sketch, Sprite, beside, cached, premultiplied, stamp
from rules.core.board import COORDINATES, Hex

_LABEL_WIDTH, _LABEL_HEIGHT, _LABEL_Y = 164, 44, 79
_SIGN_WIDTH = 36
OPEN, HARM, SAFE, BY_AIR, HERE = "#ffd23f", "#ff8fd0", "#a6e887", "#b9e3ff", CREAM
"""A highlight's colours: a place to go, one that is attacked or lost, one that was held or won, and so on."""
_SHADE = "#101c3068"
_FRAME, _SHADE_STRIP = 28, 40


class Highlight(NamedTuple):
    """A highlighted hex's label and colour."""

    label: str
    fill: Colour = OPEN


def highlights_of(highlights: Mapping[Hex, str], origin: Hex | None) -> dict[Hex, Highlight]:
    """Make a highlight for each destination and for the origin, leaving out places that are not on the board."""
    found = {place: Highlight(printable(label)) for place, label in highlights.items() if place in COORDINATES}
    if origin and origin in COORDINATES:
        found[origin] = Highlight(printable(highlights.get(origin, "")) or "from", HERE)
    return found


def draw_rings(board: Image.Image, highlights: Mapping[Hex, Highlight]) -> None:
    for place, highlight in highlights.items():
        stamp(board, _ring(highlight.fill), centre(place))


def dim_other_hexes(board: Image.Image, places: Collection[Hex]) -> None:
    corners = [(int(x) - TILE_CENTRE[0], int(y) - TILE_CENTRE[1]) for x, y in map(centre, places)]
    bright = [board.crop((left, top, left + TILE[0], top + TILE[1])) for left, top in corners]
    shade = premultiplied(Image.new("RGBA", (WIDTH - 2 * _FRAME, _SHADE_STRIP), _SHADE))
    for top in range(_FRAME, WIDTH - _FRAME, _SHADE_STRIP):
        board.paste(shade, (_FRAME, top), shade)
    for corner, patch in zip(corners, bright, strict=True):
        board.paste(patch, corner, _hex_shape())


def draw_captions(board: Image.Image, highlights: Mapping[Hex, Highlight], labels: Labels) -> None:
    for place, highlight in highlights.items():
        if highlight.label:
            stamp(board, _label(highlight, labels.foot(place, small=True)), shifted(centre(place), 0, _LABEL_Y))


@cached
def _hex_shape() -> Mask:
    shape = Image.new("1", TILE)
    ImageDraw.Draw(shape).polygon(hexagon(TILE_CENTRE), 255)
    return shape


@cached
def _ring(fill: Colour) -> Sprite:
    sketch = Sketch(TILE, 3, TILE_CENTRE)
    for scale, colour in ((1, INK), (0.98, fill), (0.84, INK), (0.825, CLEAR)):
        sketch.polygon(hexagon((0, 0), scale), colour)
    return premultiplied(sketch.finish())


def _label(highlight: Highlight, foot: Sprite | None) -> Sprite:
    """Draw a highlight's label. It covers the sign at the hex's foot, so it includes a small copy."""
    parts = [foot] if foot else []
    room = _LABEL_WIDTH - 14 - _SIGN_WIDTH * len(parts)
    size = next(
        (size for size in (36, 31, 27, 23) if length(highlight.label, size, Typeface.SANS) <= room - size / 4), 20
    )
    face = beside([*parts, fitted(highlight.label, size, room, INK, Typeface.SANS)], 3)
    width = face.width + 16
    sprite = tile((width, _LABEL_HEIGHT), 9, highlight.fill)
    stamp(sprite, face, (width / 2, _LABEL_HEIGHT / 2))
    return sprite
