"""Draws the seven home bases as citadels, and the gatehouse that marks each gate."""

from collections.abc import Collection

from PIL import Image

from renderer.board.land.hexes import centre
from renderer.drawing.geometry import bezier, shifted
from renderer.drawing.lettering import text
from renderer.drawing.palette import (
    COLOURS,
    CREAM,
    FADED,
    INK,
    MUTED,
    PAPER,
    SEPIA,
    Colour,
    Colours,
    mixed,
    translucent,
)
from renderer.drawing.sprites import Sketch, Sprite, cached, haloed, premultiplied, stamp
from renderer.drawing.symbols import badge, flat_symbol
from rules.core.board import BASE
from rules.core.factions import Faction

ROOM = (138, 54)
"""The width and height that a base has for its pieces."""
ROOM_Y = 17

_SIZE = 196
_STONE, _STONE_SHADE = "#efe5cb", "#c9b996"


def draw_bases(board: Image.Image, playing: Collection[Faction], occupied: Collection[str]) -> None:
    for faction, base in BASE.items():
        colours = COLOURS[faction] if faction in playing else MUTED
        stamp(board, _citadel(faction, colours), centre(base))
        if base not in occupied:
            stamp(board, badge(faction, 60, colours), shifted(centre(base), 0, ROOM_Y - 6))


@cached
def gatehouse(faction: Faction, colours: Colours, size: int) -> Sprite:
    """Draw two towers and a wall, with the faction's emblem."""
    unit = size / 50
    sketch = Sketch((size, round(36 * unit)), origin=(size / 2, 0))
    half = [(0, 8), (12, 8), (12, 1), (16, 1), (16, 4), (20, 4), (20, 1), (24, 1), (24, 10), (22, 12), (23, 35)]
    wall = [(side * x * unit, y * unit) for side in (1, -1) for x, y in half[::side]]
    sketch.polygon(wall, colours.fill, INK, 1.4)
    sprite = sketch.finish()
    stamp(sprite, flat_symbol(faction, round(21 * unit), colours.ink), (size / 2, 22 * unit))
    return haloed(sprite, 2, CREAM)


@cached
def _citadel(faction: Faction, colours: Colours) -> Sprite:
    sketch, line = Sketch((_SIZE, _SIZE), 3, (_SIZE / 2, _SIZE / 2)), FADED if colours is MUTED else INK
    sketch.ellipse((-84, 30, 84, 60), translucent(SEPIA, 0.3))
    if colours is not MUTED:
        sketch.line([(0, -68), (0, -92)], 1.4, line)
        sketch.polygon([(0, -92), (14, -90), (32, -91), (24, -85), (32, -78), (14, -78), (0, -80)], colours.fill, line)
    _tower(sketch, 0, 23, -40, colours, line)
    merlons = [
        (x + dx, y) for x in range(-49, 49, 14) for dx, y in ((0, -10), (3, -10), (3, -17), (11, -17), (11, -10))
    ]
    sketch.polygon([*merlons, (49, -10), (49, 46), (-49, 46)], _STONE, line, 1.3)
    for row, y in enumerate(range(-2, 46, 10)):
        for x in range(-44 + row % 2 * 9, 40, 18):
            sketch.line([(x, y), (x + 9, y)], 0.8, _STONE_SHADE)
    for x in (-58, 58):
        _tower(sketch, x, 16, -20, colours, line)
    sprite = sketch.finish()
    stamp(sprite, _scroll(faction, SEPIA if colours is MUTED else INK), (_SIZE / 2, _SIZE / 2 + 65))
    return premultiplied(sprite)


def _tower(sketch: Sketch, x: float, half: float, top: float, colours: Colours, line: Colour) -> None:
    walls = [(x - half, top), (x + half, top), (x + half + 2, 48), (x - half - 2, 48)]
    sketch.polygon(walls, _STONE)
    sketch.polygon([(x + half * 0.4, top), *walls[1:3], (x + half * 0.4, 48)], _STONE_SHADE)
    sketch.line([*walls, walls[0]], 1.3, line)
    for y in (top + 9, top + 36):
        sketch.line([(x - 2, y), (x - 2, y + 7)], 3.5, line)
    tip, eaves = (x, top - 33), half + 6
    roof = bezier([(x - eaves, top), (x - half * 0.4, top - 12), tip]) + bezier(
        [tip, (x + half * 0.4, top - 12), (x + eaves, top)]
    )
    sketch.polygon(roof, colours.fill)
    sketch.polygon([*roof[len(roof) // 2 :], (x + half * 0.3, top)], mixed(colours.fill, line, 0.22))
    sketch.line([*roof, roof[0]], 1.3, line)


def _scroll(faction: Faction, ink: str) -> Sprite:
    words = text(f"{faction.label} {BASE[faction]}", 27, ink)
    half = min(80, words.width / 2 + 9)
    sketch = Sketch((184, 44), 3, (92, 19))
    for side in (-1, 1):
        tail = [(half - 8, -9), (half + 11, -9), (half + 5, 6), (half + 11, 21), (half - 8, 21)]
        sketch.polygon([(side * x, y) for x, y in tail], mixed(PAPER, SEPIA, 0.25), ink)
    sketch.polygon([(-half, -16), (half, -16), (half, 16), (-half, 16)], CREAM, ink, 1.3)
    sprite = sketch.finish()
    stamp(sprite, words, (92, 19))
    return sprite
