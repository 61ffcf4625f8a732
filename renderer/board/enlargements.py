"""Draws strips below the board that repeat the pieces of crowded hexes at full size."""

from collections.abc import Iterator, Mapping
from itertools import islice

from PIL import Image

from renderer.board.land.hexes import WIDTH
from renderer.board.markers import Airship, Block, Pile, Tag, draw_marker
from renderer.board.packing import ROOM, HexContents, is_cramped
from renderer.board.table import table_paper
from renderer.drawing.lettering import Typeface, text
from renderer.drawing.palette import SEPIA
from renderer.drawing.sprites import Sprite, beside, shrunk, stamp
from rules.core.board import TERRAIN, Hex

STRIP_HEIGHT = 104
_LEFT = 270
_ROOM = WIDTH - _LEFT - 36
_ROW = 86


def crowded_hexes(pieces: Mapping[Hex, HexContents]) -> dict[Hex, HexContents]:
    """Choose the territories whose markers are too small to read on the board, contested ones first."""
    places = [place for place in TERRAIN if is_cramped(pieces[place], *ROOM)]
    places.sort(key=lambda place: (-len(pieces[place].forces), -len(pieces[place].others + pieces[place].piles)))
    return {place: pieces[place] for place in places}


def enlargements(pieces: Mapping[Hex, HexContents], most: int) -> Iterator[Image.Image]:
    """Draw a strip for each of the most crowded hexes."""
    for place, contents in islice(crowded_hexes(pieces).items(), most):
        rows = _rows(contents)
        strip, y = table_paper(STRIP_HEIGHT + _ROW * (len(rows) - 1)), STRIP_HEIGHT / 2 - 6
        stamp(strip, text(place, 54), (44, y), anchor=0)
        stamp(strip, text("enlarged", 30, SEPIA, Typeface.ITALIC), (130, y + 7), anchor=0)
        for index, row in enumerate(rows):
            stamp(strip, shrunk(row, _ROOM), (_LEFT, y + _ROW * index), anchor=0)
        yield strip


def _rows(contents: HexContents) -> list[Sprite]:
    """Draw the markers in one row, or the resources in a second if they would make it too wide."""
    large, small = contents.sizes.enlarged
    heights = {Block: large, Pile: large, Airship: 54, Tag: 46}
    groups = [
        beside([draw_marker(marker, heights.get(type(marker), small)) for marker in group], 10)
        for group in (*contents.forces, contents.others, contents.piles)
        if group
    ]
    row = beside(groups, 30)
    return [beside(groups[:-1], 30), groups[-1]] if contents.piles and groups[1:] and row.width > _ROOM else [row]
