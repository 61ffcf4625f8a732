"""The outline of every symbol, and functions that draw one at any size.

An outline lies in a square of 100. It is a list of strokes, parted by semicolons: `fill POINTS`, `line WIDTH POINTS` or
`disc POINT RADIUS`. A minus before a stroke cuts it out, and a tilde makes a point the control point of a curve.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeAlias

from PIL import Image

from renderer.drawing.geometry import Point, bezier
from renderer.drawing.palette import CREAM, FADED, GOLD, INK, MUTED, SEPIA, Colour, Colours, line_weight
from renderer.drawing.sprites import Mask, Sketch, Sprite, cached, spread, stamp, tinted
from rules.core.factions import Faction, Structure


class Icon(StrEnum):
    """A symbol that is neither a faction's emblem nor a structure."""

    MECH = "mech"
    CHARACTER = "character"
    SOLDIER = "soldier"
    WORKER = "worker"
    FLAG = "flag"
    ARMED_TRAP = "armed trap"
    SPRUNG_TRAP = "sprung trap"
    TRUCE = "truce"
    SABRES = "sabres"
    BOMB = "bomb"
    RUIN = "ruin"
    HAND = "hand"
    FOOD = "food"
    WOOD = "wood"
    METAL = "metal"
    OIL = "oil"
    ANY_RESOURCE = "any resource"
    COIN = "coin"
    POWER = "power"
    POPULARITY = "popularity"
    CARD = "card"
    STAR = "star"
    ENCOUNTER = "encounter"
    UPGRADE = "upgrade"
    RECRUIT = "recruit"
    STRUCTURE = "structure"
    MOVE = "move"
    TERRITORY = "territory"
    COG = "cog"
    TICK = "tick"
    OBJECTIVE = "objective"


Symbol: TypeAlias = Faction | Structure | Icon

