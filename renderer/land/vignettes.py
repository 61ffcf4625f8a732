"""The small engravings that terrain is made of, lit from the left. Each stands on the middle of its sprite."""

from itertools import pairwise
from random import Random

from renderer.geometry import Point, between, polar, shifted
from renderer.ink.curves import bezier, divided, shaken
from renderer.ink.palette import GROUND, Colour, mixed
from renderer.ink.sprites import Sketch, Sprite
from rules.core.board import Terrain

LINE = "#6b5b47"
_LEAF_LINE = "#566543"
_WALL, _WALL_SHADE = "#f7efda", "#cdb999"
_FROST = "#8fa3a8"


def easel(width: int, height: int) -> Sketch:
    """A sketch for something that tall, whose foot is at 0,0."""
    return Sketch((width, 2 * height), 4, (width / 2, height))


def peak(random: Random, scale: int = 1) -> Sprite:
    half, height = random.uniform(30, 42), random.uniform(40, 56)
    sketch, top = easel(96, 62), (random.uniform(-6, 6), -height)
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
    return [top, *shaken(slope[1:-1], roughness, random), foot]


def fir(
    random: Random, scale: int = 1, lit: Colour = "#9db27c", shade: Colour = "#748d5f", line: Colour = _LEAF_LINE
) -> Sprite:
    sketch, height = easel(30, 40), random.uniform(27, 36)
    sketch.line([(0, 0), (0, -6)], 1.8, LINE)
    for tier in range(3):
        foot, half = -4 - tier * height * 0.24, height * (0.29 - tier * 0.065)
        top = (0, foot - height * 0.42)
        sketch.polygon([(-half, foot), top, (half, foot), (0, foot + 1.5)], lit)
        sketch.polygon([top, (half, foot), (0.5, foot + 1.5)], shade)
        sketch.line([(-half, foot), top, (half, foot), (0, foot + 1.5), (-half, foot)], 0.9, line)
    return sketch.finish(scale)


def oak(random: Random, scale: int = 1) -> Sprite:
    sketch, radius = easel(32, 32), random.uniform(5, 6.5)
    sketch.line([(0, 0), (0, -8)], 2, LINE)
    crown = [polar((0, -8 - radius), radius * 0.9, turn + random.uniform(-15, 15)) for turn in range(0, 360, 60)]
    for grown, slip, colour in ((0.9, 0, _LEAF_LINE), (0, 0, "#879f68"), (-1.6, -1.3, "#b0c088")):
        for lobe in crown:
            sketch.disc(shifted(lobe, slip, slip), radius * 0.8 + grown, colour)
        sketch.disc((slip, slip - 8 - radius), radius, colour)
    return sketch.finish(scale)


def house(random: Random, scale: int = 1) -> Sprite:
    sketch = easel(48, 36)
    roof = random.choice(("#c08465", "#b4765c", "#c99472", "#9c8d82"))
    _cottage(sketch, -15, random.uniform(11, 14), random.uniform(14, 20), random.uniform(10, 14), roof)
    return sketch.finish(scale)


def church(scale: int = 1) -> Sprite:
    sketch = easel(64, 72)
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
    sketch, half, height = easel(72, 20), random.uniform(20, 32), random.uniform(10, 17)
    crest = bezier([(-half, 0), (-half * 0.3, -2), (0, -height * 1.5), (half * 0.4, -height * 0.6), (half, 1)])
    sketch.polygon(crest, "#fafbf6")
    sketch.polygon([*crest[6:], (half * 0.1, 2), (half * 0.22, -height * 0.3)], "#cbd7d8")
    for start, end in pairwise(crest[6:-1]):
        sketch.line([start, shifted(between(start, end, 0.5), -3, 4)], 0.6, _FROST)
    sketch.line(crest, 1.1, _FROST)
    return sketch.finish(scale)


def tuft(random: Random, scale: int = 1) -> Sprite:
    sketch = easel(30, 14)
    for blade in range(-2, 3):
        sketch.line(
            [(blade * 2, 0), polar((blade * 2, 0), random.uniform(7, 10) - abs(blade), blade * 17)], 0.9, "#86927f"
        )
    sketch.line([(-11, 1.5), (11, 1.5)], 0.9, _FROST)
    sketch.line([(-5, 4.5), (7, 4.5)], 0.7, _FROST)
    return sketch.finish(scale)


def snowy_fir(random: Random, scale: int = 1) -> Sprite:
    return fir(random, scale, "#f8faf5", "#b7c6c4", "#7c9094")
