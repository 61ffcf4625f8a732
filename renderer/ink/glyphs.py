"""Symbols at any size.

A shape is a list of strokes, parted by semicolons: `fill POINTS`, `line WIDTH POINTS` or `disc POINT RADIUS`. A minus
before a stroke cuts it out, and a tilde before a point makes it the control point of a curve.
"""

from PIL import Image

from renderer.geometry import Point
from renderer.ink.curves import bezier
from renderer.ink.palette import CREAM, FADED, INK, MUTED, Colour, Livery
from renderer.ink.shapes import DETAILS, SHAPES, Glyph
from renderer.ink.shelf import kept
from renderer.ink.sprites import Mask, Sketch, Sprite, spread, stamp, tinted

_ZOOM = 3
_LARGE = 80


@kept
def glyph(symbol: Glyph, size: int, colour: Colour) -> Sprite:
    """In one flat colour."""
    return tinted(_mask(symbol, size * _ZOOM, 0).reduce(_ZOOM), colour)


@kept
def figure(symbol: Glyph, size: int, livery: Livery) -> Sprite:
    """A piece that stands on the map: coloured, outlined, and set off by a pale margin."""
    line = min(2, max(0.8, size / 30)) * _ZOOM
    body = _mask(symbol, size * _ZOOM, round(line * 2.3))
    sprite = tinted(spread(body, line * 2.6), CREAM)
    for mask, colour in ((spread(body, line), livery.edge), (body, livery.fill)):
        sprite = Image.alpha_composite(sprite, tinted(mask, colour))
    sprite = sprite.reduce(_ZOOM)
    left, _, right, _ = sprite.getbbox() or (0, 0, 1, 0)
    return sprite.crop((left, 0, right, size))


@kept
def roundel(symbol: Glyph, size: int, livery: Livery) -> Sprite:
    """A symbol on a disc."""
    sketch, middle = Sketch((size, size)), (size / 2, size / 2)
    sketch.disc(middle, size / 2, FADED if livery is MUTED else INK)
    sketch.disc(middle, size / 2 - max(1, size / 28), livery.fill)
    if size >= 56:
        sketch.disc(middle, size * 0.425, livery.ink)
        sketch.disc(middle, size * 0.41, livery.fill)
    sprite = sketch.finish()
    stamp(sprite, glyph(symbol, size - 2 * round(size * (0.22 if size >= 56 else 0.19)), livery.ink), middle)
    return sprite


def _mask(symbol: Glyph, size: int, margin: int) -> Mask:
    sketch, scale = Sketch((size, size), 1, (margin, margin), "L"), (size - 2 * margin) / 100
    strokes = [SHAPES[symbol], DETAILS[symbol]] if symbol in DETAILS and size >= _LARGE * _ZOOM else [SHAPES[symbol]]
    for stroke in ";".join(strokes).split(";"):
        kind, *words = stroke.split()
        shade = "black" if kind.startswith("-") else "white"
        match kind.removeprefix("-"):
            case "fill":
                sketch.polygon(_points(words, scale), shade)
            case "line":
                sketch.line(_points(words[1:], scale), float(words[0]) * scale, shade)
            case "disc":
                sketch.disc(_points(words[:1], scale)[0], float(words[1]) * scale, shade)
    return sketch.finish()


def _points(words: list[str], scale: float) -> list[Point]:
    points: list[Point] = []
    control = None
    for word in words:
        x, y = (float(number) * scale for number in word.removeprefix("~").split(","))
        if word.startswith("~"):
            control = x, y
        else:
            points += bezier([points[-1], control, (x, y)], 8)[1:] if control else [(x, y)]
            control = None
    return points
