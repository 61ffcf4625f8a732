"""Text as sprites, in the bundled font."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from renderer.palette import Colour
from renderer.sprites import Sprite, tinted

_CAPITAL_HEIGHT = 0.73
_LINE_HEIGHT = 1.3
_UNASSIGNED = "\U0010ffff"
_MOST_LETTERS = 120
_MOST_ACCENTS = 2

_FREETYPE = Lock()
"""A FreeType face may be used by only one thread at a time."""


@lru_cache(maxsize=2)
def _font_file(bold: bool) -> bytes:
    return (files("renderer") / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")).read_bytes()


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font_file(bold)), size)


@lru_cache(maxsize=1024)
def text(words: str, size: int, colour: Colour, *, bold: bool = True) -> Sprite:
    """One line, as wide as its ink, whose middle is the middle of its capitals."""
    height = 2 * round(size * _LINE_HEIGHT / 2)
    baseline = round((height + size * _CAPITAL_HEIGHT) / 2)
    with _FREETYPE:
        font = _font(size, bold)
        left, _, right, _ = font.getbbox(words, anchor="ls")
        mask = Image.new("L", (max(1, round(right - left)), height))
        ImageDraw.Draw(mask).text((-left, baseline), words, 255, font, anchor="ls")
    return tinted(mask, colour)


def fitted(words: str, size: int, colour: Colour, width: int, *, bold: bool = True) -> Sprite:
    """One line, cut short with an ellipsis if it would be wider than that."""
    return text(_clipped(words, size, width, bold), size, colour, bold=bold)


@lru_cache(maxsize=256)
def _clipped(words: str, size: int, width: int, bold: bool) -> str:
    shorter = (words[:end].rstrip() + "…" for end in reversed(range(len(words))))
    with _FREETYPE:
        font = _font(size, bold)
        return next((line for line in (words, *shorter) if font.getlength(line) <= width), "")


def legible(words: str, *, bold: bool = True) -> str:
    """Somebody's text on one line, without what the font cannot show or piles of accents. It may come out empty."""
    kept, accents = [], 0
    for letter in unicodedata.normalize("NFKC", words[:_MOST_LETTERS]):
        accents = accents + 1 if unicodedata.category(letter).startswith("M") else 0
        if letter.isspace():
            kept.append(" ")
        elif letter.isprintable() and accents <= _MOST_ACCENTS and _in_font(letter, bold):
            kept.append(letter)
    return " ".join("".join(kept)[:_MOST_LETTERS].split())


def _in_font(letter: str, bold: bool) -> bool:
    """A letter that the font lacks is drawn as the same box as one that does not exist."""
    return _shape(letter, bold) != _shape(_UNASSIGNED, bold)


@lru_cache(maxsize=1024)
def _shape(letter: str, bold: bool) -> bytes:
    with _FREETYPE:
        return bytes(_font(16, bold).getmask(letter))
