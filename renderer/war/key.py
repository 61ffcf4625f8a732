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
from renderer.drawing.palette import BANK, CREAM, FADED, FLAME, NEUTRAL, RED, Colours
from renderer.drawing.sprites import Sketch, Sprite, shrunk, stamp
from renderer.drawing.symbols import Icon
from rules.core.board import POINTS, Hex
from rules.core.factions import Faction, Structure

TRUCE_COLOURS = Colours(CREAM, BANK, BANK)
_SEAL, _SEAL_NUMERAL = 38, 27


def war_key() -> list[KeyPanel]:
    pieces: dict[str, Marker] = {
        "Divisions": Block(None, 5),
        "Mech": Figure(None, Icon.MECH),
        "Character": Figure(None, Icon.CHARACTER),
        "Airship": Airship(None),
        **{structure.capitalize(): Figure(None, structure) for structure in Structure},
        "Flag": Figure(None, Icon.FLAG),
        "Trap": Figure(None, Icon.ARMED_TRAP),
        "Sprung": Figure(None, Icon.SPRUNG_TRAP),
        "Truce": Tag(TRUCE_COLOURS, (Icon.TRUCE,)),
    }
    samples = marker_samples(pieces)
    samples["Airship"] = shrunk(samples["Airship"], 42)
    land = {
        "Gate": gatehouse(Faction.RUSVIET, NEUTRAL, 34),
        "Tunnel": tunnel(36),
        "River": river_sample(),
        "Points": _points_disc(2),
    }
    blasts: dict[str, Marker] = {
        "Battle": BATTLE,
        "Bombed": Blast(Icon.BOMB),
        "Razed": Blast(Icon.RUIN),
        "Trapped": Blast(Icon.ARMED_TRAP),
    }
    arrows = {style.name.capitalize(): arrow_sample(style) for style in ArrowStyle}
    raised = marker_samples({"Raised": Tag(GAIN_COLOURS, ("+5",))})
    stripes = {"Won, lost": hatching_sample(NEUTRAL.fill), "Contested": hatching_sample(FLAME)}
    plain = {"No seal: 1": _empty_disc()}
    return [
        KeyPanel(LEFT_PANEL, arrows | raised | marker_samples(blasts) | stripes | plain),
        KeyPanel(RIGHT_PANEL, samples | land),
    ]


def points_seal(place: Hex) -> Sprite | None:
    """Draw the points beside a territory's name, if it has more than one. A 1 would read as part of the name."""
    return _points_disc(POINTS[place]) if POINTS[place] > 1 else None


def _empty_disc() -> Sprite:
    sketch = Sketch((30, 30))
    for radius, colour in ((15, FADED), (13, CREAM)):
        sketch.disc((15, 15), radius, colour)
    return sketch.finish()


def _points_disc(points: int) -> Sprite:
    sketch, middle = Sketch((_SEAL, _SEAL)), (_SEAL / 2, _SEAL / 2)
    sketch.disc(middle, _SEAL / 2, RED)
    seal = sketch.finish()
    stamp(seal, numerals(str(points), _SEAL_NUMERAL, CREAM), middle)
    return seal
