"""The key, in the sea at the foot of the board."""

from renderer.board.arrows import Way
from renderer.board.bases import gatehouse
from renderer.board.counters import BATTLE, FRESH, Airship, Blast, Block, Counter, Figure, Tag
from renderer.board.key import (
    LEFT_PANEL,
    RIGHT_PANEL,
    KeyPanel,
    arrow_sample,
    hatching_sample,
    marker_samples,
    river_sample,
)
from renderer.board.labels import points_seal
from renderer.board.land.engravings import tunnel
from renderer.drawing.palette import BANK, CREAM, FLAME, NEUTRAL, Livery
from renderer.drawing.symbols import Sign
from rules.core.factions import Faction, Structure

PEACE = Livery(CREAM, BANK, BANK)


def war_key() -> list[KeyPanel]:
    pieces: dict[str, Counter] = {
        "Divisions": Block(None, 5),
        "Mech": Figure(None, Sign.MECH),
        "Character": Figure(None, Sign.CHARACTER),
        "Airship": Airship(None, 3),
        **{structure.capitalize(): Figure(None, structure) for structure in Structure},
        **{sign.capitalize(): Figure(None, sign) for sign in (Sign.FLAG, Sign.ARMED_TRAP, Sign.SPRUNG_TRAP)},
        "Truce": Tag(PEACE, (Sign.TRUCE,)),
    }
    fixed = {"Gate": gatehouse(Faction.RUSVIET, NEUTRAL, 34), "Tunnel": tunnel(32), "Points": points_seal(2)}
    deeds: dict[str, Counter] = {
        "Battle": BATTLE,
        "Bombed": Blast(Sign.BOMB),
        "Razed": Blast(Sign.RUIN),
        "Trapped": Blast(Sign.ARMED_TRAP),
        "Raised": Tag(FRESH, ("+5",)),
    }
    ways = {way.name.capitalize(): arrow_sample(way) for way in Way}
    land = {"River": river_sample(), "Won or lost": hatching_sample(NEUTRAL.fill), "Contested": hatching_sample(FLAME)}
    return [
        KeyPanel(LEFT_PANEL, ways | land | marker_samples(deeds), (46, 180, 340)),
        KeyPanel(RIGHT_PANEL, marker_samples(pieces) | fixed, (44, 204, 366, 536)),
    ]