SHAPES: Mapping[Symbol, str] = {
    Faction.NORDIC: """disc 50,14 14; line 14 50,24 50,88; line 12 29,38 71,38; -disc 50,14 5;
        line 13 13,66 ~20,90 50,90 ~80,90 87,66; fill 0,76 5,47 30,66; fill 100,76 95,47 70,66""",
    Faction.RUSVIET: "fill 50,0 63,35 100,37 71,60 81,97 50,76 19,97 29,60 0,37 37,35",
    Faction.TOGAWA: """disc 50,26 24; disc 24,72 24; disc 76,72 24""",
    Faction.CRIMEA: "disc 52,50 49; -disc 73,42 37",
    Faction.SAXONY: """fill 14,2 30,2 30,16 42,16 42,2 58,2 58,16 70,16 70,2 86,2 86,30 74,40 77,82 88,88 88,98
        12,98 12,88 23,82 26,40 14,30; -fill 42,98 42,74 ~50,60 58,74 58,98""",
    Faction.POLANIA: """fill 50,34 30,30 ~12,24 2,4 ~-2,30 8,44 2,46 ~8,60 20,62 16,68 ~28,74 41,64 28,94 42,90 50,100
        58,90 72,94 59,64 ~72,74 84,68 80,62 ~92,60 98,46 92,44 ~102,30 98,4 ~88,24 70,30;
        fill 42,36 43,22 30,20 ~36,4 52,6 ~60,10 59,36""",
    Faction.ALBION: """fill 12,70 2,24 30,46 50,14 70,46 98,24 88,70; fill 12,77 88,77 88,92 12,92;
        disc 50,14 9; disc 7,26 7; disc 93,26 7""",
    Icon.MECH: """fill 12,26 ~12,9 32,9 52,9 ~70,10 72,30 70,44 60,53 22,53 12,44; line 8 66,31 95,31;
        fill 66,24 80,25 80,37 66,38; fill 20,14 19,0 31,0 30,14; line 13 28,50 12,70; line 9 12,70 14,92;
        line 13 54,50 72,67; line 9 72,67 70,92; fill 0,100 5,89 21,89 29,100; fill 57,100 62,89 79,89 90,100;
        -line 6 45,23 58,23""",
    Icon.SOLDIER: """fill 36,14 40,11 ~40,0 50,0 ~60,0 60,11 65,14; disc 50,17 8; fill 41,25 57,25 60,48 64,68
        35,68 40,48; fill 29,28 42,27 42,47 30,47; line 9 43,66 36,80 28,93; line 9 55,66 62,78 62,94;
        line 6 28,96 35,97; line 6 62,97 70,97; line 7 52,32 58,46 70,40; line 5 46,56 80,30; line 2.5 80,30 96,18""",
    Icon.CHARACTER: """fill 26,22 20,10 ~50,-8 78,8 72,22 82,30 28,30; disc 50,38 20;
        fill 8,100 12,76 ~14,66 38,60 62,60 ~86,66 88,76 92,100; -line 4 28,29 74,29; -line 5 30,66 66,98""",
    Icon.WORKER: "disc 50,20 18; fill 20,100 32,62 8,66 ~8,42 50,38 ~92,42 92,66 68,62 80,100 58,100 50,80 42,100",
    Icon.FLAG: "line 9 16,5 16,95; fill 20,8 ~40,0 58,10 ~76,18 96,10 82,34 96,58 ~76,66 58,58 ~40,48 20,56",
    Icon.ARMED_TRAP: """disc 50,50 32; line 11 50,6 50,94; line 11 6,50 94,50; line 11 19,19 81,81;
        line 11 81,19 19,81; -disc 50,50 10""",
    Icon.SPRUNG_TRAP: """disc 50,62 33; line 11 6,62 94,62; line 11 50,62 20,92; line 11 50,62 80,92;
        -fill 10,20 18,52 32,44 40,66 52,48 64,64 72,44 84,52 90,20; line 7 50,28 50,8; line 7 28,30 18,14;
        line 7 72,30 82,14""",
    Icon.TRUCE: """fill 0,44 12,38 ~20,24 34,34 42,42 ~44,12 78,2 ~80,32 64,54 100,54 ~98,76 86,86 62,72
        ~24,84 14,48; -disc 23,39 3""",
    Icon.SABRES: """fill 2,2 20,6 74,62 62,74 6,20; fill 98,2 80,6 26,62 38,74 94,20; line 9 56,84 84,56;
        line 9 44,84 16,56; line 11 70,70 92,92; line 11 30,70 8,92""",
    Icon.BOMB: """fill 50,100 ~76,88 74,58 ~72,40 57,28 76,18 76,0 50,10 24,0 24,18 43,28 ~28,40 26,58 ~24,88 50,100""",
    Icon.RUIN: """fill 50,100 ~10,96 14,60 ~16,44 30,30 ~30,46 40,48 ~34,18 58,0 ~58,24 76,40 ~92,56 86,74
        ~80,98 50,100; -fill 50,92 ~30,84 50,62 ~70,84 50,92""",
    Icon.HAND: """fill 16,34 ~30,22 48,28 94,28 ~104,34 94,41 66,41 ~76,48 65,53 ~72,61 61,64 ~66,74 54,76 32,76 16,68;
        fill 0,28 12,28 12,74 0,74; -line 3 48,42 66,42; -line 3 48,53 65,53; -line 3 46,64 61,64""",
    Icon.FOOD: """line 8 50,96 50,60; fill 50,0 ~72,20 50,40 ~28,20 50,0; fill 48,62 ~12,62 12,22 ~46,26 48,62;
        fill 52,62 ~88,62 88,22 ~54,26 52,62; fill 48,90 ~10,92 8,54 ~44,56 48,90; fill 52,90 ~90,92 92,54 ~56,56 52,90;
        line 8 50,30 50,62""",
    Icon.WOOD: """fill 8,56 64,8 ~88,4 98,28 ~101,38 96,46 42,94; line 13 44,36 36,10; disc 26,74 25;
        -disc 26,74 19; disc 26,74 13; -disc 26,74 5; -line 4 58,52 80,32""",
    Icon.METAL: "fill 0,86 14,46 42,18 88,18 100,56 74,86; -line 4 17,47 62,47 86,21; -line 4 62,47 73,83",
    Icon.OIL: "fill 50,0 ~60,22 78,48 22,48 ~40,22 50,0; disc 50,66 34; -line 6 31,64 ~32,80 46,85",
    Icon.ANY_RESOURCE: """fill 4,8 96,8 96,94 4,94; -line 4 18,22 82,22 82,80 18,80 18,22; -line 4 18,68 68,22;
        -line 4 32,80 82,34""",
    Icon.COIN: "disc 50,50 48; -disc 50,50 37; disc 50,50 32; -fill 50,28 66,50 50,72 34,50",
    Icon.POWER: "fill 40,0 82,0 60,36 90,36 26,100 40,56 12,56",
    Icon.POPULARITY: "disc 27,32 26; disc 73,32 26; fill 6,48 50,26 94,48 ~76,76 50,96 ~24,76 6,48",
    Icon.CARD: """fill 14,8 ~14,0 22,0 78,0 ~86,0 86,8 86,92 ~86,100 78,100 22,100 ~14,100 14,92;
        -fill 50,10 58,22 57,62 43,62 42,22; -line 7 34,66 66,66; -line 8 50,68 50,86""",
    Icon.STAR: "fill 50,0 66,30 100,37 76,62 81,97 50,82 19,97 24,62 0,37 34,30",
    Icon.ENCOUNTER: "line 19 26,30 ~28,10 50,10 ~74,10 74,30 ~74,42 60,48 ~50,53 50,62; disc 50,88 12",
    Icon.UPGRADE: "fill 50,0 98,50 70,50 70,72 30,72 30,50 2,50; fill 30,80 70,80 70,100 30,100",
    Icon.RECRUIT: """disc 36,24 22; fill 0,100 2,74 ~6,52 36,52 ~62,52 68,74 70,100; -disc 76,66 30;
        line 14 76,48 76,84; line 14 58,66 93,66""",
    Icon.STRUCTURE: """fill 50,2 100,50 86,50 86,98 14,98 14,50 0,50; fill 66,8 80,8 80,40 66,30;
        -fill 40,98 40,62 60,62 60,98""",
    Icon.MOVE: "fill 0,36 50,36 50,8 100,50 50,92 50,64 0,64",
    Icon.TERRITORY: "fill 50,0 94,25 94,75 50,100 6,75 6,25; -line 4 50,16 80,33 80,67 50,84 20,67 20,33 50,16",
    Icon.COG: """disc 50,50 37; fill 40,0 60,0 60,100 40,100; fill 0,40 100,40 100,60 0,60; fill 8,22 22,8 92,78 78,92;
        fill 78,8 92,22 22,92 8,78; -disc 50,50 17""",
    Icon.TICK: "line 18 12,54 38,82 88,18",
    Icon.OBJECTIVE: "disc 50,50 49; -disc 50,50 37; disc 50,50 27; -disc 50,50 16; disc 50,50 8",
    Structure.ARMORY: """fill 14,32 88,16 91,31 20,56; fill 86,11 97,9 100,32 90,35; fill 0,88 34,56 44,68 10,98 0,98;
        -disc 52,70 33; disc 52,70 29; -disc 52,70 20; line 5 52,48 52,92; line 5 33,59 71,81; line 5 33,81 71,59;
        disc 52,70 7""",
    Structure.MILL: """fill 28,100 40,40 60,40 72,100; fill 50,40 8,14 22,0; fill 50,40 78,0 92,14;
        fill 50,40 96,58 84,74; fill 50,40 16,74 4,58; line 7 16,8 84,68; line 7 84,8 16,68; -disc 50,39 4""",
    Structure.MINE: """line 12 10,92 68,26; fill 18,12 ~58,-4 80,20 ~102,44 94,80 ~84,48 66,34 ~48,16 18,12""",
    Structure.MONUMENT: "fill 50,0 62,14 66,72 34,72 38,14; fill 26,74 74,74 74,86 86,86 86,100 14,100 14,86 26,86",
}

