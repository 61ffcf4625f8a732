"""Draws strips below the board that repeat the pieces of crowded hexes at full size."""

from collections.abc import Iterator, Mapping

from PIL import Image

from renderer.board.hexes import WIDTH
from renderer.board.markers import Airship, Block, Pile, Tag, draw_marker
from renderer.board.packing import ROOM, HexContents, is_cramped
from renderer.board.table import table_paper
from renderer.drawing.lettering import Typeface, text
from renderer.drawing.palette import SEPIA
from renderer.drawing.sprites import beside, shrunk, stamp
from rules.core.board import TERRAIN, Hex

STRIP_HEIGHT = 104
_MOST = 2
_LEFT = 270
_HEIGHTS = {Block: 66, Pile: 66, Airship: 54, Tag: 46}


def crowded_hexes(pieces: Mapping[Hex, HexContents]) -> dict[Hex, HexContents]:
    """Choose the territories whose markers are too small to read on the board, contested ones first."""
    places = [place for place in TERRAIN if is_cramped(pieces[place], *ROOM)]
    places.sort(key=lambda place: (-len(pieces[place].forces), -len(pieces[place].others)))
    return {place: pieces[place] for place in places[:_MOST]}


def enlargements(pieces: Mapping[Hex, HexContents]) -> Iterator[Image.Image]:
    """Draw a strip for each crowded hex."""
    for place, contents in crowded_hexes(pieces).items():
        strip, y = table_paper(STRIP_HEIGHT), STRIP_HEIGHT / 2 - 6
        stamp(strip, text(place, 54), (44, y), anchor=0)
        stamp(strip, text("enlarged", 30, SEPIA, Typeface.ITALIC), (130, y + 7), anchor=0)
        groups = [
            beside([draw_marker(marker, _HEIGHTS.get(type(marker), 58)) for marker in group], 10)
            for group in (*contents.forces, contents.others, contents.piles)
            if group
        ]
        stamp(strip, shrunk(beside(groups, 30), WIDTH - _LEFT - 36), (_LEFT, y), anchor=0)
        yield strip
