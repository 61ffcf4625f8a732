"""Small anti-aliased pictures, ways to put them together, and their cache."""

import zlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from math import ceil
from threading import Lock
from typing import NamedTuple, ParamSpec, TypeAlias

import cachetools
from cachetools.keys import hashkey
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderer.drawing.geometry import Box, Point, box_around
from renderer.drawing.palette import CLEAR, Colour

# Small anti-aliased pictures, and ways to put them together.
#
# Sprites are cached and shared between threads, so none is changed once it has been returned.

Sprite: TypeAlias = Image.Image
Mask: TypeAlias = Image.Image


class Sketch:
    """A canvas for a sprite or, in mode "L", a mask. Pillow's shapes are jagged, so it is drawn large and reduced.

    A shape replaces what lies under it, so a clear one cuts a hole. `origin` is the pixel that 0,0 stands for.
    """

    def __init__(self, size: tuple[int, int], zoom: int = 4, origin: Point = (0, 0), mode: str = "RGBA") -> None:
        self._zoom, self._origin = zoom, origin
        self._image = Image.new(mode, (size[0] * zoom, size[1] * zoom))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, corners: Sequence[Point], fill: Colour, edge: Colour | None = None, width: float = 1) -> None:
        self._draw.polygon(self._zoomed(corners), fill)
        if edge:
            self.line([*corners, corners[0]], width, edge)

    def rectangle(self, box: Box, fill: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._bounds(box), radius * self._zoom, fill)

    def ellipse(self, box: Box, fill: Colour) -> None:
        self._draw.ellipse(self._bounds(box), fill)

    def disc(self, middle: Point, radius: float, fill: Colour) -> None:
        self.ellipse(box_around(middle, 2 * radius, 2 * radius), fill)

    def line(self, points: Sequence[Point], width: float, fill: Colour) -> None:
        """Draw a line with round ends and joints."""
        self._draw.line(self._zoomed(points), fill, max(1, round(width * self._zoom)))
        radius = width / 2
        for x, y in points if width * self._zoom > 4 else ():
            self.ellipse((x - radius, y - radius, x + radius, y + radius), fill)

    def finish(self, scale: int = 1) -> Sprite:
        """Return the sprite, at `scale` times its size. The scale must divide the zoom."""
        return self._image.reduce(self._zoom // scale)

    def part(self, box: tuple[int, int, int, int]) -> Sprite:
        """Return only that part of the sprite."""
        left, top, right, bottom = (edge * self._zoom for edge in box)
        return self._image.reduce(self._zoom, (left, top, right, bottom))

    def _zoomed(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        (left, top), zoom = self._origin, self._zoom
        return [(round((x + left) * zoom), round((y + top) * zoom)) for x, y in points]

    def _bounds(self, box: Box) -> tuple[int, int, int, int]:
        (x, y), zoom = self._origin, self._zoom
        left, top = round((box[0] + x) * zoom), round((box[1] + y) * zoom)
        right, bottom = round((box[2] + x) * zoom), round((box[3] + y) * zoom)
        return left, top, max(left, right - 1), max(top, bottom - 1)


def blank(width: int, height: int) -> Sprite:
    return Image.new("RGBA", (width, height), CLEAR)


def tinted(mask: Mask, colour: Colour) -> Sprite:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(ImageChops.multiply(mask, sprite.getchannel("A")))
    return sprite


def spread(mask: Mask, reach: float) -> Mask:
    """Grow a shape by about that much on every side."""
    return mask.filter(ImageFilter.GaussianBlur(reach * 0.62)).point(_SPREAD)


_SPREAD = [min(255, max(0, (level - 6) * 10)) for level in range(256)]


def haloed(sprite: Sprite, reach: float, colour: Colour) -> Sprite:
    """Put a margin of that colour around a sprite, to set it off from busy ground."""
    margin = ceil(reach)
    padded = sprite.crop((-margin, -margin, sprite.width + margin, sprite.height + margin))
    return Image.alpha_composite(tinted(spread(padded.getchannel("A"), reach), colour), padded)


def premultiplied(sprite: Sprite) -> Sprite:
    """Convert a sprite to a form that is quicker to stamp, but only on an opaque picture."""
    return sprite.convert("RGBa")


def stamp(canvas: Image.Image, sprite: Sprite, at: Point, anchor: float = 0.5) -> None:
    """Lay a sprite with its middle at a point, or with an anchor of 0 its left side, or of 1 its right."""
    width, height = sprite.size
    corner = int(at[0] - width * anchor + 0.5), int(at[1] - height / 2 + 0.5)
    if canvas.mode == "RGBA":
        canvas.alpha_composite(sprite, corner)
    else:
        lay(canvas, sprite, *corner)


def lay(canvas: Image.Image, sprite: Sprite, left: int, top: int) -> None:
    """Lay a sprite on an opaque picture. A map has about 800, and `Image.paste` would check each at length."""
    pixels = sprite.im
    width, height = pixels.size
    canvas.im.paste(pixels, (left, top, left + width, top + height), pixels)


def beside(sprites: Sequence[Sprite], gap: int) -> Sprite:
    """Join sprites from left to right, with their middles in line."""
    row = blank(span((sprite.width for sprite in sprites), gap), max(sprite.height for sprite in sprites))
    left = 0
    for sprite in sprites:
        row.alpha_composite(sprite, (left, (row.height - sprite.height) // 2))
        left += sprite.width + gap
    return row


def stacked(sprites: Sequence[Sprite], gap: int) -> Sprite:
    """Join sprites from top to bottom, centred."""
    pile = blank(max(sprite.width for sprite in sprites), span((sprite.height for sprite in sprites), gap))
    top = 0
    for sprite in sprites:
        pile.alpha_composite(sprite, ((pile.width - sprite.width) // 2, top))
        top += sprite.height + gap
    return pile


def shrunk(sprite: Sprite, width: int) -> Sprite:
    """Scale a sprite down if it is wider than that."""
    if sprite.width <= width:
        return sprite
    return sprite.resize((width, max(1, sprite.height * width // sprite.width)), Image.Resampling.LANCZOS)


def span(lengths: Iterable[int], gap: int) -> int:
    return sum(length + gap for length in lengths) - gap


# The caches of sprites. They are bounded in bytes, since sprites come in all sizes.

P = ParamSpec("P")

_OVERHEAD = 1024
"""Roughly what an entry costs beyond its pixels."""


def _bytes_of(sprite: Image.Image) -> int:
    width, height = sprite.size
    return width * height * (4 if sprite.mode.startswith("RGB") else 1) + _OVERHEAD


class _Compressed(NamedTuple):
    mode: str
    size: tuple[int, int]
    pixels: bytes


class SpriteCache(cachetools.LRUCache[Hashable, Image.Image]):
    """Keeps the latest `ready` bytes of sprites as they are, and the `compressed` bytes before those compressed.

    The maps of many games need more sprites than fit, and decompressing one is several times as fast as drawing it.
    """

    def __init__(self, ready: int, compressed: int) -> None:
        super().__init__(ready, _bytes_of)
        self.compressed = cachetools.LRUCache[Hashable, _Compressed](
            compressed, lambda one: len(one.pixels) + _OVERHEAD
        )
        self._lock = Lock()

    def cached(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorate a pure function with hashable arguments, whose sprites have no palette."""
        return cachetools.cached(self, partial(hashkey, draw), self._lock)(draw)

    def popitem(self) -> tuple[Hashable, Image.Image]:
        key, sprite = super().popitem()
        if not self.compressed.get(key):
            self.compressed[key] = _Compressed(sprite.mode, sprite.size, zlib.compress(sprite.tobytes(), 1))
        return key, sprite

    def __missing__(self, key: Hashable) -> Image.Image:
        mode, size, pixels = self.compressed[key]
        self[key] = sprite = Image.frombytes(mode, size, zlib.decompress(pixels))
        return sprite


# In Pillow's usual blocks of 16 MB, pictures of many sizes leave holes in the heap that none fits again.
Image.core.set_block_size(64 * 1024)  # type: ignore[attr-defined]

SPRITES = SpriteCache(ready=23_000_000, compressed=6_000_000)
cached = SPRITES.cached

LINES = cachetools.LRUCache[Hashable, Image.Image](3_000_000, _bytes_of)
"""Lines of text are kept apart: they are quick to draw again, and players' names would push out all else."""
_LINES_LOCK = Lock()


def cached_line(draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
    return cachetools.cached(LINES, partial(hashkey, draw), _LINES_LOCK)(draw)
