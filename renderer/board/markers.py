"""The markers that stand for pieces and events on the map. Each can be drawn at any height."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from PIL import ImageOps

from renderer.drawing.geometry import Box, bezier, inset, star
from renderer.drawing.lettering import numerals
from renderer.drawing.ornaments import tile
from renderer.drawing.palette import (
    CREAM,
    ENCOUNTER,
    FLAME,
    GOLD,
    INK,
    SHADOW,
    Colour,
    Colours,
    colours_of,
    line_weight,
    mixed,
)
from renderer.drawing.sprites import Sketch, Sprite, beside, blank, cached, haloed, stamp
from renderer.drawing.symbols import Icon, Symbol, badge, flat_symbol, icon, outlined_symbol
from rules.core.factions import Faction

_ROUND = {Faction.TOGAWA, Faction.NORDIC}
_BEVELLED = {Faction.ALBION, Faction.CRIMEA}
"""Other blocks are square. Factions that are near one another in greyscale never have the same shape."""
_FRESH_PILE = "#c4f0a4"
LEAST_COUNT = 30
"""The height of a figure's number, as long as the figure is as tall. That is over 7 pixels on a phone."""
GAIN_COLOURS = Colours(CREAM, INK)


@dataclass(frozen=True)
class Block:
    """A slab of a faction's colour with its emblem, and the number of its divisions or symbols for its units."""

    faction: Faction | None
    number: int = 0
    units: tuple[tuple[Icon, int], ...] = ()  # each kind, and how many


@dataclass(frozen=True)
class Pile:
    """A number of one resource. A `fresh` one has just grown."""

    resource: Icon
    number: int
    fresh: bool = False


@dataclass(frozen=True)
class Figure:
    """One or more pieces of a kind. It is `badged` with its emblem where nothing else tells whose it is."""

    faction: Faction | None
    symbol: Symbol
    number: int = 1
    badged: bool = False


@dataclass(frozen=True)
class Airship:
    """An airship, with its emblem and the divisions aboard."""

    faction: Faction | None
    aboard: int = 0
    westward: bool = False


@dataclass(frozen=True)
class Tag:
    """A small label of symbols and numerals."""

    colours: Colours
    parts: tuple[Symbol | str, ...]


@dataclass(frozen=True)
class Blast:
    """A symbol in a burst of flame, and perhaps a number beside it."""

    symbol: Symbol
    note: str = ""


@dataclass(frozen=True)
class EncounterToken:
    """A question mark on a rosette."""


Marker: TypeAlias = Block | Pile | EncounterToken | Figure | Airship | Tag | Blast


@cached
def draw_marker(marker: Marker, height: int) -> Sprite:
    match marker:
        case Block():
            return _block(marker, height)
        case Pile():
            return _pile(marker, height)
        case EncounterToken():
            return _encounter_token(height)
        case Figure():
            return _figure(marker, height)
        case Airship():
            return _airship(marker, height)
        case Tag():
            return _tag(marker, height)
        case Blast():
            return _blast(marker, height)


