"""The counters that stand for pieces. Each can be drawn at any height."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from renderer.glyphs import Glyph, Sign, glyph
from renderer.lettering import text
from renderer.palette import LIVERY, Livery, mixed
from renderer.sprites import Sketch, Sprite, beside, stamp
from rules.board import Terrain
from rules.factions import Faction, Structure

Part: TypeAlias = Faction | Glyph | str
"""What a plate bears: a faction's emblem, a symbol, or writing."""


@dataclass(frozen=True)
class Plate:
    """A rounded counter with its parts in a row."""

    livery: Livery
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Airship:
    """An airship, marked with its faction's letter and the divisions aboard."""

    livery: Livery
    marking: str


Counter: TypeAlias = Plate | Airship


def letter(faction: Faction) -> str:
    return faction.label[0]


def owned(faction: Faction, *parts: Part) -> Plate:
    """A plate in the faction's colours that begins with its emblem."""
    return Plate(LIVERY[faction], (faction, *parts))


@lru_cache(maxsize=1024)
def draw_counter(counter: Counter, height: int) -> Sprite:
    return _plate(counter, height) if isinstance(counter, Plate) else _airship(counter, height)


@lru_cache(maxsize=256)
def emblem(faction: Faction, size: int, livery: Livery) -> Sprite:
    """The faction's letter in a roundel, which keeps Crimea's 7 divisions from being read as C7."""
    sketch = Sketch((size, size))
    sketch.disc((size / 2, size / 2), size / 2, livery.edge)
    sketch.disc((size / 2, size / 2), size * 0.45, livery.fill)
    sprite = sketch.finish()
    stamp(sprite, text(letter(faction), round(size * 0.72), livery.ink), (size / 2, size / 2))
    return sprite


def _plate(plate: Plate, height: int) -> Sprite:
    face = beside([_part(part, height, plate.livery) for part in plate.parts], gap=max(2, height // 12))
    width = max(height, face.width + 2 * round(height * 0.15))
    rim = _rim(height)
    sketch = Sketch((width, height))
    sketch.rectangle((0, 0, width, height), plate.livery.edge, height / 4)
    sketch.rectangle((rim, rim, width - rim, height - rim), plate.livery.fill, height / 4 - rim)
    sprite = sketch.finish()
    stamp(sprite, face, (width / 2, height / 2))
    return sprite


def _part(part: Part, height: int, livery: Livery) -> Sprite:
    if isinstance(part, Faction):
        shade = mixed(livery.fill, livery.ink, 0.2)  # a bolder roundel looks like a zero in a small preview
        return emblem(part, min(24, round(height * 0.66)), Livery(shade, livery.ink, shade))
    if isinstance(part, Sign | Structure | Terrain):
        return glyph(part, round(height * 0.72), livery.ink)
    return text(part, round(height * (0.84 if part.isdigit() else 0.6)), livery.ink)


def _airship(airship: Airship, height: int) -> Sprite:
    marking = text(airship.marking, round(height * 0.54), airship.livery.ink)
    tail = height * 0.24
    width = round(max(height * 1.6, marking.width + tail + height * 0.4))
    sketch = Sketch((width, height))
    _hull(sketch, width, height, 0, airship.livery.edge)
    _hull(sketch, width, height, _rim(height), airship.livery.fill)
    sprite = sketch.finish()
    stamp(sprite, marking, ((width + tail) / 2, height * 0.42))
    return sprite


def _hull(sketch: Sketch, width: int, height: int, inset: float, colour: str) -> None:
    belly, middle = height * 0.84, width * 0.57
    fins = [(inset, inset * 1.7), (height * 0.8 - inset * 2, belly / 2), (inset, belly - inset * 1.7)]
    sketch.polygon(fins, colour)
    sketch.rectangle((middle - height / 4 + inset, belly / 2, middle + height / 4 - inset, height - inset), colour, 2)
    sketch.rectangle((height * 0.22 + inset, inset, width - inset, belly - inset), colour, belly / 2 - inset - 0.25)


def _rim(height: int) -> float:
    return 2 if height >= 30 else 1.25
