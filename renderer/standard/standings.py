"""Draws the table below the first half's board: a row for each faction, in turn order."""

from PIL import Image

from renderer.board.table import Table
from renderer.drawing.cache import cached
from renderer.drawing.lettering import Typeface, fitted, numerals, printable, text
from renderer.drawing.palette import COLOURS, INK, PAPER, RED, SEPIA, mixed
from renderer.drawing.sprites import Sprite, beside, shrunk, stamp
from renderer.drawing.symbols import Icon, badge, flat_symbol, icon
from renderer.standard.key import CURRENCY_ICONS
from renderer.standard.scene import StandardScene
from renderer.standard.words import notes
from rules.core.factions import Faction
from rules.core.limits import MAX_STARS
from rules.standard.scoring import score
from rules.standard.terms import Currency

NAME_X, NAME_WIDTH = 322, 212

_TABLE = Table(head=54, row=62, note=46, note_size=37)
_STARS_X, _LAST_X, _SCORE_X = 650, 1386, 1540
_CURRENCY_X = {Currency.POPULARITY: 846, Currency.POWER: 992, Currency.COINS: 1112, Currency.CARDS: 1232}


def standings(scene: StandardScene) -> Image.Image:
    public = scene.public
    acting, winners = ((), (public.result.winner,)) if public.result else ((public.turn,), ())
    table, rows = _TABLE.draw(public.turn_order, acting, winners, notes(public))
    headings: dict[str, int] = {
        "faction": 186,
        "player": NAME_X + 48,
        "stars": _STARS_X,
        **{str(currency): x for currency, x in _CURRENCY_X.items()},
        "last column": _LAST_X,
        "score": _SCORE_X,
    }
    for heading, x in headings.items():
        stamp(table, text(heading.capitalize(), 32, INK, Typeface.ITALIC), (x, _TABLE.head / 2 + 1))
    for faction, y in rows.items():
        _draw_row(table, scene, faction, y)
    return table


def _draw_row(table: Image.Image, scene: StandardScene, faction: Faction, y: float) -> None:
    player, name = scene.public.factions[faction], printable(scene.names.get(faction, ""))
    stamp(table, badge(faction, 50, COLOURS[faction]), (100, y))
    stamp(table, text(faction.label, 42), (134, y), anchor=0)
    stamp(table, fitted(name, 36, NAME_WIDTH, INK, Typeface.ITALIC), (NAME_X, y), anchor=0)
    stamp(table, _stars(len(player.stars)), (_STARS_X, y))
    for currency, x in _CURRENCY_X.items():
        stamp(table, icon(CURRENCY_ICONS[currency], 42), (x - 28, y))
        stamp(table, shrunk(numerals(str(player.amount(currency)), 36, INK), 66), (x - 4, y), anchor=0)
    stamp(table, text(player.last_column.label if player.last_column else "—", 38), (_LAST_X, y))
    stamp(table, shrunk(numerals(str(score(scene.public, faction)), 44, RED), 110), (_SCORE_X, y))


@cached
def _stars(placed: int) -> Sprite:
    empty = flat_symbol(Icon.STAR, 30, mixed(PAPER, SEPIA, 0.25)).crop((-6, -6, 36, 36))
    return beside([icon(Icon.STAR, 42)] * placed + [empty] * (MAX_STARS - placed), -3)
