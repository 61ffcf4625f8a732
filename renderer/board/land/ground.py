"""Draws the empty board: an island of hexes in an engraved sea, within a frame."""

from random import Random

from PIL import Image, ImageChops, ImageFilter

from renderer.board.land import engravings, waters
from renderer.board.land.hexes import WIDTH, centre, hexagon, sides
from renderer.board.land.scenery import draw_scenery
from renderer.drawing import ornaments
from renderer.drawing.cache import cached
from renderer.drawing.curves import bezier
from renderer.drawing.geometry import Point, between, inset, shifted
from renderer.drawing.palette import BANK, CREAM, GROUND, LAKE, PAPER, RIVER, SAND, SEA, SEPIA, mixed
from renderer.drawing.sprites import Mask, Sketch, stamp
from rules.core.board import LAKES, TERRAIN, Hex

_SIZE = (WIDTH, WIDTH)
_FRAME = 28
_WATER_LINES = ((46, 45), (31, 70), (20, 100), (11.5, 135), (5, 170))
"""How far from the shore each line runs, and how strong it is."""


@cached
def ground() -> Image.Image:
    tints = Sketch(_SIZE, 1, mode="RGB")
    tints.rectangle((0, 0, *_SIZE), SAND)
    for place, terrain in TERRAIN.items():
        tints.polygon(hexagon(centre(place)), GROUND[terrain])
    board = tints.finish()
    draw_scenery(board)
    board.paste(SEPIA, mask=_grid())
    _draw_sea(board, waters.coast())
    for lake in sorted(LAKES):
        _draw_lake(board, lake)
    stamp(board, ornaments.compass(86), (150, 168))
    stamp(board, engravings.steamer(), (1530, 330))
    _draw_frame(board)
    return ornaments.aged(board)


def _grid() -> Mask:
    sketch = Sketch(_SIZE, 2, mode="L")
    for place in TERRAIN:
        for side in sides(centre(place)):
            sketch.line(side, 1.5, "#d0d0d0")
    return sketch.finish()


def _draw_sea(board: Image.Image, coast: list[Point]) -> None:
    ring, lines, sea = [*coast, coast[0]], Sketch(_SIZE, 2, mode="L"), Sketch(_SIZE, 1, mode="L")
    for reach, strength in _WATER_LINES:
        for width, level in ((2 * reach + 1, strength), (2 * reach - 1, 0)):
            lines.line(ring[:: 1 + int(reach > 15)], width, f"#{f'{level:02x}' * 3}")
    lines.polygon(coast, "black", "white", 2)
    sea.rectangle((0, 0, *_SIZE), "white")
    sea.polygon(coast, "black")
    water = sea.finish()
    shallows = water.reduce(8).filter(ImageFilter.GaussianBlur(3)).resize(_SIZE, Image.Resampling.BILINEAR)
    board.paste(SEA, mask=water)
    board.paste(mixed(SEA, RIVER, 0.45), mask=ImageChops.subtract(water, shallows))
    board.paste(BANK, mask=lines.finish())


def _draw_lake(board: Image.Image, lake: Hex) -> None:
    middle, shore, random = centre(lake), waters.shore(lake), Random(lake)
    sketch = Sketch((220, 220), 3, (110 - middle[0], 110 - middle[1]))
    sketch.polygon(shore, mixed(LAKE, RIVER, 0.66), BANK, 1.8)
    for step, share in enumerate((0.06, 0.14, 0.25)):
        ring = [between(point, middle, share) for point in shore]
        sketch.polygon(ring, mixed(LAKE, RIVER, 0.4 - step * 0.2), mixed(LAKE, BANK, 0.5 - step * 0.13), 0.9)
    for x, y in ((-26, -14), (20, -2), (-16, 18), (16, 38)):
        for crest in range(3):
            start = shifted(middle, x + crest * 10 - 15 + random.uniform(-0.3, 0.3), y)
            sketch.line(bezier([start, shifted(start, 5, 6), shifted(start, 10, 0)], 5), 1.1, mixed(LAKE, BANK, 0.6))
    stamp(board, sketch.finish(), middle)


def _draw_frame(board: Image.Image) -> None:
    """Draw a margin of paper, a heavy line, and the chequered scale of a sea chart."""
    whole = (0, 0, *_SIZE)
    ornaments.outline(board, whole, _FRAME, PAPER)
    ornaments.outline(board, inset(whole, ornaments.MARGIN), 4)
    ornaments.outline(board, inset(whole, _FRAME - 8), 8)
    step = (WIDTH - 2 * _FRAME) / 39
    for start in (_FRAME + step * index for index in range(0, 39, 2)):
        for near in (_FRAME - 7, WIDTH - _FRAME + 1):
            ornaments.bar(board, (start, near, start + step, near + 6), CREAM)
            ornaments.bar(board, (near, start, near + 6, start + step), CREAM)
