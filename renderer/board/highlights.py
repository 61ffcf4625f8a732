"""Where a unit can go: those hexes stay bright, ringed and labelled, and the rest of the board is dimmed."""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.board.bases import gatehouse
from renderer.board.hexes import TILE, TILE_CENTRE, WIDTH, centre, hexagon
from renderer.board.land.engravings import tunnel
from renderer.drawing.cache import kept
from renderer.drawing.geometry import inset, shifted
from renderer.drawing.lettering import Face, fitted, legible, length
from renderer.drawing.palette import CLEAR, CREAM, INK, LIVERY, Colour
from renderer.drawing.sprites import Sketch, Sprite, beside, stamp
from rules.core.board import COORDINATES, TUNNELS, Hex
from rules.core.factions import Faction

_LABEL_WIDTH, _LABEL_HEIGHT, _LABEL_Y = 144, 38, 77
_GATE_WIDTH = 36
_LAMP = "#ffd23f"
_NIGHT, _DUSK = "#101c30", 104


class Beacon(NamedTuple):
    """A lit hex's label and colour."""

    label: str
    fill: Colour = _LAMP


def beacons(highlights: Mapping[Hex, str], origin: Hex | None) -> dict[Hex, Beacon]:
    """A place that is not on the board is left out."""
    lit = {place: Beacon(legible(label)) for place, label in highlights.items() if place in COORDINATES}
    if origin and origin in COORDINATES:
        lit[origin] = Beacon(legible(highlights.get(origin, "")) or "from", CREAM)
    return lit


def draw_rings(board: Image.Image, lit: Mapping[Hex, Beacon]) -> None:
    for place, beacon in lit.items():
        stamp(board, _ring(beacon.fill), centre(place))


def draw_spotlights(board: Image.Image, lit: Mapping[Hex, Beacon], gates: Mapping[Hex, Faction]) -> None:
    dusk = Image.new("L", (WIDTH, WIDTH))
    pen = ImageDraw.Draw(dusk)
    pen.rectangle(inset((0, 0, WIDTH - 1, WIDTH - 1), 28), _DUSK)
    for place in lit:
        pen.polygon(hexagon(centre(place)), 0)
    board.paste(_NIGHT, (0, 0), dusk)
    for place, beacon in lit.items():
        if beacon.label:
            stamp(board, _label(beacon, gates.get(place), place in TUNNELS), shifted(centre(place), 0, _LABEL_Y))


@kept
def _ring(fill: Colour) -> Sprite:
    sketch = Sketch(TILE, 3, TILE_CENTRE)
    for scale, colour in ((1, INK), (0.98, fill), (0.84, INK), (0.825, CLEAR)):
        sketch.polygon(hexagon((0, 0), scale), colour)
    return sketch.finish()


@kept
def _label(beacon: Beacon, gate: Faction | None, tunnelled: bool) -> Sprite:
    """It lies where a gatehouse or a tunnel would, so it bears a small one."""
    parts = [gatehouse(gate, LIVERY[gate], _GATE_WIDTH - 4)] if gate else [tunnel(_GATE_WIDTH - 6)] * tunnelled
    room = _LABEL_WIDTH - 14 - _GATE_WIDTH * len(parts)
    size = next((size for size in (31, 27, 23) if length(beacon.label, size, Face.GOTHIC) <= room - size / 4), 20)
    face = beside([*parts, fitted(beacon.label, size, room, INK, Face.GOTHIC)], 3)
    width = face.width + 16
    sketch = Sketch((width, _LABEL_HEIGHT), 3)
    sketch.rectangle((0, 0, width, _LABEL_HEIGHT), INK, 9)
    sketch.rectangle(inset((0, 0, width, _LABEL_HEIGHT), 2), beacon.fill, 7)
    sprite = sketch.finish()
    stamp(sprite, face, (width / 2, _LABEL_HEIGHT / 2))
    return sprite