def _figure(piece: Figure, height: int) -> Sprite:
    colours = colours_of(piece.faction)
    parts = [outlined_symbol(piece.symbol, height, colours)]
    if piece.number > 1:
        size = max(round(height * 0.76), min(height, LEAST_COUNT))
        parts.append(haloed(numerals(str(piece.number), size, INK), max(2, height / 14), CREAM))
    if piece.badged and piece.faction:
        emblem, size = blank(round(height * 0.56), height), round(height * 0.56)
        stamp(emblem, badge(piece.faction, size, colours), (size / 2, height - size / 2))
        parts.append(emblem)
    return beside(parts, -(height // 10))


def _airship(ship: Airship, height: int) -> Sprite:
    colours, width, belly = colours_of(ship.faction), round(height * 1.9), height * 0.41
    marks = [flat_symbol(ship.faction, round(height * 0.46), colours.ink)] if ship.faction else []
    marks += [numerals(str(ship.aboard), round(height * 0.48), colours.ink)] if ship.aboard else []
    sketch, line = Sketch((width, height), origin=(0, belly + 1)), min(2.5, max(1, height / 28)) * line_weight(colours)
    back = bezier([(width * 0.05, 0), (width * 0.3, -belly * 1.25), (width - 2, -belly * 1.3), (width - 2, 0)], 16)
    hull = back + [(x, -y) for x, y in back[::-1]]
    fins = [(width * 0.3, 0), (width * 0.2, -belly * 0.85), (2, -belly * 0.85), (width * 0.1, 0)]
    car = [(width * 0.44, 0), (width * 0.47, height * 0.52), (width * 0.69, height * 0.52), (width * 0.74, 0)]
    parts = fins, [(x, -y) for x, y in fins], car, hull
    for part in parts:
        sketch.polygon(part, CREAM, CREAM, line * 3 / line_weight(colours))
    for part in parts:
        sketch.polygon(part, colours.fill, colours.edge, line)
    for share in (-0.86, -0.62, 0.62, 0.86) if height >= 80 else ():
        sketch.line([(x, y * share) for x, y in back], 1.2, mixed(colours.fill, colours.ink, 0.4))
    sprite = ImageOps.mirror(sketch.finish()) if ship.westward else sketch.finish()
    if marks:
        stamp(sprite, beside(marks, max(1, height // 14)), (width * (0.4 if ship.westward else 0.6), belly + 1))
    return sprite


def _tag(tag: Tag, height: int) -> Sprite:
    size, ink = round(height * 0.56), tag.colours.ink
    parts = [
        flat_symbol(part, size + 2, ink) if isinstance(part, Symbol) else numerals(part, size, ink)
        for part in tag.parts
    ]
    face = beside(parts, max(1, height // 12))
    width, margin = face.width + round(height * 0.42), height * 0.06
    sketch = Sketch((width, height), 3)
    for by, colour in ((0, tag.colours.edge), (max(1, height / 22), tag.colours.fill)):
        sketch.rectangle(inset((0, margin, width, height - margin), by), colour, height * 0.3 - by)
    sprite = sketch.finish()
    stamp(sprite, face, (width / 2, height / 2))
    return sprite


def _blast(blast: Blast, height: int) -> Sprite:
    sketch, middle = Sketch((height, height)), (height / 2, height / 2)
    sketch.polygon(star(middle, height / 2 - 0.5, height * 0.37, 12), FLAME, INK, max(0.8, height / 40))
    sketch.polygon(star(middle, height * 0.38, height * 0.29, 12, 15), mixed(GOLD, CREAM, 0.45))
    sprite = sketch.finish()
    stamp(sprite, flat_symbol(blast.symbol, height - 2 * round(height * 0.23), INK), middle)
    if not blast.note:
        return sprite
    return beside([sprite, haloed(numerals(blast.note, round(height * 0.52), INK), max(1.5, height / 14), CREAM)], -2)


def _pile(pile: Pile, height: int) -> Sprite:
    face = beside([icon(pile.resource, height - 2), numerals(str(pile.number), round(height * 0.7), INK)], -1)
    width = face.width + round(height * 0.16)
    sprite = tile((width, height), height * 0.2, _FRESH_PILE if pile.fresh else CREAM, 1.3)
    stamp(sprite, face, (1, height / 2), anchor=0)
    return sprite


def _encounter_token(height: int) -> Sprite:
    sketch, middle = Sketch((height, height)), (height / 2, height / 2)
    for by, colour, edge in ((0, CREAM, None), (2.5, ENCOUNTER, INK)):
        sketch.polygon(star(middle, height / 2 - by, height * 0.44 - by, 10), colour, edge, 1.3)
    token = sketch.finish()
    stamp(token, flat_symbol(Icon.ENCOUNTER, height - 2 * round(height * 0.22), CREAM), middle)
    return token


def _block(block: Block, height: int) -> Sprite:
    faction, number = block.faction, block.number
    colours, thickness = colours_of(faction), max(2, height // 14)
    top, rim = height - thickness, min(2, max(1, height / 38)) * line_weight(colours)
    emblem = 0.4 if block.units else 0.52 if number else 0.62
    parts = [flat_symbol(faction, round(top * emblem), colours.ink)] if faction else []
    parts += [_units(block.units, top, colours)] if block.units else []
    parts += [numerals(str(number), round(top * 0.68), colours.ink)] if number else []
    face = beside(parts, round(top * 0.08))
    width = max(top, face.width + 2 * round(top * (0.21 if faction in _ROUND | _BEVELLED else 0.17)))
    sketch, slab = Sketch((width + thickness, height), 3), (0, 0, width, top)
    layers = [
        ((thickness, thickness, width + thickness, height), 0.0, SHADOW),
        ((0, 0, width, top + thickness / 2), 0, INK),
    ]
    layers.append((slab, rim, colours.fill))
    if height >= 44:
        layers += [(slab, top * 0.065, mixed(colours.fill, colours.ink, 0.55)), (slab, top * 0.065 + 1, colours.fill)]
    for box, by, colour in layers:
        _cut_out(sketch, inset(box, by), faction, colour)
    sprite = sketch.finish()
    stamp(sprite, face, (width / 2, top / 2))
    return sprite


def _units(units: Iterable[tuple[Icon, int]], height: int, colours: Colours) -> Sprite:
    """Draw each kind's symbol, and its number if there are several. Fighters are reversed, to stand out on a phone."""
    parts = []
    for kind, number in units:
        ink, size = (colours.ink, height * 0.72) if kind is Icon.WORKER else (colours.fill, height * 0.66)
        symbol = flat_symbol(kind, round(size), ink)
        count = [numerals(str(number), round(size * 0.94), ink)] if number > 1 else []
        part = beside([symbol.crop(symbol.getbbox()), *count], height // 40)
        if kind is not Icon.WORKER:
            face, part = (
                part,
                tile((part.width + round(height * 0.12), round(height * 0.8)), height * 0.16, colours.ink, 0),
            )
            stamp(part, face, (part.width / 2, part.height / 2))
        parts.append(part)
    return beside(parts, round(height * 0.06))


def _cut_out(sketch: Sketch, box: Box, faction: Faction | None, colour: Colour) -> None:
    left, top, right, bottom = box
    height = bottom - top
    if faction in _BEVELLED:
        x, y = height * 0.19, height * 0.24
        side = [(x, 0), (0, y), (0, height - y), (x, height)]
        sketch.polygon([(left + x, top + y) for x, y in side] + [(right - x, bottom - y) for x, y in side], colour)
    else:
        sketch.rectangle(box, colour, height * (0.42 if faction in _ROUND else 0.06))


BATTLE = Blast(Icon.SABRES)
