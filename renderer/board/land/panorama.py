"""Draws a view across a kind of terrain, for pieces to stand in."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from random import Random

from PIL import Image, ImageOps

from renderer.board.land import engravings
from renderer.drawing.geometry import Point, bezier, box_around, polar, smoothed
from renderer.drawing.ornaments import outline
from renderer.drawing.palette import BANK, COLOURS, CREAM, GOLD, GROUND, INK, LAKE, PAPER, SEPIA, mixed, translucent
from renderer.drawing.sprites import Sketch, Sprite, cached, stamp
from renderer.drawing.symbols import Symbol, outlined_symbol
from rules.core.board import Terrain
from rules.core.factions import Faction

SIZE = (1120, 330)

_HORIZON = 160
_SKYLINES: Mapping[Terrain, tuple[int, tuple[Callable[[Random, int], Sprite], ...]]] = {
    Terrain.FACTORY: (110, (engravings.house,)),
    Terrain.FARM: (210, (engravings.oak, engravings.oak, engravings.house)),
    Terrain.FOREST: (34, (engravings.fir, engravings.fir, engravings.oak)),
    Terrain.LAKE: (60, (engravings.fir,)),
    Terrain.MOUNTAIN: (120, (engravings.peak,)),
    Terrain.TUNDRA: (100, (engravings.drift, engravings.drift, engravings.snowy_fir, engravings.tuft)),
    Terrain.VILLAGE: (84, (engravings.house, engravings.house, engravings.house, engravings.oak)),
}
"""For each terrain, how far apart things stand, and what they are."""


def stand(view: Image.Image, symbol: Symbol, size: int, side: Faction, foot: Point, sign: int) -> None:
    """Draw a piece with its shadow. With a positive `sign` it faces left."""
    stamp(view, _shadow(size), (foot[0], foot[1] - 4))
    stamp(view, _piece(symbol, size, side, sign > 0), (foot[0], foot[1] - size / 2))


@cached
def _shadow(size: int) -> Sprite:
    shadow = Sketch((size, 16), 2)
    shadow.ellipse(box_around((size / 2, 8), size * 0.85, size / 11), translucent(INK, 0.22))
    return shadow.finish()


@cached
def _piece(symbol: Symbol, size: int, side: Faction, mirrored: bool) -> Sprite:
    piece = outlined_symbol(symbol, size, COLOURS[side])
    return ImageOps.mirror(piece) if mirrored else piece


@cached
def panorama(terrain: Terrain) -> Image.Image:
    random, sketch = Random(terrain.value), Sketch(SIZE, 2, mode="RGB")
    _draw_sky(sketch, random)
    sketch.polygon(
        [(0, _HORIZON), (SIZE[0], _HORIZON), SIZE, (0, SIZE[1])],
        LAKE if terrain is Terrain.LAKE else GROUND[terrain],
        SEPIA,
    )
    (_draw_fields if terrain is Terrain.FARM else _draw_waves if terrain is Terrain.LAKE else _draw_plain)(
        sketch, random
    )
    view, (spacing, kinds) = sketch.finish(), _SKYLINES[terrain]
    for row in range(1 if terrain in (Terrain.LAKE, Terrain.FARM, Terrain.FACTORY) else 2):
        for x in range(row * spacing // 2, SIZE[0] + spacing, spacing):
            foot = x + random.uniform(-0.3, 0.3) * spacing, _HORIZON + 3 + row * 26 + random.uniform(0, 5)
            stamp(view, random.choice(kinds)(random, 2), foot)
    if terrain is Terrain.FACTORY:
        stamp(view, engravings.factory(2), (SIZE[0] / 2, 128))
    elif terrain is Terrain.VILLAGE:
        stamp(view, engravings.church(2), (SIZE[0] / 2, _HORIZON + 50))
    outline(view, (0, 0, *SIZE), 2)
    return view


def _draw_sky(sketch: Sketch, random: Random) -> None:
    sun = SIZE[0] / 2, _HORIZON
    sketch.rectangle((0, 0, *SIZE), CREAM)
    for turn in range(-87, 90, 12):
        sketch.polygon([sun, polar(sun, 700, turn), polar(sun, 700, turn + 6)], mixed(CREAM, GOLD, 0.2))
    sketch.disc(sun, 84, mixed(CREAM, GOLD, 0.5))
    hills = smoothed([(x, _HORIZON - random.uniform(6, 50)) for x in range(-40, SIZE[0] + 120, 110)], 3)
    sketch.polygon(
        [(-40, SIZE[1]), *hills, (SIZE[0] + 120, SIZE[1])], mixed(PAPER, BANK, 0.16), mixed(PAPER, BANK, 0.4)
    )


def _draw_fields(sketch: Sketch, random: Random) -> None:
    middle = SIZE[0] / 2
    for near, far in pairwise((0, 24, 70, 180)):
        for strip in range(-7, 7):
            corners = (strip, near), (strip + 1, near), (strip + 1, far), (strip, far)
            plot = [(middle + column * (90 + down * 1.3), _HORIZON + down) for column, down in corners]
            engravings.plough(sketch, plot[1:] + plot[:1], *random.choice(engravings.CROPS))


def _draw_waves(sketch: Sketch, random: Random) -> None:
    for _ in range(60):
        x, down = random.uniform(0, SIZE[0]), random.uniform(16, SIZE[1] - _HORIZON)
        y, crest = _HORIZON + down, 8 + down / 12
        for left in (x, x + crest, x + 2 * crest):
            sketch.line(
                bezier([(left, y), (left + crest / 2, y + crest / 2), (left + crest, y)], 6),
                1.2,
                mixed(LAKE, BANK, 0.5),
            )


def _draw_plain(sketch: Sketch, random: Random) -> None:
    for _ in range(130):
        x, down = random.uniform(-20, SIZE[0]), random.uniform(10, SIZE[1] - _HORIZON)
        sketch.line([(x, _HORIZON + down), (x + random.uniform(10, 20 + down / 3), _HORIZON + down)], 1, "#a99f84")
