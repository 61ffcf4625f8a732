"""The parts of the board that never change: the ground and the rivers."""

from functools import lru_cache
from math import hypot, sin, tau

from PIL import Image

from renderer.geometry import APOTHEM, BOARD_HEIGHT, TILE, TILE_CENTRE, WIDTH, Point, between, border, centre, hexagon
from renderer.legend import draw_legend
from renderer.palette import BORDER, GROUND, PAPER, RIVER, RIVER_BANK
from renderer.sprites import Sketch, Sprite, stamp
from rules.board import RIVERS, TERRAIN, Terrain

_MEANDER = 1.75
_RIVER_STEPS = 24


@lru_cache(maxsize=1)
def ground() -> Image.Image:
    """The bare board with its legend. It is shared: copy it to draw on it."""
    board = Image.new("RGB", (WIDTH, BOARD_HEIGHT), PAPER)
    tiles = {terrain: _tile(terrain) for terrain in Terrain}
    for place, terrain in TERRAIN.items():
        stamp(board, tiles[terrain], centre(place))
    draw_legend(board)
    return board


@lru_cache(maxsize=1)
def rivers() -> Sprite:
    """A layer as large as the board. It goes above the marks of control, which would otherwise hide it."""
    sketch = Sketch((WIDTH, BOARD_HEIGHT), zoom=2)
    courses = [_course(*border(*sorted(banks))) for banks in RIVERS]
    for width, colour in ((18, RIVER_BANK), (12, RIVER)):
        for course in courses:
            sketch.line(course, width, colour)
    return sketch.finish()


def _tile(terrain: Terrain) -> Sprite:
    sketch = Sketch(TILE)
    sketch.polygon(hexagon(TILE_CENTRE, APOTHEM + 1.5), BORDER)
    sketch.polygon(hexagon(TILE_CENTRE, APOTHEM - 1.5), GROUND[terrain])
    return sketch.finish()


def _course(start: Point, end: Point) -> list[Point]:
    length = hypot(end[0] - start[0], end[1] - start[1])
    right, down = (start[1] - end[1]) / length, (end[0] - start[0]) / length
    course = []
    for step in range(_RIVER_STEPS + 1):
        x, y = between(start, end, step / _RIVER_STEPS)
        swing = _MEANDER * sin(2 * tau * step / _RIVER_STEPS)
        course.append((x + right * swing, y + down * swing))
    return course
