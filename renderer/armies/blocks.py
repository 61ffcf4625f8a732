"""The slab that stands for a faction's divisions on a hex."""

from renderer.geometry import Box, inset
from renderer.ink.glyphs import glyph
from renderer.ink.lettering import figures
from renderer.ink.palette import INK, SHADOW, Colour, livery_of, mixed
from renderer.ink.sprites import Sketch, Sprite, beside, stamp
from rules.core.factions import Faction

_ROUND = {Faction.TOGAWA, Faction.NORDIC}
_BEVELLED = {Faction.ALBION, Faction.CRIMEA}
"""Other blocks are square. Factions that are near one another in greyscale never have the same shape."""


def block(faction: Faction | None, number: int, height: int) -> Sprite:
    livery, thickness = livery_of(faction), max(2, height // 14)
    top, rim = height - thickness, min(2, max(1, height / 38))
    parts = [glyph(faction, round(top * (0.52 if number else 0.62)), livery.ink)] if faction else []
    parts += [figures(str(number), round(top * 0.68), livery.ink)] if number else []
    face = beside(parts, round(top * 0.08))
    width = max(top, face.width + 2 * round(top * (0.21 if faction in _ROUND | _BEVELLED else 0.17)))
    sketch, slab = Sketch((width + thickness, height), 3), (0, 0, width, top)
    layers = [
        ((thickness, thickness, width + thickness, height), 0.0, SHADOW),
        ((0, 0, width, top + thickness / 2), 0, INK),
    ]
    layers.append((slab, rim, livery.fill))
    if height >= 44:
        layers += [(slab, top * 0.065, mixed(livery.fill, livery.ink, 0.55)), (slab, top * 0.065 + 1, livery.fill)]
    for box, by, colour in layers:
        _cut_out(sketch, inset(box, by), faction, colour)
    sprite = sketch.finish()
    stamp(sprite, face, (width / 2, top / 2))
    return sprite


def _cut_out(sketch: Sketch, box: Box, faction: Faction | None, colour: Colour) -> None:
    left, top, right, bottom = box
    height = bottom - top
    if faction in _BEVELLED:
        x, y = height * 0.19, height * 0.24
        side = [(x, 0), (0, y), (0, height - y), (x, height)]
        sketch.polygon([(left + x, top + y) for x, y in side] + [(right - x, bottom - y) for x, y in side], colour)
    else:
        sketch.rectangle(box, colour, height * (0.42 if faction in _ROUND else 0.06))