DETAILS: Mapping[Symbol, str] = {
    Icon.MECH: """-line 1.2 12,40 71,40; -line 1.2 36,9 36,40; -line 1.2 20,5 31,5; -line 1.2 80,24 80,38;
        -line 1.2 90,26 90,36; -line 1.2 4,89 80,89; -disc 20,46 1.3; -disc 30,46 1.3; -disc 41,46 1.3;
        -disc 52,46 1.3; -disc 62,46 1.3; -line 1.2 19,22 30,22; -line 1.2 19,27 30,27; -line 1.2 19,32 30,32;
        -disc 12,70 4.4; disc 12,70 3.2; -disc 72,67 4.4; disc 72,67 3.2; -line 1.2 20,53 62,53""",
    Icon.SOLDIER: "-line 1.4 38,15 63,15; -line 1.4 40,50 52,50; -line 1.4 41,27 41,47",
}
"""Further strokes for a symbol that is drawn large."""


ICON_COLOURS: Mapping[Symbol, Colour] = {
    Icon.FOOD: "#f0a400",
    Icon.WOOD: "#96501c",
    Icon.METAL: "#7f9bb8",
    Icon.OIL: "#1c1a24",
    Icon.ANY_RESOURCE: "#c79a5b",
    Icon.COIN: GOLD,
    Icon.POWER: "#3d6fc0",
    Icon.POPULARITY: "#d2354a",
    Icon.CARD: "#7a4a8c",
    Icon.STAR: "#f5c431",
}
"""The symbols that belong to no faction, and always have their own colour."""

