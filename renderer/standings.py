"""The table below the board: a row for each faction, in turn order."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from renderer.counters import emblem
from renderer.geometry import MARGIN, WIDTH
from renderer.glyphs import Sign, glyph
from renderer.lettering import fitted, legible, text
from renderer.palette import GOLD, LIVERY, PANEL, PANEL_DIM, PANEL_LIT, PANEL_ROW, WHITE, Livery
from renderer.scene import Scene
from renderer.sprites import Sketch, Sprite, stamp
from renderer.words import to_act
from rules.factions import Faction
from rules.state import Army, Phase, PublicView

_HEAD_HEIGHT = 46
_ROW_HEIGHT = 56
_NAME_X, _NAME_WIDTH = 300, 350
_BAR_X, _BAR_WIDTH = 668, 150
_POINTS_X = 898


class _Column(NamedTuple):
    heading: str
    x: int
    value: Callable[[Army], object]


_MEANS = (
    _Column("coins", 1055, lambda army: army.coins),
    _Column("power", 1170, lambda army: army.power),
    _Column("cards", 1275, lambda army: army.hand_size),
    _Column("pool", 1380, lambda army: army.recruitment_pool),
)
_DEPLOYMENT = _Column("to deploy", 1540, lambda army: army.deployment_pool)
_LAST_ACTION = _Column("last action", 1540, lambda army: army.last_action or "-")
_TROPHIES = _Column("trophies", 1715, lambda army: army.trophies)


def standings(scene: Scene) -> Image.Image:
    public = scene.public
    table = Image.new("RGB", (WIDTH, _HEAD_HEIGHT + _ROW_HEIGHT * len(public.turn_order) + 12), PANEL)
    columns = (*_MEANS, _DEPLOYMENT if public.phase is Phase.MOBILIZATION else _LAST_ACTION, _TROPHIES)
    for heading, x in (("points", _POINTS_X), *((column.heading, column.x) for column in columns)):
        stamp(table, text(heading, 26, PANEL_DIM, bold=False), (x, _HEAD_HEIGHT / 2))
    marks = _marks(public)
    for index, faction in enumerate(public.turn_order):
        row = Image.new("RGB", (WIDTH, _ROW_HEIGHT - 4), PANEL_LIT if faction in marks else PANEL_ROW)
        _draw_player(row, scene, faction, marks.get(faction))
        _draw_figures(row, public, faction, columns)
        table.paste(row, (0, _HEAD_HEIGHT + _ROW_HEIGHT * index))
    return table


def _marks(public: PublicView) -> dict[Faction, Sign]:
    if result := public.result:
        return {faction: Sign.CROWN for faction in (result.winner, result.co_winner) if faction}
    return dict.fromkeys(to_act(public), Sign.TURN)


def _draw_player(row: Image.Image, scene: Scene, faction: Faction, mark: Sign | None) -> None:
    y = row.height / 2
    colour = WHITE if scene.public.armies[faction].in_war else PANEL_DIM
    if mark:
        stamp(row, glyph(mark, 28, GOLD), (MARGIN + 12, y))
    stamp(row, emblem(faction, 44, LIVERY[faction]._replace(edge=colour)), (82, y))
    stamp(row, text(faction.label, 36, colour), (118, y), anchor=0)
    name = legible(scene.names.get(faction, ""), bold=False)
    stamp(row, fitted(name, 32, colour, _NAME_WIDTH, bold=False), (_NAME_X, y), anchor=0)


def _draw_figures(row: Image.Image, public: PublicView, faction: Faction, columns: tuple[_Column, ...]) -> None:
    army, y = public.armies[faction], row.height / 2
    if army.in_war:
        points, target = public.points(faction), public.house_rules.victory_points
        stamp(row, _bar(min(1, points / target), LIVERY[faction]), (_BAR_X, y), anchor=0)
        stamp(row, text(f"{points}/{target}", 38, WHITE), (_POINTS_X, y))
    else:
        stamp(row, text("out of the war", 32, PANEL_DIM, bold=False), (_BAR_X, y), anchor=0)
    for column in columns if army.in_war else (_TROPHIES,):
        value = fitted(str(column.value(army)), 34, WHITE if army.in_war else PANEL_DIM, 140, bold=False)
        stamp(row, value, (column.x, y))


@lru_cache(maxsize=256)
def _bar(share: float, livery: Livery) -> Sprite:
    sketch = Sketch((_BAR_WIDTH, 26))
    sketch.rectangle((0, 0, _BAR_WIDTH, 26), PANEL_DIM, 5)
    sketch.rectangle((2, 2, _BAR_WIDTH - 2, 24), PANEL_LIT, 3)
    if share:
        end = 2 + (_BAR_WIDTH - 4) * share
        sketch.rectangle((2, 2, end + 2, 24), PANEL_DIM)
        sketch.rectangle((2, 2, end, 24), livery.fill)
    return sketch.finish()
