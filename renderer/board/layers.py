"""Draws the board layer by layer, from the land up to the pieces."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image

from renderer.board import bases
from renderer.board.arrows import Arrow, draw_arrows
from renderer.board.borders import draw_borders, hatching
from renderer.board.enlargements import enlargements
from renderer.board.heading import Heading, draw_heading
from renderer.board.highlights import Highlight, dim_other_hexes, draw_captions, draw_rings
from renderer.board.key import Key, draw_key
from renderer.board.labels import Labels
from renderer.board.land.ground import ground
from renderer.board.land.hexes import WIDTH, centre
from renderer.board.land.waters import draw_rivers
from renderer.board.packing import ROOM, HexContents, Packing, arrange, backdrop
from renderer.drawing.geometry import Box, Point, box_around, shifted
from renderer.drawing.palette import Colour
from renderer.drawing.sprites import stamp
from rules.core.board import TERRAIN, Hex
from rules.core.factions import Faction

_ROOM_Y = 9


@dataclass(frozen=True)
class BoardLayout:
    """Everything that is to be drawn on the board, in terms that belong to neither half of the game."""

    heading: Heading
    key: Key
    labels: Labels
    playing: Collection[Faction]
    control: Mapping[Hex, Faction]
    pieces: Mapping[Hex, HexContents]
    hatched: Mapping[Hex, Colour] = field(default_factory=dict)
    moves: Sequence[Arrow] = ()
    highlights: Mapping[Hex, Highlight] = field(default_factory=dict)
    most_enlarged: int = 2
    bright: Collection[Hex] = ()  # not dimmed with the rest, though they have no highlight
    own: Faction | None = None  # whose pieces glow


def compose_map(layout: BoardLayout, table: Image.Image | None) -> Image.Image:
    """Draw the board, with its crowded hexes enlarged below it, and then the table."""
    parts = [*enlargements(layout.pieces, layout.most_enlarged), *filter(None, [table])]
    picture, top = Image.new("RGB", (WIDTH, WIDTH + sum(part.height for part in parts)), None), WIDTH
    draw_board(picture, layout)
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    return picture


def compose_frame(layout: BoardLayout, scores: Image.Image) -> Image.Image:
    """Draw a time-lapse's frame: the board and a strip of scores, at half size."""
    picture = Image.new("RGB", (WIDTH, WIDTH + scores.height), None)
    draw_board(picture, layout)
    picture.paste(scores, (0, WIDTH))
    return picture.reduce(2)


def draw_board(picture: Image.Image, layout: BoardLayout, left_bare: Collection[Hex] = ()) -> None:
    """Draw the board in the square at the top of the picture.

    A zoom names the hexes whose pieces it draws itself, and gets no key or heading, since it would cut through them.
    """
    picture.paste(ground())
    if not left_bare:
        draw_key(picture, layout.key)
    for place, colour in sorted(layout.hatched.items()):
        stamp(picture, hatching(colour), centre(place))
    packed = {place: packed_on(place, pieces) for place, pieces in layout.pieces.items() if pieces}
    for place in (place for place in packed if place in TERRAIN and layout.pieces[place].others):
        stamp(picture, backdrop(packed[place].size[0] // 16 * 16, packed[place].size[1] // 16 * 16), middle_of(place))
    draw_borders(picture, layout.control)
    draw_rings(picture, layout.highlights)
    draw_rivers(picture)
    bases.draw_bases(picture, layout.playing, packed)
    for place in (place for place in packed if place not in TERRAIN):
        stamp(picture, backdrop(packed[place].size[0] // 16 * 16 - 16, 16), middle_of(place))
    boxes = {place: box_around(middle_of(place), *packing.size) for place, packing in packed.items()}
    if layout.moves and not layout.highlights:
        draw_arrows(picture, layout.moves, boxes, layout.labels.boxes())
    _draw_pieces_and_labels(picture, layout, packed, left_bare)
    if layout.highlights:
        _draw_highlighted(picture, layout, boxes)
    if not left_bare:
        draw_heading(picture, layout.heading)


def _draw_pieces_and_labels(
    picture: Image.Image, layout: BoardLayout, packed: Mapping[Hex, Packing], left_bare: Collection[Hex]
) -> None:
    if layout.own:
        for place, packing in packed.items():
            packing.draw_glow(picture, middle_of(place), layout.own)
    layout.labels.draw(picture, [place for place, highlight in layout.highlights.items() if highlight.label])
    for place, packing in packed.items():
        if place not in left_bare:
            packing.draw(picture, middle_of(place))


def _draw_highlighted(picture: Image.Image, layout: BoardLayout, boxes: Mapping[Hex, Box]) -> None:
    """Dim the rest of the board, and draw the arrows over that, so that a route stays bright all the way."""
    dim_other_hexes(picture, {*layout.highlights, *layout.bright})
    draw_arrows(picture, layout.moves, boxes, layout.labels.boxes())
    draw_captions(picture, layout.highlights, layout.labels)


def packed_on(place: Hex, pieces: HexContents) -> Packing:
    return arrange(pieces, *(ROOM if place in TERRAIN else bases.ROOM))


def middle_of(place: Hex) -> Point:
    """Return the middle of the room that a hex has for its pieces."""
    return shifted(centre(place), 0, _ROOM_Y if place in TERRAIN else bases.ROOM_Y)
