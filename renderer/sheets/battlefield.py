"""The picture on a battle card: the two forces as they met, facing each other across the terrain."""

from PIL import Image, ImageOps

from renderer.armies.counters import Airship, Block, draw_counter
from renderer.geometry import Point, box_around
from renderer.ink.glyphs import figure, roundel
from renderer.ink.palette import INK, LIVERY, thinned
from renderer.ink.shapes import Sign
from renderer.ink.sprites import Sketch, beside, stamp
from renderer.sheets.clash import Clash
from renderer.sheets.panorama import SIZE, panorama
from rules.core.board import TERRAIN
from rules.core.factions import Faction
from rules.war.state import Force

_MIDDLE = SIZE[0] / 2
_MOST_SOLDIERS = 14


def battlefield(clash: Clash) -> Image.Image:
    view = panorama(TERRAIN[clash.territory]).copy()
    for sign, side, force in zip((-1, 1), clash.sides, clash.forces, strict=True):
        if clash.in_air:
            stamp(
                view, draw_counter(Airship(side, force.divisions, westward=sign > 0), 180), (_MIDDLE + sign * 300, 120)
            )
        else:
            _draw_army(view, side, force, sign)
    return view


def _draw_army(view: Image.Image, side: Faction, force: Force, sign: int) -> None:
    """The mechs stand behind a soldier for each division, and the counters hang in the corner above."""
    for index in reversed(range(force.mechs)):
        _stand(view, Sign.MECH, 160, side, (_MIDDLE + sign * (190 + index * 96), 280), sign)
    soldiers = min(force.divisions, _MOST_SOLDIERS)
    for index in (*range(1, soldiers, 2), *range(0, soldiers, 2)):
        _stand(view, Sign.SOLDIER, 92, side, (_MIDDLE + sign * (110 + index * 31), 320 - index % 2 * 14), sign)
    counters = [draw_counter(Block(side, force.divisions), 104)] if force.divisions else []
    counters += [roundel(Sign.CHARACTER, 98, LIVERY[side])] if force.character else []
    if counters:
        stamp(view, beside(counters[::-sign], 6), (_MIDDLE + sign * (_MIDDLE - 14), 66), (sign + 1) / 2)


def _stand(view: Image.Image, symbol: Sign, size: int, side: Faction, foot: Point, sign: int) -> None:
    shadow = Sketch((size, 16), 2)
    shadow.ellipse(box_around((size / 2, 8), size * 0.85, size / 11), thinned(INK, 0.22))
    stamp(view, shadow.finish(), (foot[0], foot[1] - 4))
    piece = figure(symbol, size, LIVERY[side])
    stamp(view, ImageOps.mirror(piece) if sign > 0 else piece, (foot[0], foot[1] - size / 2))
