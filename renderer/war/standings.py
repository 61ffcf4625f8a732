"""Draws the table below the war's board: a row for each faction, in turn order, and notes of truces and votes."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from renderer.board.table import Table
from renderer.drawing.cache import cached
from renderer.drawing.lettering import Typeface, capitals, fitted, printable, text
from renderer.drawing.ornaments import bar, outline
from renderer.drawing.palette import COLOURS, FADED, INK, MUTED, PAPER, SEPIA, Colours, mixed
from renderer.drawing.sprites import Sprite, shrunk, stamp
from renderer.drawing.symbols import badge
from renderer.war.scene import Scene
from renderer.war.words import notes, to_act
from rules.core.factions import Faction
from rules.war.state import Army, Phase, PublicView

_TABLE = Table(head=42, row=50, note=34, note_size=26)
NAME_X, NAME_WIDTH = 290, 270
_SCALE_X, _SCALE_WIDTH = 570, 226
_POINTS_X = 872


class _Column(NamedTuple):
    heading: str
    x: int
    value: Callable[[Army], object]


_SUPPLIES = (
    _Column("coins", 980, lambda army: army.coins),
    _Column("power", 1076, lambda army: army.power),
    _Column("cards", 1172, lambda army: army.hand_size),
    _Column("reserve", 1278, lambda army: army.recruitment_pool),
)
_DEPLOYMENT = _Column("to deploy", 1408, lambda army: army.deployment_pool)
_LAST_ACTION = _Column("last action", 1408, lambda army: (army.last_action or "—").capitalize())
_TROPHIES = _Column("trophies", 1540, lambda army: army.trophies or "—")


def standings(scene: Scene) -> Image.Image:
    public = scene.public
    columns = (*_SUPPLIES, _DEPLOYMENT if public.phase is Phase.MOBILIZATION else _LAST_ACTION, _TROPHIES)
    headings = ("faction", 180), ("player", NAME_X + 42), ("points", 760), *(column[:2] for column in columns)
    winners = (public.result.winner, public.result.co_winner) if public.result else ()
    table, rows = _TABLE.draw(public.turn_order, to_act(public), winners, notes(public))
    for heading, x in headings:
        stamp(table, text(heading.capitalize(), 25, SEPIA, Typeface.ITALIC), (x, _TABLE.head / 2 + 1))
    for faction, y in rows.items():
        _draw_player(table, scene, faction, y)
        _draw_figures(table, public, faction, columns, y)
    return table


def _draw_player(picture: Image.Image, scene: Scene, faction: Faction, y: float) -> None:
    playing = scene.public.armies[faction].in_war
    ink = INK if playing else FADED
    stamp(picture, badge(faction, 42, COLOURS[faction] if playing else MUTED), (98, y))
    stamp(picture, text(faction.label, 37, ink), (130, y), anchor=0)
    name = printable(scene.names.get(faction, ""))
    stamp(picture, fitted(name, 33, NAME_WIDTH, ink, Typeface.ITALIC), (NAME_X, y), anchor=0)


def _draw_figures(
    picture: Image.Image, public: PublicView, faction: Faction, columns: tuple[_Column, ...], y: float
) -> None:
    army = public.armies[faction]
    if army.in_war:
        points, target = public.points(faction), public.house_rules.victory_points
        stamp(picture, _points_bar(min(points, target), target, COLOURS[faction]), (_SCALE_X, y), anchor=0)
        stamp(picture, text(str(points), 42), (_POINTS_X - 14, y), anchor=1)
        stamp(picture, text(f"of {target}", 24, SEPIA, Typeface.ITALIC), (_POINTS_X - 7, y + 6), anchor=0)
    else:
        stamp(picture, capitals("out of the war", 24, FADED), (_SCALE_X, y), anchor=0)
    for column in columns if army.in_war else (_TROPHIES,):
        value = str(column.value(army))
        cell = text(value, 29 if value.isalpha() else 35, INK if army.in_war else FADED)
        stamp(picture, shrunk(cell, 120 if value.isalpha() else 88), (column.x, y))


@cached
def _points_bar(points: int, target: int, colours: Colours) -> Sprite:
    """Draw a progress bar with a tick at every fifth point."""
    sprite = Image.new("RGBA", (_SCALE_WIDTH, 24), mixed(PAPER, SEPIA, 0.2))
    step = (_SCALE_WIDTH - 4) / target
    bar(sprite, (0, 0, 3 + step * points, 24))
    bar(sprite, (0, 0, 2 + step * points, 24), colours.fill)
    for tick in range(5, target, 5):
        bar(sprite, (1 + step * tick, 14, 2 + step * tick, 24), colours.ink if tick < points else SEPIA)
    outline(sprite, (0, 0, _SCALE_WIDTH, 24), 2)
    return sprite
