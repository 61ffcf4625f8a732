"""Draws what is printed on a territory above and below its pieces: its name and points, and a tunnel or a gate."""

from collections.abc import Collection, Mapping

from PIL import Image

from renderer.board.bases import gatehouse
from renderer.board.hexes import centre
from renderer.board.land.engravings import tunnel
from renderer.drawing.cache import cached
from renderer.drawing.geometry import Box, box_around, inset, shifted
from renderer.drawing.lettering import numerals, text
from renderer.drawing.palette import COLOURS, CREAM, GOLD, INK, RED, SEPIA, translucent
from renderer.drawing.sprites import Sketch, Sprite, beside, haloed, stamp
from rules.core.board import FACTORY, POINTS, TERRAIN, TUNNELS, Hex
from rules.core.factions import Faction

_NAME_Y = -60
_FOOT_Y = 80


def draw_labels(board: Image.Image, gates: Mapping[Hex, Faction], captioned: Collection[Hex]) -> None:
    """Draw every label. A `captioned` hex gets no tunnel or gatehouse, since a highlight's label goes there."""
    for place in TERRAIN:
        stamp(board, _name(place), shifted(centre(place), 0, _NAME_Y))
    if FACTORY not in captioned:
        stamp(board, _factory_plate(), shifted(centre(FACTORY), 0, _FOOT_Y - 4))
    for place in TUNNELS.difference(captioned):
        stamp(board, tunnel(48), shifted(centre(place), 0, _FOOT_Y))
    for place, faction in gates.items():
        if place not in captioned:
            stamp(board, gatehouse(faction, COLOURS[faction], 52), shifted(centre(place), 0, _FOOT_Y))


def label_boxes(place: Hex, *, gate: bool) -> list[Box]:
    """List the labels' boxes, which arrows should avoid."""
    name = box_around(shifted(centre(place), 0, _NAME_Y), _name(place).width, 34)
    return (
        [name, box_around(shifted(centre(place), 0, _FOOT_Y), 84 if place == FACTORY else 52, 38)]
        if gate or place in (*TUNNELS, FACTORY)
        else [name]
    )


@cached
def points_seal(points: int) -> Sprite:
    """Draw a territory's points on a disc, which is red for more than one."""
    sketch = Sketch((22, 22))
    sketch.disc((11, 11), 11 if points > 1 else 9.5, RED if points > 1 else SEPIA)
    if points <= 1:
        sketch.disc((11, 11), 8.4, CREAM)
    seal = sketch.finish()
    stamp(seal, numerals(str(points), 14 if points > 1 else 11, CREAM if points > 1 else SEPIA), (11, 11))
    return seal


@cached
def _factory_plate() -> Sprite:
    """Draw the Factory's name, since pieces nearly always hide the building."""
    sketch = Sketch((84, 26), 3)
    for by, colour in ((0, CREAM), (1.5, INK)):
        sketch.rectangle(inset((0, 0, 84, 26), by), colour, 4)
    plate = sketch.finish()
    stamp(plate, text("Factory", 21, GOLD), (42, 12))
    return plate


@cached
def _name(place: Hex) -> Sprite:
    name = text(place, 41, INK)
    return haloed(beside([name, points_seal(POINTS[place])], 3) if POINTS[place] else name, 3, translucent(CREAM, 0.85))
