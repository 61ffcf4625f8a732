"""The key, in the sea at the foot of the board."""

from collections.abc import Mapping

from PIL import Image

from renderer.armies.arrows import Way, draw_arrow
from renderer.armies.bases import gatehouse
from renderer.armies.borders import hatching
from renderer.armies.counters import Airship, Blast, Block, Counter, Figure, Tag, draw_counter
from renderer.armies.labels import points_seal
from renderer.armies.marks import FRESH
from renderer.armies.pieces import BATTLE, PEACE
from renderer.geometry import Box, between
from renderer.ink.curves import bezier, divided
from renderer.ink.lettering import Face, text
from renderer.ink.ornaments import cartouche
from renderer.ink.palette import BANK, CREAM, FLAME, INK, NEUTRAL, RIVER
from renderer.ink.shapes import Sign
from renderer.ink.sprites import Sketch, Sprite, stamp
from renderer.land.works import tunnel
from rules.core.factions import Faction, Structure

_HEIGHT = 30


def draw_key(board: Image.Image) -> None:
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
    _draw_panel(board, (930, 1428, 1578, 1578), _drawn(pieces) | fixed, (44, 204, 366, 536))
    deeds: dict[str, Counter] = {
        "Battle": BATTLE,
        "Bombed": Blast(Sign.BOMB),
        "Razed": Blast(Sign.RUIN),
        "Trapped": Blast(Sign.ARMED_TRAP),
        "Raised": Tag(FRESH, ("+5",)),
    }
    ways = {way.name.capitalize(): _arrow(way) for way in Way}
    hatches = {"Won or lost": NEUTRAL.fill, "Contested": FLAME}
    land = {"River": _river()} | {
        word: hatching(ink).crop((66, 80, 126, 124)).reduce(2) for word, ink in hatches.items()
    }
    _draw_panel(board, (38, 1428, 492, 1578), ways | land | _drawn(deeds), (46, 180, 340))


def _drawn(counters: Mapping[str, Counter]) -> dict[str, Sprite]:
    return {meaning: draw_counter(counter, _HEIGHT) for meaning, counter in counters.items()}


def _arrow(way: Way) -> Sprite:
    sprite = Image.new("RGB", (60, _HEIGHT), CREAM)
    draw_arrow(sprite, divided([(6, 15), (54, 15)], 3.3), NEUTRAL, way, 0.5)
    return sprite.convert("RGBA")


def _river() -> Sprite:
    sketch = Sketch((52, 24))
    for width, colour in ((10, BANK), (7, RIVER)):
        sketch.line(bezier([(6, 14), (20, -2), (32, 26), (46, 10)]), width, colour)
    return sketch.finish()


def _draw_panel(board: Image.Image, box: Box, entries: Mapping[str, Sprite], columns: tuple[int, ...]) -> None:
    stamp(board, cartouche(int(box[2] - box[0]), int(box[3] - box[1])), between(box[:2], box[2:], 0.5))
    rows = -(-len(entries) // len(columns))
    for index, (meaning, symbol) in enumerate(entries.items()):
        column, row = divmod(index, rows)
        x, y = box[0] + columns[column], box[1] + 10 + (box[3] - box[1] - 20) * (row + 0.5) / rows
        stamp(board, symbol, (x, y))
        stamp(board, text(meaning, 21, INK, Face.ITALIC), (x + (33 if column == 0 else 22), y), anchor=0)
