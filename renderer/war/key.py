"""The key of the war's map, and the points beside each territory's name."""

from renderer.board.arrows import ArrowStyle
from renderer.board.bases import gatehouse
from renderer.board.key import (
    LEFT_PANEL,
    RIGHT_PANEL,
    KeyPanel,
    arrow_sample,
    hatching_sample,
    marker_samples,
    river_sample,
)
from renderer.board.land.engravings import tunnel
from renderer.board.markers import BATTLE, GAIN_COLOURS, Airship, Blast, Block, Figure, Marker, Tag
from renderer.drawing.lettering import numerals
from renderer.drawing.palette import BANK, CREAM, FLAME, NEUTRAL, RED, SEPIA, Colours
from renderer.drawing.sprites import Sketch, Sprite, stamp
from renderer.drawing.symbols import Icon
from rules.core.board import POINTS, Hex
from rules.core.factions import Faction, Structure

TRUCE_COLOURS = Colours(CREAM, BANK, BANK)


def war_key() -> list[KeyPanel]:
    pieces: dict[str, Marker] = {
        "Divisions": Block(None, 5),
        "Mech": Figure(None, Icon.MECH),
        "Character": Figure(None, Icon.CHARACTER),
        "Airship": Airship(None, 3),
        **{structure.capitalize(): Figure(None, structure) for structure in Structure},
        **{sign.capitalize(): Figure(None, sign) for sign in (Icon.FLAG, Icon.ARMED_TRAP, Icon.SPRUNG_TRAP)},
        "Truce": Tag(TRUCE_COLOURS, (Icon.TRUCE,)),
    }
    fixed = {"Gate": gatehouse(Faction.RUSVIET, NEUTRAL, 34), "Tunnel": tunnel(32), "Points": _points_disc(2)}
    events: dict[str, Marker] = {
        "Battle": BATTLE,
        "Bombed": Blast(Icon.BOMB),
        "Razed": Blast(Icon.RUIN),
        "Trapped": Blast(Icon.ARMED_TRAP),
        "Raised": Tag(GAIN_COLOURS, ("+5",)),
    }
    arrows = {style.name.capitalize(): arrow_sample(style) for style in ArrowStyle}
    land = {"River": river_sample(), "Won or lost": hatching_sample(NEUTRAL.fill), "Contested": hatching_sample(FLAME)}
    return [
        KeyPanel(LEFT_PANEL, arrows | land | marker_samples(events), (46, 180, 340)),
        KeyPanel(RIGHT_PANEL, marker_samples(pieces) | fixed, (44, 204, 366, 536)),
    ]


def points_seal(place: Hex) -> Sprite | None:
    """Draw the mark beside a territory's name in the war: its points."""
    return _points_disc(POINTS[place]) if POINTS[place] else None


def _points_disc(points: int) -> Sprite:
    """Draw a territory's points on a disc, which is red for more than one."""
    sketch = Sketch((22, 22))
    sketch.disc((11, 11), 11 if points > 1 else 9.5, RED if points > 1 else SEPIA)
    if points <= 1:
        sketch.disc((11, 11), 8.4, CREAM)
    seal = sketch.finish()
    stamp(seal, numerals(str(points), 14 if points > 1 else 11, CREAM if points > 1 else SEPIA), (11, 11))
    return seal
