"""The board in its layers, from the land up to the pieces."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image

from renderer.armies import bases
from renderer.armies.arrows import Leg, draw_arrows, legs
from renderer.armies.borders import draw_borders, hatching
from renderer.armies.highlights import Beacon, beacons, draw_rings, draw_spotlights
from renderer.armies.labels import draw_labels, label_boxes
from renderer.armies.marks import changed_hands, marks
from renderer.armies.packing import clearing, pack
from renderer.armies.pieces import Pieces, pieces_on
from renderer.geometry import Point, box_around, centre, shifted
from renderer.ink.palette import FLAME, LIVERY, Colour
from renderer.ink.sprites import Sprite, stamp
from renderer.land.ground import ground
from renderer.land.rivers import draw_rivers
from renderer.scene import Scene
from rules.core.board import COORDINATES, TERRAIN, Hex
from rules.core.factions import Faction

ROOM = (164, 102)
"""The width and height that a territory has for its pieces."""
_ROOM_Y = 9


@dataclass(frozen=True)
class Layout:
    """What is to be put on the board, whether it comes from a war or from a game that is being entered."""

    playing: Collection[Faction]
    control: Mapping[Hex, Faction]
    gates: Mapping[Hex, Faction]
    pieces: Mapping[Hex, Pieces]
    hatched: Mapping[Hex, Colour] = field(default_factory=dict)
    moves: Sequence[Leg] = ()
    lit: Mapping[Hex, Beacon] = field(default_factory=dict)


def layout_of(scene: Scene) -> Layout:
    public, marked = scene.public, marks(scene.events)
    return Layout(
        playing=public.survivors(),
        control=public.control,
        gates={gate: faction for faction in public.armies for gate in public.gates(faction)},
        pieces={place: pieces_on(public, place, marked.get(place, ())) for place in COORDINATES},
        hatched={place: LIVERY[faction].fill for place, faction in changed_hands(scene).items()}
        | dict.fromkeys(public.contested, FLAME),
        moves=legs(scene.events),
        lit=beacons(scene.highlights, scene.origin),
    )


def draw_board(picture: Image.Image, layout: Layout) -> None:
    """Fill the square at the top of the picture."""
    picture.paste(ground())
    for place, colour in sorted(layout.hatched.items()):
        stamp(picture, hatching(colour), centre(place))
    packed = {place: packed_on(place, pieces) for place, pieces in layout.pieces.items() if pieces}
    for place in (place for place in packed if place in TERRAIN and layout.pieces[place].others):
        stamp(picture, clearing(packed[place].width // 16 * 16, packed[place].height // 16 * 16), _middle(place))
    draw_borders(picture, layout.control)
    draw_rings(picture, layout.lit)
    draw_rivers(picture)
    bases.draw_bases(picture, layout.playing, packed)
    for place in (place for place in packed if place not in TERRAIN):
        stamp(picture, clearing(packed[place].width // 16 * 16 - 16, 16), _middle(place))
    if layout.moves:
        boxes = {place: box_around(_middle(place), *sprite.size) for place, sprite in packed.items()}
        labels = [box for place in TERRAIN for box in label_boxes(place, gate=place in layout.gates)]
        draw_arrows(picture, layout.moves, boxes, labels)
    draw_labels(picture, layout.gates, [place for place, beacon in layout.lit.items() if beacon.label])
    for place, sprite in packed.items():
        stamp(picture, sprite, _middle(place))
    if layout.lit:
        draw_spotlights(picture, layout.lit, layout.gates)


def packed_on(place: Hex, pieces: Pieces) -> Sprite:
    return pack(pieces, *(ROOM if place in TERRAIN else bases.ROOM))


def _middle(place: Hex) -> Point:
    return shifted(centre(place), 0, _ROOM_Y if place in TERRAIN else bases.ROOM_Y)
