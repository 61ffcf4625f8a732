"""Draws text as sprites, in the bundled typefaces."""

import unicodedata
from enum import Enum
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate, chain, zip_longest
from math import ceil, floor
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from renderer.drawing.palette import INK, Colour
from renderer.drawing.sprites import Mask, Sprite, cached_line, tinted

_UNASSIGNED = "\U0010ffff"
_MOST_LETTERS = 120
_MOST_ACCENTS = 2

_FREETYPE = Lock()
"""A FreeType face may be used by only one thread at a time."""


class Typeface(Enum):
    """A font's file, the height of its capitals, and how far its ink spreads, which keeps hairlines from fading."""

    SERIF = "OldStandard-Bold.ttf", 0.71, 0.012
    ITALIC = "OldStandard-Italic.ttf", 0.71, 0.012
    SANS = "Oswald.ttf", 0.81, 0
    FALLBACK = "DejaVuSans.ttf", 0.73, 0

    def __init__(self, file: str, capitals: float, gain: float) -> None:
        self.file, self.capitals, self.gain = file, capitals, gain


@lru_cache(maxsize=12)
def _font(face: Typeface, size: int) -> ImageFont.FreeTypeFont:
    layout = None if face is Typeface.FALLBACK else ImageFont.Layout.BASIC  # only other scripts need shaping
    font = ImageFont.truetype(str(files("renderer") / "fonts" / face.file), size, layout_engine=layout)
    if face is Typeface.SANS:
        font.set_variation_by_axes([600])
    return font


@cached_line
def text(words: str, size: int, colour: Colour = INK, face: Typeface = Typeface.SERIF, tracking: int = 0) -> Sprite:
    """Draw one line, cropped to its ink and centred on its capitals. `tracking` spaces the letters."""
    face, size = _covering_typeface(words, face, size)
    height = 2 * round(size * 0.66)
    baseline = round((height + size * face.capitals) / 2)
    if face is Typeface.FALLBACK:
        mask = Image.new("L", (ceil(_width(face, size, words)) + 2 * size, height))
        with _FREETYPE:
            ImageDraw.Draw(mask).text((size, baseline), words, 255, _font(face, size), anchor="ls")
    else:
        *starts, end = accumulate(_advances(words, face, size, tracking), initial=size)
        mask = Image.new("L", (ceil(end) + size, height))
        for letter, x in zip(words, starts, strict=True):
            glyph, right, down = _glyph(face, size, letter)
            mask.paste(255, (floor(x + 0.5) + right, baseline + down), glyph)
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 0)
    return tinted(mask.crop((left, 0, right, height)), colour)


@lru_cache(maxsize=2048)
def _glyph(face: Typeface, size: int, letter: str) -> tuple[Mask, int, int]:
    """Draw a letter, and tell where its corner lies from the pen. FreeType would draw it anew in every line."""
    mask, pen = Image.new("L", (4 * size, 3 * size)), (size, 2 * size)
    line = letter + " " * 20 + "H"  # Pillow cuts spread ink off at a line's top; this capital lies beyond the mask
    with _FREETYPE:
        ImageDraw.Draw(mask).text(pen, line, 255, _font(face, size), anchor="ls", stroke_width=size * face.gain)
    box = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(box), box[0] - pen[0], box[1] - pen[1]


def _advances(words: str, face: Typeface, size: int, tracking: int = 0) -> list[float]:
    """List how far the pen moves after each letter. Spaced letters are not kerned."""
    if tracking:
        return [_width(face, size, letter) + tracking for letter in words]
    pairs = zip_longest(words, words[1:], fillvalue="")
    return [_width(face, size, letter + after) - _width(face, size, after) for letter, after in pairs]


@lru_cache(maxsize=8192)
def _width(face: Typeface, size: int, letters: str) -> float:
    with _FREETYPE:
        return _font(face, size).getlength(letters)


def capitals(words: str, size: int, colour: Colour = INK) -> Sprite:
    """Draw a heading in spaced capitals."""
    return text(words.upper(), size, colour, Typeface.SERIF, max(1, size // 9))


@cached_line
def numerals(words: str, height: int, colour: Colour) -> Sprite:
    """Draw numerals of exactly that height, with no room above or below."""
    line = text(words, round(height / Typeface.SANS.capitals), colour, Typeface.SANS)
    spare = (line.height - height) // 2 - 1
    return line.crop((0, spare, line.width, line.height - spare))


def fitted(words: str, size: int, width: int, colour: Colour = INK, face: Typeface = Typeface.SERIF) -> Sprite:
    """Draw one line, cut short with an ellipsis if it would be wider than that."""
    return text(_shortened(words, size, width, face), size, colour, face)


@lru_cache(maxsize=1024)
def _shortened(words: str, size: int, width: int, face: Typeface) -> str:
    shorter = (words[:end].rstrip() + "…" for end in reversed(range(len(words))))
    return next((line for line in chain([words], shorter) if length(line, size, face) <= width - size / 4), "")


def length(words: str, size: int, face: Typeface = Typeface.SERIF) -> float:
    face, size = _covering_typeface(words, face, size)
    return _width(face, size, words) if face is Typeface.FALLBACK else sum(_advances(words, face, size))


def printable(words: str) -> str:
    """Put a user's text on one line, without letters that no font has or piles of accents. It may come out empty."""
    shown, accents = [], 0
    for letter in unicodedata.normalize("NFKC", words[:_MOST_LETTERS]):
        accents = accents + 1 if unicodedata.category(letter).startswith("M") else 0
        if letter.isspace():
            shown.append(" ")
        elif letter.isprintable() and accents <= _MOST_ACCENTS and _has_letter(Typeface.FALLBACK, letter):
            shown.append(letter)
    return " ".join("".join(shown)[:_MOST_LETTERS].split())


def _covering_typeface(words: str, face: Typeface, size: int) -> tuple[Typeface, int]:
    """Return that typeface if it has every letter, or else the fallback at a size that looks the same."""
    if words.isascii() or all(_has_letter(face, letter) for letter in words):
        return face, size
    return Typeface.FALLBACK, round(size * 0.88)


@lru_cache(maxsize=2048)
def _has_letter(face: Typeface, letter: str) -> bool:
    """Tell whether a font has a letter: one that it lacks is drawn as the same box as an unassigned one."""
    with _FREETYPE:
        font = _font(face, 16)
        return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_UNASSIGNED))
