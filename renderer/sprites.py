"""Small anti-aliased pictures, and ways to put them together.

Sprites are cached and shared between threads, so none is changed once it has been returned.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from PIL import Image, ImageChops, ImageDraw

from renderer.geometry import Point
from renderer.palette import Colour

Sprite: TypeAlias = Image.Image
Box: TypeAlias = tuple[float, float, float, float]

CLEAR = "#00000000"


class Sketch:
    """A sprite in the making. Pillow's shapes have jagged edges, so it is drawn large and then reduced."""

    def __init__(self, size: tuple[int, int], zoom: int = 4) -> None:
        self._zoom = zoom
        self._image = blank(size[0] * zoom, size[1] * zoom)
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, corners: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon([self._zoomed(corner) for corner in corners], fill)

    def rectangle(self, box: Box, fill: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._zoomed(box), radius * self._zoom, fill)

    def ellipse(self, box: Box, fill: Colour) -> None:
        self._draw.ellipse(self._zoomed(box), fill)

    def disc(self, middle: Point, radius: float, fill: Colour) -> None:
        x, y = middle
        self.ellipse((x - radius, y - radius, x + radius, y + radius), fill)

    def line(self, points: Sequence[Point], width: float, fill: Colour) -> None:
        """A line with round ends and joints."""
        self._draw.line([self._zoomed(point) for point in points], fill, round(width * self._zoom))
        for point in points:
            self.disc(point, width / 2 - 0.5 / self._zoom, fill)

    def finish(self) -> Sprite:
        return self._image.reduce(self._zoom)

    def _zoomed(self, values: Iterable[float]) -> tuple[int, ...]:
        return tuple(round(value * self._zoom) for value in values)


def blank(width: int, height: int) -> Sprite:
    return Image.new("RGBA", (width, height), CLEAR)


def tinted(mask: Image.Image, colour: Colour) -> Sprite:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(ImageChops.multiply(mask, sprite.getchannel("A")))
    return sprite


def stamp(canvas: Image.Image, sprite: Sprite, at: Point, anchor: float = 0.5) -> None:
    """Lay a sprite with its middle at a point, or with an anchor of 0 its left side, or of 1 its right."""
    corner = round(at[0] - sprite.width * anchor), round(at[1] - sprite.height / 2)
    if canvas.mode == "RGBA":
        canvas.alpha_composite(sprite, corner)
    else:
        canvas.paste(sprite, corner, sprite)


def beside(sprites: Sequence[Sprite], gap: int) -> Sprite:
    """The sprites from left to right, with their middles in line."""
    row = blank(span((sprite.width for sprite in sprites), gap), max(sprite.height for sprite in sprites))
    left = 0
    for sprite in sprites:
        row.paste(sprite, (left, (row.height - sprite.height) // 2))
        left += sprite.width + gap
    return row


def stacked(sprites: Sequence[Sprite], gap: int) -> Sprite:
    """The sprites from top to bottom, centred."""
    pile = blank(max(sprite.width for sprite in sprites), span((sprite.height for sprite in sprites), gap))
    top = 0
    for sprite in sprites:
        pile.paste(sprite, ((pile.width - sprite.width) // 2, top))
        top += sprite.height + gap
    return pile


def span(lengths: Iterable[int], gap: int) -> int:
    return sum(length + gap for length in lengths) - gap
