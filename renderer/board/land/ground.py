"""Draws the empty board: an island of hexes with its scenery, in an engraved sea, within a frame."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import dist
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from renderer.board.land import engravings, waters
from renderer.board.land.hexes import WIDTH, centre, depth, hexagon, sides
from renderer.drawing import ornaments
from renderer.drawing.geometry import Point, between, bezier, inset, inside, shifted
from renderer.drawing.palette import BANK, CREAM, GROUND, LAKE, PAPER, RIVER, SAND, SEA, SEPIA, mixed
from renderer.drawing.sprites import Mask, Sketch, Sprite, stamp
from rules.core.board import LAKES, TERRAIN, TUNNELS, Hex, Terrain

_VARIANTS = 6
_NAME_CLEARING = (-44, -110, 60, -44)
_CHURCHYARD = (-95, -36, -48, 20)
_TUNNEL_CLEARING = (-30, 62, 30, 110)


class _Scenery(NamedTuple):
    kinds: tuple[Callable[[Random], Sprite], ...]
    spacing: float
    half_width: float
    height: float


_SCENERY: Mapping[Terrain, _Scenery] = {
    Terrain.FOREST: _Scenery((engravings.fir, engravings.fir, engravings.oak), 19, 7, 24),
    Terrain.MOUNTAIN: _Scenery((engravings.peak,), 33, 24, 36),
    Terrain.TUNDRA: _Scenery((engravings.drift, engravings.tuft) * 2 + (engravings.snowy_fir,), 27, 14, 15),
    Terrain.VILLAGE: _Scenery((engravings.house,) * 4 + (engravings.oak,), 32, 14, 18),
}


def draw_scenery(land: Image.Image) -> None:
    random = Random(1920)
    stock = {
        terrain: [kind(random) for kind in planting.kinds for _ in range(_VARIANTS // len(planting.kinds) + 1)]
        for terrain, planting in _SCENERY.items()
    }
    for place, terrain in TERRAIN.items():
        if terrain is Terrain.FARM:
            stamp(land, engravings.fields(random), centre(place))
        elif terrain is Terrain.FACTORY:
            stamp(land, engravings.factory(), centre(place))
    for place, terrain in TERRAIN.items():
        if terrain in _SCENERY:
            _plant(land, place, stock[terrain], random)


def _plant(land: Image.Image, place: Hex, stock: list[Sprite], random: Random) -> None:
    landmarks = {(-56.0, 22.0): engravings.church()} if TERRAIN[place] is Terrain.VILLAGE else {}
    spots = list(landmarks)
    for spot in _candidates(place, random):
        crowding = landmarks and inside(spot, _CHURCHYARD)
        if not crowding and all(dist(spot, other) >= _SCENERY[TERRAIN[place]].spacing for other in spots):
            spots.append(spot)
    for spot in sorted(spots, key=lambda spot: spot[1]):
        stamp(land, landmarks.get(spot) or random.choice(stock), shifted(centre(place), *spot))


def _candidates(place: Hex, random: Random) -> Iterator[Point]:
    """Yield random spots for something that must stay inside the hex, and clear of its name and tunnel."""
    _, _, half, height = _SCENERY[TERRAIN[place]]
    clearings = [_NAME_CLEARING, _TUNNEL_CLEARING] if place in TUNNELS else [_NAME_CLEARING]
    for _ in range(320):
        x, y = random.uniform(-90, 90), random.uniform(-70, 100)
        corners = (x - half, y), (x + half, y), (x, y - height)
        if all(depth(corner) > 6 and not any(inside(corner, box) for box in clearings) for corner in corners):
            yield x, y


_SIZE = (WIDTH, WIDTH)
_FRAME = 28
_STRIP = WIDTH // 8
"""The board is aged a strip at a time, to save memory."""
_WATER_LINES = ((46, 45), (31, 70), (20, 100), (11.5, 135), (5, 170))
"""How far from the shore each line runs, and how strong it is."""


@lru_cache(maxsize=1)
def ground() -> Image.Image:
    """Draw the empty land. It is kept apart from the sprites, since a few mats would push it out of their cache."""
    board = _tints()
    draw_scenery(board)
    board.paste(SEPIA, mask=_grid())
    _draw_sea(board, waters.coast())
    for lake in sorted(LAKES):
        _draw_lake(board, lake)
    stamp(board, ornaments.compass(86), (150, 168))
    stamp(board, engravings.steamer(), (1530, 330))
    _draw_frame(board)
    for top in range(0, WIDTH, _STRIP):
        strip = 0, top, WIDTH, top + _STRIP
        board.paste(ImageChops.subtract(board.crop(strip), ornaments.stains(strip)), strip)
    return board


def _tints() -> Image.Image:
    tints = Sketch(_SIZE, 1, mode="RGB")
    tints.rectangle((0, 0, *_SIZE), SAND)
    for place, terrain in TERRAIN.items():
        tints.polygon(hexagon(centre(place)), GROUND[terrain])
    return tints.finish()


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
