"""Draws who controls what: a tint over each faction's land, a band along its frontier, and stripes on what changed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress, pairwise
from math import ceil
from typing import TypeAlias

from PIL import Image, ImageChops

from renderer.board.land.hexes import APOTHEM, CORNERS, TILE, TILE_CENTRE, around, centre, hexagon, sides
from renderer.drawing.geometry import Point, between, shifted
from renderer.drawing.palette import COLOURS, CREAM, INK, Colour, mixed, translucent
from renderer.drawing.sprites import Mask, Sketch, Sprite, cached, lay, premultiplied, stamp, tinted
from rules.core.board import ACROSS_RIVER, Hex
from rules.core.factions import Faction

_FADE = 34
_WASH = 0.13
_TERRAIN_FADE = 0.14
"""How far the terrain of held land is faded, so that the pieces on it stand out."""
_STRENGTH = {Faction.POLANIA: 1.2, Faction.CRIMEA: 1.5, Faction.NORDIC: 1.1, Faction.SAXONY: 0.85}
"""Pale inks need more of themselves to be seen, and black less."""

BAND = 12
_BANK = 19
"""The band is wider beside a river, which covers most of the ordinary one."""
DASHES = {Faction.TOGAWA: (7, 0.0, 5.0), Faction.ALBION: (4, 0.5, 3.0)}
"""Two of the dark bands bear dots or dashes: how many on a side, the share of it that they fill, and their width."""

CASINGS = {Faction.POLANIA: 5.5}
"""A white band would vanish on pale land, so it runs between two heavy lines. This is the inner one's width."""

_PARTS = {
    (48, 0, 144, 111): (5, 0),
    (144, 0, 192, 111): (0, 1),
    (144, 111, 192, 222): (1, 2),
    (48, 111, 144, 222): (2, 3),
    (0, 111, 48, 222): (3, 4),
    (0, 0, 48, 111): (4, 5),
}
"""A hex's tile in parts, each with the only two sides whose band and tint reach into it."""
_FRONTIERS = [(even, odd) * 3 for even in (False, True) for odd in (False, True)]
"""Between them these have every part of all 64 frontiers."""

Patch: TypeAlias = tuple[Sprite, int, int]
"""A sprite, and its top left corner from the centre of its hex."""


def draw_borders(board: Image.Image, control: Mapping[Hex, Faction]) -> None:
    for place, faction in sorted(control.items()):  # neighbours overlap by a pixel
        frontier = tuple(control.get(other or "") is not faction for other in around(place))
        x, y = map(int, centre(place))
        for (one, other), patches in _parts(faction):
            sprite, right, down = patches[frontier[one], frontier[other]]
            lay(board, sprite, x + right, y + down)
        draw_banks(board, place, faction, frontier)


@cached
def hatching(colour: Colour) -> Sprite:
    """Draw diagonal stripes across a hex."""
    sketch = Sketch(TILE, 2, mode="L")
    for x in range(-TILE[1], TILE[0], 24):
        sketch.line([(x, TILE[1]), (x + TILE[1], 0)], 5, "white")
    return premultiplied(tinted(ImageChops.multiply(sketch.finish(), _hex_mask()), translucent(colour, 0.62)))


@lru_cache(maxsize=len(Faction))
def _parts(faction: Faction) -> list[tuple[tuple[int, int], dict[tuple[bool, bool], Patch]]]:
    """List each part's two sides, and its look by which of them are frontier. All whole hexes would take 76 MB."""
    hexes = {frontier: _controlled_hex(faction, frontier) for frontier in _FRONTIERS}
    return [
        ((one, other), {(frontier[one], frontier[other]): _cut(whole, box) for frontier, whole in hexes.items()})
        for box, (one, other) in _PARTS.items()
    ]


def _cut(whole: Sprite, box: tuple[int, int, int, int]) -> Patch:
    part = whole.crop(box)
    inked = part.getbbox() or (0, 0, 1, 1)
    return part.crop(inked), box[0] + inked[0] - TILE_CENTRE[0], box[1] + inked[1] - TILE_CENTRE[1]


def _controlled_hex(faction: Faction, frontier: tuple[bool, ...]) -> Sprite:
    strength = _STRENGTH.get(faction, 1)
    wash = _wash(frontier).point([min(255, round(level * strength)) for level in range(256)])
    sprite = tinted(_hex_mask(), translucent(CREAM, _TERRAIN_FADE))
    sprite.alpha_composite(tinted(ImageChops.lighter(wash, _band(frontier)), COLOURS[faction].fill))
    sprite.alpha_composite(tinted(_outlines(frontier, CASINGS.get(faction, 1.5)), INK))
    if faction in DASHES:
        sprite.alpha_composite(tinted(_dashes(frontier, *DASHES[faction]), translucent(CREAM, 0.8)))
    return premultiplied(sprite)


