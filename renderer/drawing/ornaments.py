"""Draws paper, frames, dividers and other decoration."""

from functools import lru_cache
from random import Random

from PIL import Image, ImageChops, ImageColor, ImageDraw

from renderer.drawing.geometry import Box, Point, inset, polar, star
from renderer.drawing.lettering import text
from renderer.drawing.palette import CREAM, GOLD, INK, PAPER, RED, SEPIA, SHADOW, Colour, mixed
from renderer.drawing.sprites import Mask, Sketch, Sprite, cached, stamp

MARGIN = 12
"""From the edge of a sheet to its frame."""
_STAINS_SIZE = (1616, 1616)


def stains(box: tuple[int, int, int, int]) -> Image.Image:
    """Return how much ageing darkens each pixel of that part of the board."""
    return _stains().crop(box).convert("RGB")


@lru_cache(maxsize=1)
def _stains() -> Mask:
    """Draw the stains that all paper shares. They are broad, since fine grain would double a file's size."""
    random, clouds = Random(1920), Image.new("L", _STAINS_SIZE)
    for cell, strength in ((110, 6), (14, 4)):
        size = clouds.width // cell + 1, clouds.height // cell + 1
        noise = Image.frombytes("L", size, random.randbytes(size[0] * size[1]))
        noise = noise.point([level * strength // 255 for level in range(256)])
        clouds = ImageChops.add(clouds, noise.resize(clouds.size, Image.Resampling.BILINEAR))
    return clouds


_STAINED_PAPER = bytes(max(0, part - level) for level in range(256) for part in ImageColor.getrgb(PAPER))


def old_paper(width: int, height: int) -> Image.Image:
    """Draw empty paper with faint stains."""
    paper = _stains().crop((0, 0, min(width, _STAINS_SIZE[0]), min(height, _STAINS_SIZE[1])))
    if paper.size != (width, height):
        paper = paper.resize((width, height), Image.Resampling.NEAREST)
    paper.putpalette(_STAINED_PAPER)
    return paper.convert("RGB")


def sheet(width: int, height: int) -> Image.Image:
    """Draw empty paper with a thick and a thin line around it."""
    paper = old_paper(width, height)
    outline(paper, inset((0, 0, width, height), MARGIN), 4)
    outline(paper, inset((0, 0, width, height), MARGIN + 8), 1)
    return paper


def outline(canvas: Image.Image, box: Box, width: int, colour: Colour = INK) -> None:
    ImageDraw.Draw(canvas).rectangle((box[0], box[1], box[2] - 1, box[3] - 1), outline=colour, width=width)


def bar(canvas: Image.Image, box: Box, colour: Colour = INK) -> None:
    canvas.paste(colour, (round(box[0]), round(box[1]), round(box[2]), round(box[3])))


def tile(size: tuple[int, int], radius: float, fill: Colour, line: float = 2, edge: Colour = INK) -> Sprite:
    """Draw a new, empty rectangle with round corners and an outline."""
    sketch = Sketch(size, 3)
    sketch.rectangle((0, 0, *size), edge, radius)
    sketch.rectangle(inset((0, 0, *size), line), fill, radius - line)
    return sketch.finish()


@cached
def plaque(width: int, height: int) -> Sprite:
    """Draw an empty label with scooped corners and a double border."""
    sketch = Sketch((width + 8, height + 8), 3, (4, 4))
    for slip, by, colour in ((3, 0, SHADOW), (0, 0, INK), (0, 2.4, CREAM), (0, 6, SEPIA), (0, 7, CREAM)):
        corners = (width, 0), (width, height), (0, height), (0, 0)
        radius, edge = 11 + by, []
        for turn, corner in enumerate(corners):
            arc = (polar(corner, radius, 270 + 90 * turn - step * 9) for step in range(11))
            edge += [(min(max(x, by), width - by) + slip, min(max(y, by), height - by) + slip) for x, y in arc]
        sketch.polygon(edge, colour)
    return sketch.finish()


@cached
def divider(width: int, colour: Colour = INK) -> Sprite:
    """Draw a line that tapers to both ends, with a diamond in the middle."""
    sketch = Sketch((width, 12), origin=(width / 2, 6))
    for side in (-1, 1):
        sketch.polygon([(side * 11, -1.3), (side * width / 2, 0), (side * 11, 1.3)], colour)
    sketch.polygon([(-7, 0), (0, -5), (7, 0), (0, 5)], colour)
    return sketch.finish()


def compass(radius: int) -> Sprite:
    size, middle = 2 * radius + 64, (0, 0)
    sketch = Sketch((size, size), 3, (size / 2, size / 2))
    for share, colour in ((0.74, INK), (0.72, CREAM), (0.62, INK), (0.61, PAPER), (0.42, SEPIA), (0.41, PAPER)):
        sketch.disc(middle, radius * share, colour)
    for degrees in range(0, 360, 5):
        sketch.line([polar(middle, radius * 0.62, degrees), polar(middle, radius * 0.69, degrees)], 0.8, INK)
    for reach, waist, points, turn in ((0.56, 0.2, 8, 22.5), (0.72, 0.17, 4, 45), (1, 0.2, 4, 0)):
        corners = star(middle, radius * reach, radius * waist, points, turn)
        for index in range(0, 2 * points, 2):
            dark = RED if reach == 1 and index == 0 else INK if reach == 1 else SEPIA
            sketch.polygon([middle, corners[index - 1], corners[index]], CREAM, INK, 0.8)
            sketch.polygon([middle, corners[index], corners[index + 1]], dark, INK, 0.8)
    sketch.disc(middle, 6, INK)
    sketch.disc(middle, 4.5, GOLD)
    rose = sketch.finish()
    stamp(rose, text("N", 28), (size / 2, 16))
    return rose


@cached
def laurel(size: int) -> Sprite:
    """Draw a wreath, open at the top."""
    sketch, radius = Sketch((size, size), 3, (size / 2, size / 2)), size * 0.39
    for side in (-1, 1):
        sketch.line([polar((0, 0), radius, side * degrees) for degrees in range(40, 196, 5)], size / 90, SEPIA)
        for degrees in range(40, 180, 15):
            for splay in (-32, 24):
                root = polar((0, 0), radius, side * degrees)
                _leaf(sketch, root, size * 0.14, side * (degrees - 90 + splay), mixed(GOLD, SEPIA, 0.3 * (splay < 0)))
    return sketch.finish()


def _leaf(sketch: Sketch, root: Point, length: float, bearing: float, colour: Colour) -> None:
    half = [(0, 0), (0.3, 24), (0.55, 18), (0.8, 8), (1, 0)]
    edge = [polar(root, length * share, bearing + side * turn) for side in (1, -1) for share, turn in half[::side]]
    sketch.polygon(edge, colour, INK, max(0.7, length / 30))
