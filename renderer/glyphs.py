"""The map's symbols, each a silhouette on a grid of 100 by 100."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from renderer.geometry import Point, polar
from renderer.palette import WHITE, Colour
from renderer.sprites import CLEAR, Sketch, Sprite, tinted
from rules.board import Terrain
from rules.factions import Structure


class Sign(Enum):
    """The symbols that are neither a terrain nor a structure."""

    MECH = auto()
    CHARACTER = auto()
    FLAG = auto()
    ARMED_TRAP = auto()
    SPRUNG_TRAP = auto()
    TRUCE = auto()
    ATTACK = auto()
    GATE = auto()
    TUNNEL = auto()
    TURN = auto()
    CROWN = auto()


Glyph: TypeAlias = Sign | Terrain | Structure
_Stroke: TypeAlias = Callable[[Sketch], None]


def _points(path: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in path.split())]


def _shape(path: str, fill: Colour = WHITE) -> _Stroke:
    return lambda sketch: sketch.polygon(_points(path), fill)


def _line(path: str, width: float, fill: Colour = WHITE) -> _Stroke:
    return lambda sketch: sketch.line(_points(path), width, fill)


def _disc(x: float, y: float, radius: float, fill: Colour = WHITE) -> _Stroke:
    return lambda sketch: sketch.disc((x, y), radius, fill)


def _star(rays: int, outer: float, inner: float, y: float = 50) -> _Stroke:
    corners = [polar((50, y), inner if step % 2 else outer, step * 180 / rays) for step in range(2 * rays)]
    return lambda sketch: sketch.polygon(corners, WHITE)


def _wave(y: int) -> _Stroke:
    return _line(" ".join(f"{x},{polar((0, y), 6, x * 8)[1]}" for x in range(6, 96, 4)), 10)


def _ear(y: int) -> _Stroke:
    return _line(f"26,{y} 50,{y + 18} 74,{y}", 13)


_STROKES: Mapping[Glyph, tuple[_Stroke, ...]] = {
    Terrain.FACTORY: (_shape("4,92 4,42 28,58 28,42 52,58 52,42 72,56 74,6 92,6 96,92"),),
    Terrain.FARM: (_line("50,8 50,94", 10), _ear(14), _ear(37), _ear(60)),
    Terrain.FOREST: (_shape("50,0 76,38 64,38 90,78 58,78 58,98 42,98 42,78 10,78 36,38 24,38"),),
    Terrain.LAKE: (_wave(25), _wave(50), _wave(75)),
    Terrain.MOUNTAIN: (_shape("0,88 38,10 60,54 72,36 100,88"), _shape("38,28 48,48 38,43 29,48", CLEAR)),
    Terrain.TUNDRA: (_line("50,7 50,93", 12), _line("13,28 87,72", 12), _line("13,72 87,28", 12), _disc(50, 50, 17)),
    Terrain.VILLAGE: (_shape("50,6 98,50 84,50 84,92 60,92 60,62 40,62 40,92 16,92 16,50 2,50"),),
    Structure.ARMORY: (_shape("50,2 90,14 88,56 74,80 50,98 26,80 12,56 10,14"), _line("50,24 50,72", 12, CLEAR)),
    Structure.MILL: (
        _shape("44,40 56,40 68,98 32,98"),
        _shape("50,40 6,18 22,0 50,40 78,0 94,18 50,40 96,56 84,76 50,40 16,76 4,56"),
        _disc(50, 40, 10),
    ),
    Structure.MINE: (_line("12,90 68,30", 14), _shape("18,8 52,6 78,20 93,48 94,82 78,54 64,36 46,22")),
    Structure.MONUMENT: (_shape("50,0 63,16 67,72 78,72 78,84 90,84 90,98 10,98 10,84 22,84 22,72 33,72 37,16"),),
    Sign.MECH: (
        _shape("24,6 62,6 72,16 100,16 100,28 74,28 74,48 12,48 12,18"),
        _line("30,46 14,68 22,91 8,91", 14),
        _line("56,46 72,68 64,91 80,91", 14),
        _shape("42,18 62,18 62,28 42,28", CLEAR),
    ),
    Sign.CHARACTER: (_star(5, 52, 23, y=54),),
    Sign.FLAG: (_line("18,7 18,93", 12), _shape("18,6 96,6 76,32 96,58 18,58")),
    Sign.ARMED_TRAP: (_star(8, 50, 29), _disc(50, 50, 12, CLEAR)),
    Sign.SPRUNG_TRAP: (_star(8, 50, 29), _disc(50, 50, 23, CLEAR), _line("10,90 90,10", 22, CLEAR)),
    Sign.TRUCE: (_disc(50, 50, 49), _disc(50, 50, 37, CLEAR), _line("50,8 50,92", 12), _line("22,78 50,48 78,78", 12)),
    Sign.ATTACK: (_line("9,9 91,91", 14), _line("91,9 9,91", 14), _line("10,60 40,90", 11), _line("90,60 60,90", 11)),
    Sign.GATE: (
        _shape("4,96 4,6 24,6 24,22 40,22 40,6 60,6 60,22 76,22 76,6 96,6 96,96"),
        _line("50,62 50,100", 40, CLEAR),
    ),
    Sign.TUNNEL: (
        _line("50,56 50,100", 96),
        _line("50,56 50,100", 62, CLEAR),
        _line("50,62 50,100", 36),
        _shape("0,90 100,90 100,100 0,100", CLEAR),
    ),
    Sign.TURN: (_shape("14,4 92,50 14,96"),),
    Sign.CROWN: (_shape("10,86 0,22 30,48 50,8 70,48 100,22 90,86"),),
}


@lru_cache(maxsize=len(_STROKES))
def _silhouette(symbol: Glyph) -> Image.Image:
    sketch = Sketch((100, 100))
    for stroke in _STROKES[symbol]:
        stroke(sketch)
    return sketch.finish().getchannel("A")


@lru_cache(maxsize=512)
def glyph(symbol: Glyph, size: int, colour: Colour) -> Sprite:
    return tinted(_silhouette(symbol).resize((size, size), Image.Resampling.HAMMING), colour)
