"""Ways of looking at pictures."""

from dataclasses import replace
from itertools import combinations

from PIL import Image

from renderer.board.land.hexes import TILE, WIDTH, centre
from renderer.board.layers import draw_board
from renderer.drawing.geometry import box_around
from renderer.war.map import layout_of

_BOARD = Image.new("RGB", (WIDTH, WIDTH))


def hex_of(scene, place):
    return hex_in(layout_of(scene), place)


def hex_in(layout, place):
    """Only that hex's land and pieces are drawn, which halves the time."""
    control = {one: owner for one, owner in layout.control.items() if one == place}
    draw_board(_BOARD, replace(layout, control=control, pieces={place: layout.pieces[place]}))
    return _BOARD.crop(box_around(centre(place), *TILE))


def assert_all_differ(pictures):
    for (one, first), (other, second) in combinations(enumerate(pictures), 2):
        assert first != second, f"variants {one} and {other} look the same"