_ZOOM = 3
_LARGE = 80


@cached
def flat_symbol(symbol: Symbol, size: int, colour: Colour) -> Sprite:
    """Draw a symbol in one colour."""
    return tinted(_mask(symbol, size * _ZOOM, 0).reduce(_ZOOM), colour)


@cached
def outlined_symbol(symbol: Symbol, size: int, colours: Colours) -> Sprite:
    """Draw a symbol as a piece that stands on the map: coloured, outlined, and with a pale margin."""
    line = min(2, max(0.8, size / 30)) * _ZOOM
    body = _mask(symbol, size * _ZOOM, round(line * 2.3))
    sprite = tinted(spread(body, line * 2.6), CREAM)
    for mask, colour in ((spread(body, line * line_weight(colours)), colours.edge), (body, colours.fill)):
        sprite = Image.alpha_composite(sprite, tinted(mask, colour))
    sprite = sprite.reduce(_ZOOM)
    left, _, right, _ = sprite.getbbox() or (0, 0, 1, 0)
    return sprite.crop((left, 0, right, size))


def icon(symbol: Symbol, size: int) -> Sprite:
    """Draw a symbol outlined, in its own colour or else a neutral one."""
    return outlined_symbol(symbol, size, Colours(ICON_COLOURS.get(symbol, SEPIA)))


@cached
def badge(symbol: Symbol, size: int, colours: Colours) -> Sprite:
    """Draw a symbol on a disc."""
    sketch, middle = Sketch((size, size)), (size / 2, size / 2)
    sketch.disc(middle, size / 2, FADED if colours is MUTED else INK)
    sketch.disc(middle, size / 2 - max(1, size / 28), colours.fill)
    if size >= 56:
        sketch.disc(middle, size * 0.425, colours.ink)
        sketch.disc(middle, size * 0.41, colours.fill)
    sprite = sketch.finish()
    stamp(sprite, flat_symbol(symbol, size - 2 * round(size * (0.22 if size >= 56 else 0.19)), colours.ink), middle)
    return sprite


def _mask(symbol: Symbol, size: int, margin: int) -> Mask:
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
