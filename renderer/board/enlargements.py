"""TODO."""

from collections.abc import Mapping

from PIL import Image

from renderer.board.counters import Airship, Block, Tag, draw_counter
from renderer.board.hexes import WIDTH
from renderer.board.packing import ROOM, Pieces, cramped
from renderer.board.table import ledger
from renderer.drawing.lettering import Face, text
from renderer.drawing.palette import SEPIA
from renderer.drawing.sprites import beside, shrunk, stamp
from rules.core.board import TERRAIN, Hex

STRIP = 104
_MOST = 2
_LEFT = 270
_HEIGHTS = {Block: 66, Airship: 54, Tag: 46}


def fullest(pieces: Mapping[Hex, Pieces]) -> dict[Hex, Pieces]:
    """The territories whose counters are too small to read on the board, contested ones first."""
    places = [place for place in TERRAIN if cramped(pieces[place], *ROOM)]
    places.sort(key=lambda place: (-len(pieces[place].lines), -len(pieces[place].others)))
    return {place: pieces[place] for place in places[:_MOST]}


def draw_enlargements(picture: Image.Image, enlarged: Mapping[Hex, Pieces]) -> None:
    for index, (place, pieces) in enumerate(enlarged.items()):
        top = WIDTH + index * STRIP
        picture.paste(ledger(STRIP), (0, top))
        y = top + STRIP / 2 - 6
        stamp(picture, text(place, 54), (44, y), anchor=0)
        stamp(picture, text("enlarged", 30, SEPIA, Face.ITALIC), (130, y + 7), anchor=0)
        groups = [
            beside([draw_counter(counter, _HEIGHTS.get(type(counter), 58)) for counter in group], 10)
            for group in (*pieces.lines, pieces.others)
            if group
        ]
        stamp(picture, shrunk(beside(groups, 30), WIDTH - _LEFT - 36), (_LEFT, y), anchor=0)
