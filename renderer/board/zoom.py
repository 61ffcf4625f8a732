"""Draws one hex and its neighbours at twice the size."""

from dataclasses import replace

from PIL import Image

from renderer.board.highlights import HERE, Highlight
from renderer.board.land.hexes import WIDTH, around, centre
from renderer.board.layers import BoardLayout, draw_board, middle_of, packed_on
from renderer.drawing.sprites import stamp
from rules.core.board import Hex

SCALE = 2
_SIZE = 600
"""Of the square that is cut from the board."""


def compose_zoom(layout: BoardLayout, place: Hex) -> Image.Image:
    """Enlarge the land, and draw the pieces anew on it, so that even the smallest are sharp."""
    near = [place, *filter(None, around(place))]
    board = Image.new("RGB", (WIDTH, WIDTH), None)
    draw_board(board, replace(layout, highlights={place: Highlight("", HERE)}, bright=near), left_bare=near)
    left, top = (max(0, min(WIDTH - _SIZE, int(middle) - _SIZE // 2)) for middle in centre(place))
    picture = board.crop((left, top, left + _SIZE, top + _SIZE)).resize((_SIZE * SCALE,) * 2, Image.Resampling.BICUBIC)
    for one in near:
        if pieces := layout.pieces.get(one):
            x, y = middle_of(one)
            stamp(picture, packed_on(one, pieces).sprite(SCALE), ((x - left) * SCALE, (y - top) * SCALE))
    return picture
