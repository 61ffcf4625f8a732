"""Text as sprites, in the bundled typefaces."""

import unicodedata
from enum import Enum
from functools import lru_cache
from importlib.resources import files
from math import ceil
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from renderer.drawing.cache import kept
from renderer.drawing.palette import INK, Colour
from renderer.drawing.sprites import Sprite, tinted

_UNASSIGNED = "\U0010ffff"
_MOST_LETTERS = 120
_MOST_ACCENTS = 2

_FREETYPE = Lock()
"""A FreeType face may be used by only one thread at a time."""


class Face(Enum):
    """A font's file, the height of its capitals, and how far its ink spreads, which keeps hairlines from fading."""

    ROMAN = "OldStandard-Bold.ttf", 0.71, 0.012
    ITALIC = "OldStandard-Italic.ttf", 0.71, 0.012
    GOTHIC = "Oswald.ttf", 0.81, 0
    FALLBACK = "DejaVuSans.ttf", 0.73, 0

    def __init__(self, file: str, capitals: float, gain: float) -> None:
        self.file, self.capitals, self.gain = file, capitals, gain


@lru_cache(maxsize=48)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    layout = None if face is Face.FALLBACK else ImageFont.Layout.BASIC  # only other scripts need shaping
    font = ImageFont.truetype(str(files("renderer") / "fonts" / face.file), size, layout_engine=layout)
    if face is Face.GOTHIC:
        font.set_variation_by_axes([600])
    return font


@kept
def text(words: str, size: int, colour: Colour = INK, face: Face = Face.ROMAN, tracking: int = 0) -> Sprite:
    """One line, as wide as its ink, whose middle is the middle of its capitals. `tracking` spaces the letters."""
    face, size = _able(words, face, size)
    height, gain = 2 * round(size * 0.66), size * face.gain
    baseline = round((height + size * face.capitals) / 2)
    runs = list(words) if tracking and face is not Face.FALLBACK else [words]
    with _FREETYPE:
        font = _font(face, size)
        advances = [font.getlength(run) + tracking for run in runs]
        mask, x = Image.new("L", (ceil(sum(advances)) + 2 * size, height)), float(size)
        for run, advance in zip(runs, advances, strict=True):
            ImageDraw.Draw(mask).text((x, baseline), run, 255, font, anchor="ls", stroke_width=gain)
            x += advance
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 0)
    return tinted(mask.crop((left, 0, right, height)), colour)


def capitals(words: str, size: int, colour: Colour = INK) -> Sprite:
    """A heading, in spaced capitals."""
    return text(words.upper(), size, colour, Face.ROMAN, max(1, size // 9))


def figures(words: str, height: int, colour: Colour) -> Sprite:
    """Numerals of that height, with no room above or below."""
    line = text(words, round(height / Face.GOTHIC.capitals), colour, Face.GOTHIC)
    spare = (line.height - height) // 2 - 1
    return line.crop((0, spare, line.width, line.height - spare))


@kept
def fitted(words: str, size: int, width: int, colour: Colour = INK, face: Face = Face.ROMAN) -> Sprite:
    """One line, cut short with an ellipsis if it would be wider than that."""
    shorter = (words[:end].rstrip() + "…" for end in reversed(range(len(words))))
    line = next((line for line in (words, *shorter) if length(line, size, face) <= width - size / 4), "")
    return text(line, size, colour, face)


def length(words: str, size: int, face: Face = Face.ROMAN) -> float:
    face, size = _able(words, face, size)
    with _FREETYPE:
        return _font(face, size).getlength(words)


def legible(words: str) -> str:
    """Somebody's text on one line, without what no font can show or piles of accents. It may come out empty."""
    shown, accents = [], 0
    for letter in unicodedata.normalize("NFKC", words[:_MOST_LETTERS]):
        accents = accents + 1 if unicodedata.category(letter).startswith("M") else 0
        if letter.isspace():
            shown.append(" ")
        elif letter.isprintable() and accents <= _MOST_ACCENTS and _has(Face.FALLBACK, letter):
            shown.append(letter)
    return " ".join("".join(shown)[:_MOST_LETTERS].split())


def _able(words: str, face: Face, size: int) -> tuple[Face, int]:
    """That face if it has every letter, or else the fallback, at a size that looks the same."""
    if words.isascii() or all(_has(face, letter) for letter in words):
        return face, size
    return Face.FALLBACK, round(size * 0.88)


@lru_cache(maxsize=2048)
def _has(face: Face, letter: str) -> bool:
    """A letter that a font lacks is drawn as the same box as one that does not exist."""
    with _FREETYPE:
        font = _font(face, 16)
        return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_UNASSIGNED))