@cached
def _wash(frontier: tuple[bool, ...]) -> Mask:
    """Return the mask of a faction's tint, which is strongest at the frontier."""
    steps = [(BAND + _FADE * (1 - step / 12), _WASH + 0.3 * (step / 12) ** 2) for step in range(13)]
    return _frontier_mask(frontier, _WASH, steps, 1)


@cached
def _band(frontier: tuple[bool, ...]) -> Mask:
    return _frontier_mask(frontier, 0, [(BAND, 1)], 2)


@cached
def _outlines(frontier: tuple[bool, ...], width: float) -> Mask:
    return _frontier_mask(frontier, 0, [(BAND - 0.5 + width, 0.85), (BAND - 0.5, 0), (0.7 + 0.6 * width, 1)], 2)


@cached
def _dashes(frontier: tuple[bool, ...], number: int, share: float, width: float) -> Mask:
    sketch, corners = Sketch(TILE, 3, mode="L"), hexagon(TILE_CENTRE, 1 - BAND / 2 / APOTHEM)
    for start, end in compress(pairwise([*corners, corners[0]]), frontier):
        dash(sketch, start, end, number, share, width, "white")
    return sketch.finish()


def _frontier_mask(frontier: tuple[bool, ...], start: float, steps: list[tuple[float, float]], zoom: int) -> Mask:
    """Fill a hex at one strength, then everything within each distance of the frontier at that step's strength."""
    sketch = Sketch(TILE, zoom, mode="L")
    sketch.rectangle((0, 0, *TILE), _grey(start))
    for reach, strength in steps:
        for side, exposed in zip(sides(TILE_CENTRE), frontier, strict=True):
            if exposed:
                sketch.line(side, 2 * reach, _grey(strength))
    return ImageChops.multiply(sketch.finish(), _hex_mask())


@cached
def _hex_mask() -> Mask:
    sketch = Sketch(TILE, 1, mode="L")
    sketch.polygon(hexagon(TILE_CENTRE), "white")
    return sketch.finish()


def _grey(strength: float) -> Colour:
    return "#" + f"{round(255 * strength):02x}" * 3


def draw_banks(board: Image.Image, place: Hex, faction: Faction, frontier: Sequence[bool]) -> None:
    wet = [other in ACROSS_RIVER[place] for other in around(place)]
    reaches = [exposed * (_BANK if river else BAND) for exposed, river in zip(frontier, wet, strict=True)]
    for side in (side for side, reach in enumerate(reaches) if reach == _BANK):
        bank = _bank(faction, side, reaches[side - 1], reaches[(side + 1) % 6])
        stamp(board, bank, shifted(centre(place), *_bank_middle(side)))


def dash(sketch: Sketch, start: Point, end: Point, number: int, share: float, width: float, ink: Colour) -> None:
    for step in range(number):
        sketch.line([between(start, end, (step + 0.5 + way * share / 2) / number) for way in (-1, 1)], width, ink)


@cached
def _bank(faction: Faction, side: int, before: int, after: int) -> Sprite:
    """Draw the wide band along one side, to meet bands of those widths. Whole hexes would fill the cache."""
    x, y = _bank_middle(side)

    def line(depth: float, most: float) -> list[Point]:
        return [_near_corner(side, 1, depth, min(before, most)), _near_corner(side + 1, -1, depth, min(after, most))]

    strip = [*line(2, BAND - 1), *line(_BANK, BAND - 1)[::-1]]
    casing = CASINGS.get(faction, 1.4)
    right, down = (ceil(max(abs(one[axis] - (x, y)[axis]) for one in strip) + 2 * casing) for axis in (0, 1))
    sketch = Sketch((2 * right, 2 * down), 3, (right - x, down - y))
    sketch.polygon(strip, COLOURS[faction].fill)
    sketch.line(line(_BANK + (casing - 1.4) / 2, _BANK), casing, INK)
    if faction in DASHES:
        start, end = line(_BANK - 5.5, BAND)
        dash(sketch, start, end, *DASHES[faction], mixed(COLOURS[faction].fill, CREAM, 0.8))
    return premultiplied(sketch.finish())


@lru_cache(maxsize=6)
def _bank_middle(side: int) -> Point:
    x, y = between(*sides((0, 0))[side], 0.5)
    return round(x * 0.89), round(y * 0.89)


def _near_corner(corner: int, way: int, depth: float, margin: float) -> Point:
    """Return the point that deep behind the side that leaves a corner that way, and that far from its other side."""
    here, ahead, behind = (CORNERS[(corner + step) % 6] for step in (0, way, -way))
    x, y = between(here, behind, depth / APOTHEM)
    return shifted(between(here, ahead, margin / APOTHEM), x - here[0], y - here[1])
