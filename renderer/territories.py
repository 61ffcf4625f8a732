"""A territory, from top to bottom: a cap with its terrain, name and points, its pieces, and a tunnel or gate."""

from functools import lru_cache
from itertools import pairwise

from PIL import Image

from renderer.counters import letter
from renderer.geometry import APOTHEM, TILE, TILE_CENTRE, between, centre, hexagon, shifted
from renderer.glyphs import Sign, glyph
from renderer.lettering import text
from renderer.packing import pack
from renderer.palette import ALARM, INK, LIVERY, TUNNEL, Colour, Livery, mixed
from renderer.pieces import pieces_on
from renderer.sprites import CLEAR, Sketch, Sprite, beside, stamp
from rules.board import POINTS, TERRAIN, TUNNELS, Hex
from rules.state import PublicView

ROOM = (180, 106)
"""The width and height that a territory has for its pieces."""

_ROOM_Y = 7
_CAP_Y = -49
_FOOT_Y = 65
_RING_OUTER = APOTHEM - 2
_RING_INNER = APOTHEM - 14
_WATERMARK = "#00000026"


def draw_control(board: Image.Image, public: PublicView) -> None:
    for place, faction in public.control.items():
        stamp(board, _frame(LIVERY[faction], place in public.contested), centre(place))


def draw_territories(board: Image.Image, public: PublicView) -> None:
    feet = dict.fromkeys(TUNNELS, _foot(TUNNEL, Sign.TUNNEL))
    for faction in public.armies:
        feet.update(dict.fromkeys(public.gates(faction), _foot(LIVERY[faction], Sign.GATE, letter(faction))))
    for place in TERRAIN:
        owner = public.control.get(place)
        _draw_cap(board, place, LIVERY[owner].ink if owner else INK)
        _draw_pieces(board, public, place)
        if place in feet:
            stamp(board, feet[place], centre(place))


@lru_cache(maxsize=32)
def points_badge(points: int, colour: Colour) -> Sprite:
    sketch = Sketch((24, 24))
    sketch.disc((12, 12), 11.75, colour)
    sketch.disc((12, 12), 10.25, CLEAR)
    badge = sketch.finish()
    stamp(badge, text(str(points), 17, colour), (12, 12))
    return badge


def _draw_cap(board: Image.Image, place: Hex, ink: Colour) -> None:
    middle = centre(place)
    stamp(board, glyph(TERRAIN[place], 23, ink), shifted(middle, -48, -64))
    stamp(board, text(place, 43, ink), shifted(middle, 0, -71))
    stamp(board, points_badge(POINTS[place], ink), shifted(middle, 48, -64))


def _draw_pieces(board: Image.Image, public: PublicView, place: Hex) -> None:
    pieces = pieces_on(public, place)
    sprite = pack(pieces, *ROOM) if pieces else glyph(TERRAIN[place], 84, _WATERMARK)
    stamp(board, sprite, shifted(centre(place), 0, _ROOM_Y))


@lru_cache(maxsize=len(LIVERY) + 1)
def _foot(livery: Livery, sign: Sign, initial: str = "") -> Sprite:
    """The bottom corner of a territory, filled in to mark a tunnel or a gate."""
    sketch = Sketch(TILE)
    for inset, colour in ((0, livery.edge), (1.5, livery.fill)):
        sketch.polygon(hexagon(TILE_CENTRE, _RING_INNER + 4 - inset), colour)
    x, top = TILE_CENTRE[0], TILE_CENTRE[1] + _FOOT_Y
    sketch.rectangle((x - 85, top, x + 85, top + 1.5), livery.edge)
    sketch.rectangle((0, 0, TILE[0], top), CLEAR)
    sprite = sketch.finish()
    marks = [text(initial, 25, livery.ink)] if initial else []
    marks.append(glyph(sign, 24 if initial else 34, livery.ink))
    stamp(sprite, beside(marks, 3), shifted(TILE_CENTRE, 0, _FOOT_Y + 18))
    return sprite


@lru_cache(maxsize=2 * len(LIVERY))
def _frame(livery: Livery, contested: bool) -> Sprite:
    """A ring and a cap in the colour of whoever controls the territory."""
    sketch = Sketch(TILE)
    sketch.polygon(hexagon(TILE_CENTRE, _RING_OUTER + 1.5), mixed(livery.fill, livery.ink, 0.55))
    sketch.polygon(hexagon(TILE_CENTRE, _RING_OUTER), livery.fill)
    if contested:
        _stripe(sketch)
    for inset, colour in ((0, livery.edge), (1.5, ALARM.fill if contested else CLEAR), (3, CLEAR)):
        _, right, *lower, left = hexagon(TILE_CENTRE, _RING_INNER + 1.5 - inset)
        top = TILE_CENTRE[1] + _CAP_Y + inset - 1.5
        sketch.polygon([(right[0], top), *lower, (left[0], top)], colour)
    return sketch.finish()


def _stripe(sketch: Sketch) -> None:
    """Warning stripes along the four sides below the cap."""
    outer, inner = (pairwise(hexagon(TILE_CENTRE, apothem)[1:]) for apothem in (_RING_OUTER, _RING_INNER))
    for outside, inside in zip(outer, inner, strict=True):
        for step in range(7):
            start, end = step / 7, (step + 1) / 7
            corners = [between(*outside, start), between(*outside, end), between(*inside, end), between(*inside, start)]
            sketch.polygon(corners, INK if step % 2 else ALARM.fill)
