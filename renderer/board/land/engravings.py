"""The small pictures that terrain is made of, lit from the left: peaks, trees, houses, fields and the Factory."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from PIL import ImageChops

from renderer.board.land.hexes import TILE, TILE_CENTRE, hexagon
from renderer.drawing.geometry import Point, between, bezier, divided, jittered, polar, shifted
from renderer.drawing.palette import BANK, CREAM, GROUND, INK, RED, Colour, mixed
from renderer.drawing.sprites import Sketch, Sprite, cached, haloed
from rules.core.board import Terrain

LINE = "#6b5b47"
_LEAF_LINE = "#566543"
_WALL, _WALL_SHADE = "#f7efda", "#cdb999"
_FROST = "#8fa3a8"

CROPS = (("#efdc9a", "#c9ac5e"), ("#e3c97e", "#bb9c50"), ("#dcd596", "#aaa862"), ("#f3e6b4", "#d2b970"))
_BRICK, _BRICK_SHADE, _SLATE = "#b98b74", "#8f6a5a", "#77716f"


def standing_sketch(width: int, height: int) -> Sketch:
    """Start a sketch for something that tall, whose foot is at 0,0, in the middle of the sprite."""
    return Sketch((width, 2 * height), 4, (width / 2, height))


def peak(random: Random, scale: int = 1) -> Sprite:
    half, height = random.uniform(30, 42), random.uniform(40, 56)
    sketch, top = standing_sketch(96, 62), (random.uniform(-6, 6), -height)
    left, right = (_crag(top, (side * half, 0), 2.6, random) for side in (-1, 1))
    spine = _crag(top, (random.uniform(0, 10), 5), 4, random)
    sketch.polygon(left + spine[::-1], "#e4dbc9")
    sketch.polygon(right + spine[::-1], "#b0a38f")
    sketch.polygon([*left[:3], shifted(between(left[2], spine[2], 0.5), 0, -4), *spine[2::-1]], "#fbf8ee")
    for point in divided(spine, 4)[1:]:
        reach = min(1, -point[1] / height + 0.15) * (point[1] + height) * random.uniform(0.55, 0.9)
        sketch.line([point, shifted(point, reach * 0.72, reach * 0.85)], 0.7, LINE)
    for point in left[2:-1]:
        sketch.line([shifted(point, 4, 2), shifted(point, 2, 8)], 0.7, "#a3957f")
    sketch.line(spine[:-1], 1, LINE)
    sketch.line(left[::-1] + right, 1.4, LINE)
    return sketch.finish(scale)


def _crag(top: Point, foot: Point, roughness: float, random: Random) -> list[Point]:
    slope = bezier([top, shifted(between(top, foot, 0.5), (top[0] - foot[0]) * 0.08, 2), foot], 6)
    return [top, *jittered(slope[1:-1], roughness, random), foot]


def fir(
    random: Random, scale: int = 1, lit: Colour = "#9db27c", shade: Colour = "#748d5f", line: Colour = _LEAF_LINE
) -> Sprite:
    sketch, height = standing_sketch(30, 40), random.uniform(27, 36)
    sketch.line([(0, 0), (0, -6)], 1.8, LINE)
    for tier in range(3):
        foot, half = -4 - tier * height * 0.24, height * (0.29 - tier * 0.065)
        top = (0, foot - height * 0.42)
        sketch.polygon([(-half, foot), top, (half, foot), (0, foot + 1.5)], lit)
        sketch.polygon([top, (half, foot), (0.5, foot + 1.5)], shade)
        sketch.line([(-half, foot), top, (half, foot), (0, foot + 1.5), (-half, foot)], 0.9, line)
    return sketch.finish(scale)


def oak(random: Random, scale: int = 1) -> Sprite:
    sketch, radius = standing_sketch(32, 32), random.uniform(5, 6.5)
    sketch.line([(0, 0), (0, -8)], 2, LINE)
    crown = [polar((0, -8 - radius), radius * 0.9, turn + random.uniform(-15, 15)) for turn in range(0, 360, 60)]
    for grown, slip, colour in ((0.9, 0, _LEAF_LINE), (0, 0, "#879f68"), (-1.6, -1.3, "#b0c088")):
        for lobe in crown:
            sketch.disc(shifted(lobe, slip, slip), radius * 0.8 + grown, colour)
        sketch.disc((slip, slip - 8 - radius), radius, colour)
    return sketch.finish(scale)


def house(random: Random, scale: int = 1) -> Sprite:
    sketch = standing_sketch(48, 36)
    roof = random.choice(("#c08465", "#b4765c", "#c99472", "#9c8d82"))
    _cottage(sketch, -15, random.uniform(11, 14), random.uniform(14, 20), random.uniform(10, 14), roof)
    return sketch.finish(scale)


def church(scale: int = 1) -> Sprite:
    sketch = standing_sketch(64, 72)
    _cottage(sketch, -12, 12, 24, 15, "#9c8d82")
    sketch.polygon([(-18, 0), (-18, -34), (-5, -34), (-5, 0)], _WALL, LINE)
    sketch.polygon([(-20, -34), (-11.5, -58), (-3, -34)], "#8e9c90", LINE)
    sketch.line([(-11.5, -58), (-11.5, -64)], 1, LINE)
    sketch.line([(-11.5, -28), (-11.5, -24)], 3, LINE)
    sketch.line([(-11.5, -7), (-11.5, -2)], 4, LINE)
    return sketch.finish(scale)


def _cottage(sketch: Sketch, left: float, gable: float, length: float, wall: float, roof: Colour) -> None:
    corner, ridge = left + gable, (left + gable / 2, -wall - gable * 0.75)
    end = corner + length
    sketch.polygon([(corner, 1), (end, -1), (end + 6, 0), (corner + 6, 3.5)], mixed(GROUND[Terrain.VILLAGE], LINE, 0.3))
    sketch.polygon([(corner, 1), (corner, -wall), (end, -wall - 1), (end, -1)], _WALL_SHADE, LINE)
    sketch.polygon([(left, 0), (left, -wall), ridge, (corner, -wall), (corner, 1)], _WALL, LINE)
    sketch.line([shifted(ridge, length * 0.7, 0), shifted(ridge, length * 0.7, -4)], 2.4, LINE)
    sketch.polygon([ridge, shifted(ridge, length, -1), (end + 1.5, -wall), (corner + 0.5, 1 - wall)], roof, LINE)
    sketch.rectangle((ridge[0] - 1.5, -6, ridge[0] + 1.5, 0), LINE)
    for x in range(round(corner + 4), round(end - 2), 6):
        sketch.rectangle((x, -wall * 0.62, x + 2.2, -wall * 0.32), LINE)


def drift(random: Random, scale: int = 1) -> Sprite:
    sketch, half, height = standing_sketch(72, 20), random.uniform(20, 32), random.uniform(10, 17)
    crest = bezier([(-half, 0), (-half * 0.3, -2), (0, -height * 1.5), (half * 0.4, -height * 0.6), (half, 1)])
    sketch.polygon(crest, "#fafbf6")
    sketch.polygon([*crest[6:], (half * 0.1, 2), (half * 0.22, -height * 0.3)], "#cbd7d8")
    for start, end in pairwise(crest[6:-1]):
        sketch.line([start, shifted(between(start, end, 0.5), -3, 4)], 0.6, _FROST)
    sketch.line(crest, 1.1, _FROST)
    return sketch.finish(scale)


def tuft(random: Random, scale: int = 1) -> Sprite:
    sketch = standing_sketch(30, 14)
    for blade in range(-2, 3):
        sketch.line(
            [(blade * 2, 0), polar((blade * 2, 0), random.uniform(7, 10) - abs(blade), blade * 17)], 0.9, "#86927f"
        )
    sketch.line([(-11, 1.5), (11, 1.5)], 0.9, _FROST)
    sketch.line([(-5, 4.5), (7, 4.5)], 0.7, _FROST)
    return sketch.finish(scale)


def snowy_fir(random: Random, scale: int = 1) -> Sprite:
    return fir(random, scale, "#f8faf5", "#b7c6c4", "#7c9094")


def fields(random: Random) -> Sprite:
    """Draw a hex of ploughed strips between hedges."""
    sketch, turn = Sketch(TILE, 3, TILE_CENTRE), random.uniform(10, 35) * random.choice((-1, 1))
    rows = [
        jittered([polar(polar((0, 0), x, turn + 90), y, turn) for x in range(-135, 136, 54)], 7, random)
        for y in range(-126, 127, 42)
    ]
    for row, (upper, lower) in enumerate(pairwise(rows)):
        for column in range(len(upper) - 1):
            plot = [upper[column], upper[column + 1], lower[column + 1], lower[column]]
            plough(sketch, plot[1:] + plot[:1] if (row + column) % 2 else plot, *random.choice(CROPS))
    for corner in (corner for row in rows for corner in row if random.random() < 0.45):
        for bush in jittered([corner] * 3, 5, random):
            sketch.disc(bush, 3.8, "#74804f")
            sketch.disc(shifted(bush, -0.5, -0.5), 2.7, "#a9b678")
    sprite, hedge = sketch.finish(), Sketch(TILE, 2, mode="L")
    hedge.polygon(hexagon(TILE_CENTRE), "white")
    sprite.putalpha(ImageChops.multiply(sprite.getchannel("A"), hedge.finish()))
    return sprite


def plough(sketch: Sketch, corners: Sequence[Point], crop: Colour, furrow: Colour) -> None:
    sketch.polygon(corners, crop)
    for step in range(1, 7):
        start, end = between(corners[0], corners[3], step / 7), between(corners[1], corners[2], step / 7)
        sketch.line([between(start, end, 0.07), between(start, end, 0.93)], 0.9, furrow)
    sketch.line([*corners, corners[0]], 1.1, "#ab9a62")


def factory(scale: int = 1) -> Sprite:
    """Draw the Factory, with its chimneys to the sides, where pieces leave them in sight."""
    sketch = Sketch(TILE, 4, TILE_CENTRE)
    for x, top in ((-68, -30), (-52, -14), (52, -14), (68, -30)):
        for grown, colour in ((0.8, "#9a908a"), (0, "#e9e3da")):
            for puff in range(4):
                sketch.disc((x + puff * 2.5 + puff % 2 * 2, top - 5 - puff * 5.5), 3 + puff * 1.2 + grown, colour)
        sketch.polygon([(x - 6, 50), (x - 3.5, top), (x + 3.5, top), (x + 6, 50)], _BRICK, INK)
        sketch.polygon([(x + 1.5, 50), (x + 1, top), (x + 3.5, top), (x + 6, 50)], _BRICK_SHADE)
        sketch.rectangle((x - 5, top, x + 5, top + 3.5), INK)
    sketch.disc((0, -8), 23, INK)
    sketch.disc((0, -8), 22, "#8e9c90")
    sketch.polygon([(-27, 30), (-27, -8), (27, -8), (27, 30)], _BRICK, INK)
    sketch.disc((0, 6), 9, INK)
    sketch.disc((0, 6), 8, CREAM)
    sketch.line([(0, 0), (0, 6), (4, 8)], 1, INK)
    for left in range(-72, 72, 24):
        sketch.polygon([(left, 34), (left + 24, 20), (left + 24, 34)], _SLATE, INK)
    sketch.polygon([(-72, 34), (72, 34), (72, 60), (-72, 60)], _BRICK, INK)
    for x in range(-64, 65, 16):
        sketch.rectangle((x - 4, 39, x + 4, 55), INK, 3)
        sketch.rectangle((x - 3, 40, x + 3, 54), "#f1d488", 2)
    for y in (68, 75):
        sketch.line([(y * 1.7 - 172, y), (172 - y * 1.7, y)], 1.2, LINE)
    for x in range(-42, 43, 7):
        sketch.line([(x, 66), (x, 77)], 1, LINE)
    return sketch.finish(scale)


@cached
def tunnel(size: int) -> Sprite:
    """Draw a tunnel's mouth under a stone arch."""
    sketch, foot = Sketch((size, round(size * 0.74)), origin=(size / 2, size / 2)), size * 0.24
    for radius, colour in ((size / 2, INK), (size / 2 - 1.5, "#d8bf8c"), (size * 0.3, INK)):
        sketch.disc((0, 0), radius, colour)
        sketch.rectangle((-radius, 0, radius, foot), colour)
    for degrees in range(-90, 91, 36):
        sketch.line([polar((0, 0), size * 0.3, degrees), polar((0, 0), size * 0.48, degrees)], 1.2, INK)
    for side in (-1, 1):
        sketch.line([(side * size * 0.04, -size * 0.04), (side * size * 0.15, foot)], 1.2, CREAM)
    sketch.line([(-size / 2, foot - 0.7), (size / 2, foot - 0.7)], 1.4, INK)
    return haloed(sketch.finish(), 2, CREAM)


def steamer() -> Sprite:
    sketch = Sketch((110, 90), 3, (55, 62))
    for grown, colour in ((0.7, "#7f9490"), (0, "#eef0e4")):
        for puff in range(6):
            sketch.disc((puff * 7, -30 - puff * 3 - puff % 2 * 2), 3 + puff * 0.8 + grown, colour)
    sketch.line([(-36, -8), (-22, -36), (-22, -6)], 0.8, INK)
    sketch.line([(36, -6), (24, -26), (24, -6)], 0.8, INK)
    for x in (-7, 5):
        sketch.polygon([(x, -10), (x + 2, -26), (x + 8, -26), (x + 6, -10)], RED, INK, 0.8)
    sketch.polygon([(-16, -4), (-16, -13), (18, -13), (18, -4)], CREAM, INK, 0.8)
    sketch.polygon([(-39, -9), (-10, -5), (38, -6), (33, 4), (-33, 4)], "#4a4a48", INK, 0.8)
    for left, right, y in ((-46, 44, 5), (-30, 4, 10), (14, 52, 10), (-10, 26, 15)):
        sketch.line([(left, y), (right, y)], 0.9, BANK)
    return sketch.finish()
