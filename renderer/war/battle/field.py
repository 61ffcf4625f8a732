"""Draws the picture on a battle card: the two forces as they met, facing each other across the terrain."""

from PIL import Image

from renderer.board.land.panorama import SIZE, panorama, stand
from renderer.board.markers import Airship, Block, draw_marker
from renderer.drawing.palette import COLOURS
from renderer.drawing.sprites import beside, stamp
from renderer.drawing.symbols import Icon, badge
from renderer.war.battle.summary import BattleSummary
from rules.core.board import TERRAIN
from rules.core.factions import Faction
from rules.war.state import Force

_MIDDLE = SIZE[0] / 2
_MOST_SOLDIERS = 14


def battlefield(summary: BattleSummary) -> Image.Image:
    view = panorama(TERRAIN[summary.territory]).copy()
    for sign, side, force in zip((-1, 1), summary.sides, summary.forces, strict=True):
        if summary.in_air:
            stamp(
                view, draw_marker(Airship(side, force.divisions, westward=sign > 0), 180), (_MIDDLE + sign * 300, 120)
            )
        else:
            _draw_army(view, side, force, sign)
    return view


def _draw_army(view: Image.Image, side: Faction, force: Force, sign: int) -> None:
    """Draw the mechs behind a soldier for each division, and the markers in the corner above."""
    for index in reversed(range(force.mechs)):
        stand(view, Icon.MECH, 160, side, (_MIDDLE + sign * (190 + index * 96), 280), sign)
    soldiers = min(force.divisions, _MOST_SOLDIERS)
    for index in (*range(1, soldiers, 2), *range(0, soldiers, 2)):
        stand(view, Icon.SOLDIER, 92, side, (_MIDDLE + sign * (110 + index * 31), 320 - index % 2 * 14), sign)
    markers = [draw_marker(Block(side, force.divisions), 104)] if force.divisions else []
    markers += [badge(Icon.CHARACTER, 98, COLOURS[side])] if force.character else []
    if markers:
        stamp(view, beside(markers[::-sign], 6), (_MIDDLE + sign * (_MIDDLE - 14), 66), (sign + 1) / 2)
