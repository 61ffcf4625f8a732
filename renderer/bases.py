"""The seven home bases, and the roads from each to its gates."""

from functools import lru_cache

from PIL import Image

from renderer.counters import emblem
from renderer.geometry import SIDE, TILE, TILE_CENTRE, between, border, centre, shifted
from renderer.lettering import text
from renderer.packing import pack
from renderer.palette import CREAM, LIVERY, MUTED, PAPER, Livery
from renderer.pieces import pieces_on
from renderer.sprites import CLEAR, Sketch, Sprite, stamp
from rules.board import BASE, Hex
from rules.factions import Faction
from rules.state import PublicView

ROOM = (132, 66)
"""The width and height that a base has for its pieces."""

_ROOM_Y = 27
_RADIUS = 96
_CAP_Y = -12


def draw_bases(board: Image.Image, public: PublicView) -> None:
    survivors = public.survivors()
    for faction, base in BASE.items():
        livery, gates = (LIVERY[faction], public.gates(faction)) if faction in survivors else (MUTED, ())
        stamp(board, _base(faction, livery, gates), centre(base))
        pieces = pieces_on(public, base)
        sprite = pack(pieces, *ROOM) if pieces else emblem(faction, 60, livery)
        stamp(board, sprite, shifted(centre(base), 0, _ROOM_Y + (0 if pieces else 8)))


@lru_cache(maxsize=3 * len(BASE))
def _base(faction: Faction, livery: Livery, gates: tuple[Hex, ...]) -> Sprite:
    sketch = Sketch(TILE)
    for inset, colour in ((0, livery.edge), (2, livery.fill)):
        for gate in gates:
            _road(sketch, BASE[faction], gate, (27 - inset) / SIDE, colour)
        sketch.disc(TILE_CENTRE, _RADIUS - inset, colour)
    sprite = sketch.finish()
    sprite.alpha_composite(_yard(livery))
    stamp(sprite, text(BASE[faction], 40, livery.ink), shifted(TILE_CENTRE, 0, -64))
    stamp(sprite, text(faction.label, 28, livery.ink), shifted(TILE_CENTRE, 0, -30))
    return sprite


def _road(sketch: Sketch, base: Hex, gate: Hex, half_width: float, colour: str) -> None:
    """A road from the middle of the base to the gate's edge. Its width is a share of that edge."""
    x, y = centre(base)
    edge = [shifted(end, TILE_CENTRE[0] - x, TILE_CENTRE[1] - y) for end in border(base, gate)]
    left, middle, right = (between(edge[0], edge[1], 0.5 + side * half_width) for side in (-1, 0, 1))
    back = TILE_CENTRE[0] - middle[0], TILE_CENTRE[1] - middle[1]
    sketch.polygon([left, right, shifted(right, *back), shifted(left, *back)], colour)


def _yard(livery: Livery) -> Sprite:
    """The pale lower part of a base, where its pieces stand."""
    sketch = Sketch(TILE)
    sketch.disc(TILE_CENTRE, _RADIUS - 6, PAPER if livery is MUTED else CREAM)
    sketch.rectangle((0, 0, TILE[0], TILE_CENTRE[1] + _CAP_Y), CLEAR)
    return sketch.finish()
