"""The key to the map, in the empty corners at the foot of the board."""

from collections.abc import Mapping

from PIL import Image

from renderer.counters import Airship, Counter, Plate, draw_counter
from renderer.geometry import BOARD_HEIGHT, MARGIN, WIDTH
from renderer.glyphs import Sign
from renderer.lettering import text
from renderer.palette import GROUND, INK, NEUTRAL, PEACE, RIVER, RIVER_BANK, TUNNEL, Livery
from renderer.pieces import ATTACK, sprung_trap
from renderer.sprites import Sketch, Sprite, stamp
from renderer.territories import points_badge
from rules.board import Terrain
from rules.factions import Structure

_ROWS = 4
_ROW_HEIGHT = 42
_TOP = BOARD_HEIGHT - 178
_SYMBOL_HEIGHT = 34

_PIECES: Mapping[str, Counter] = {
    "divisions": Plate(NEUTRAL, ("5",)),
    "mech": Plate(NEUTRAL, (Sign.MECH,)),
    "character": Plate(NEUTRAL, (Sign.CHARACTER,)),
    "airship, load": Airship(NEUTRAL, "+3"),
    **{structure: Plate(NEUTRAL, (structure,)) for structure in Structure},
    "flag": Plate(NEUTRAL, (Sign.FLAG,)),
    "armed trap": Plate(NEUTRAL, (Sign.ARMED_TRAP,)),
    "sprung trap": sprung_trap(NEUTRAL),
    "gate": Plate(NEUTRAL, (Sign.GATE,)),
    "attacker": ATTACK,
    "truce": Plate(PEACE, (Sign.TRUCE,)),
}


def draw_legend(board: Image.Image) -> None:
    land: dict[str, Sprite] = {
        **{kind: draw_counter(Plate(Livery(GROUND[kind], INK), (kind,)), _SYMBOL_HEIGHT) for kind in Terrain},
        "river": _river(),
        "tunnel": draw_counter(Plate(TUNNEL, (Sign.TUNNEL,)), _SYMBOL_HEIGHT),
        "points": points_badge(2, INK),
    }
    pieces = {meaning: draw_counter(counter, _SYMBOL_HEIGHT) for meaning, counter in _PIECES.items()}
    _draw_columns(board, land, [MARGIN + 30, 215, 405])
    _draw_columns(board, pieces, [WIDTH - 725, WIDTH - 520, WIDTH - 335, WIDTH - 145])


def _draw_columns(board: Image.Image, entries: Mapping[str, Sprite], columns: list[int]) -> None:
    for index, (meaning, symbol) in enumerate(entries.items()):
        column, row = divmod(index, _ROWS)
        x, y = columns[column], _TOP + row * _ROW_HEIGHT + _SYMBOL_HEIGHT / 2
        stamp(board, symbol, (x + _SYMBOL_HEIGHT / 2, y), anchor=1)
        stamp(board, text(meaning, 23, INK, bold=False), (x + 25, y), anchor=0)


def _river() -> Sprite:
    sketch = Sketch((_SYMBOL_HEIGHT, _SYMBOL_HEIGHT))
    for width, colour in ((14, RIVER_BANK), (9, RIVER)):
        sketch.line([(8, 26), (14, 18), (20, 16), (26, 8)], width, colour)
    return sketch.finish()
