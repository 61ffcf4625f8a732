"""The larger engravings, of what people have made: fields, the Factory, a tunnel's mouth and a steamer."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from PIL import ImageChops

from renderer.geometry import TILE, TILE_CENTRE, Point, between, hexagon, polar, shifted
from renderer.ink.curves import shaken
from renderer.ink.palette import BANK, CREAM, INK, RUBRIC, Colour
from renderer.ink.shelf import kept
from renderer.ink.sprites import Sketch, Sprite, haloed
from renderer.land.vignettes import LINE

CROPS = (("#efdc9a", "#c9ac5e"), ("#e3c97e", "#bb9c50"), ("#dcd596", "#aaa862"), ("#f3e6b4", "#d2b970"))
_BRICK, _BRICK_SHADE, _SLATE = "#b98b74", "#8f6a5a", "#77716f"


def fields(random: Random) -> Sprite:
    """A hex of ploughed strips between hedges."""
    sketch, turn = Sketch(TILE, 3, TILE_CENTRE), random.uniform(10, 35) * random.choice((-1, 1))
    rows = [
        shaken([polar(polar((0, 0), x, turn + 90), y, turn) for x in range(-135, 136, 54)], 7, random)
        for y in range(-126, 127, 42)
    ]
    for row, (upper, lower) in enumerate(pairwise(rows)):
        for column in range(len(upper) - 1):
            plot = [upper[column], upper[column + 1], lower[column + 1], lower[column]]
            plough(sketch, plot[1:] + plot[:1] if (row + column) % 2 else plot, *random.choice(CROPS))
    for corner in (corner for row in rows for corner in row if random.random() < 0.45):
        for bush in shaken([corner] * 3, 5, random):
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
    """Its chimneys stand to the sides, where an army leaves them in sight."""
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


@kept
def tunnel(size: int) -> Sprite:
    """A stone arch around a black mouth."""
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
        sketch.polygon([(x, -10), (x + 2, -26), (x + 8, -26), (x + 6, -10)], RUBRIC, INK, 0.8)
    sketch.polygon([(-16, -4), (-16, -13), (18, -13), (18, -4)], CREAM, INK, 0.8)
    sketch.polygon([(-39, -9), (-10, -5), (38, -6), (33, 4), (-33, 4)], "#4a4a48", INK, 0.8)
    for left, right, y in ((-46, 44, 5), (-30, 4, 10), (14, 52, 10), (-10, 26, 15)):
        sketch.line([(left, y), (right, y)], 0.9, BANK)
    return sketch.finish()
