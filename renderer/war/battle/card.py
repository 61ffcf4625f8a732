"""Draws the battle card: both forces, each round's bids and losses, and the outcome."""

from PIL import Image

from renderer.board.markers import BATTLE, Airship, Figure, draw_marker
from renderer.drawing.cache import cached
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.geometry import star
from renderer.drawing.lettering import Typeface, capitals, fitted, numerals, printable, text
from renderer.drawing.ornaments import bar, divider, sheet, tile
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, RED, SEPIA, mixed
from renderer.drawing.sprites import Sketch, Sprite, beside, shrunk, stamp
from renderer.drawing.symbols import Icon, badge
from renderer.war.battle.field import battlefield
from renderer.war.battle.summary import BattleSummary, RoundResult, latest_battle
from renderer.war.map import compose
from renderer.war.scene import Scene
from rules.core.factions import Faction

_WIDTH, _MIDDLE = 1200, 600
_VIEW_Y, _NAMES_Y, _TABLE_Y = 124, 520, 620
_ROW, _MOST_ROWS = 84, 7
_TOTAL_X, _BID_X, _LOSS_X = 92, 150, 478


def draw_battle(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the last battle that opens in the scene's events, or else the one under way, or else the map."""
    check_format(image_format)
    summary = latest_battle(scene)
    return encode(compose_battle(scene, summary) if summary else compose(scene), image_format, fine=summary is not None)


def compose_battle(scene: Scene, summary: BattleSummary) -> Image.Image:
    rows = _rows(len(summary.rounds))
    foot = _TABLE_Y + _ROW * len(rows) if rows else _NAMES_Y + 62
    card = sheet(_WIDTH, foot + 146)
    stamp(card, capitals(summary.title, 58), (_MIDDLE, 74))
    card.paste(battlefield(summary), (40, _VIEW_Y))
    for sign, side in zip((-1, 1), summary.sides, strict=True):
        _draw_name(card, side, printable(scene.names.get(side, "")), sign)
    stamp(card, draw_marker(BATTLE, 92), (_MIDDLE, _NAMES_Y))
    if rows:
        _draw_table(card, summary, rows)
    bar(card, (40, foot, _WIDTH - 40, foot + 2))
    stamp(card, shrunk(text(summary.outcome, 58, RED if summary.end else SEPIA), _WIDTH - 100), (_MIDDLE, foot + 50))
    stamp(card, divider(420), (_MIDDLE, foot + 98))
    return card


def _rows(rounds: int) -> list[int | None]:
    """Choose the rounds to show, counted from 0. `None` stands for the middle of a long battle."""
    return [*range(rounds)] if rounds <= _MOST_ROWS else [0, 1, None, *range(rounds - _MOST_ROWS + 3, rounds)]


def _draw_name(card: Image.Image, side: Faction, name: str, sign: int) -> None:
    anchor, x = (sign + 1) / 2, _MIDDLE + sign * 456
    role = "attacks" if sign < 0 else "defends"
    stamp(card, badge(side, 88, COLOURS[side]), (_MIDDLE + sign * 514, _NAMES_Y))
    words = beside([text(side.label, 52), text(role, 32, SEPIA, Typeface.ITALIC)], 14)
    stamp(card, words, (x, _NAMES_Y - (18 if name else 0)), anchor)
    stamp(card, fitted(name, 34, 390, INK, Typeface.ITALIC), (x, _NAMES_Y + 28), anchor)


def _draw_table(card: Image.Image, summary: BattleSummary, rows: list[int | None]) -> None:
    headings = ("Round", 0), ("Total", _TOTAL_X), ("Power and cards", _BID_X + 116), ("Losses", _LOSS_X)
    for heading, x in {(heading, _MIDDLE + sign * x) for heading, x in headings for sign in (-1, 1)}:
        stamp(card, text(heading, 27, SEPIA, Typeface.ITALIC), (x, _TABLE_Y - 22))
    for row, index in enumerate(rows):
        top = _TABLE_Y + row * _ROW
        y = top + _ROW / 2
        bar(card, (40, top, _WIDTH - 40, top + (1 if row else 2)), FADED if row else INK)
        if index is None:
            stamp(
                card,
                text(f"{len(summary.rounds) - len(rows) + 1} more rounds", 36, SEPIA, Typeface.ITALIC),
                (_MIDDLE, y),
            )
            continue
        stamp(card, text(str(index + 1), 36, SEPIA), (_MIDDLE, y))
        for sign, result in zip((-1, 1), summary.rounds[index], strict=True):
            bid = [_power(result.bid.power), *map(_card, result.bid.cards)]
            stamp(card, _total(result), (_MIDDLE + sign * _TOTAL_X, y))
            stamp(card, shrunk(beside(bid[::sign], 5), 236), (_MIDDLE + sign * _BID_X, y), (1 - sign) / 2)
            stamp(card, shrunk(_losses(result), 160), (_MIDDLE + sign * _LOSS_X, y))


def _total(result: RoundResult) -> Sprite:
    """Draw a bid's total, the winner's on its faction's colour."""
    if not result.won:
        return numerals(str(result.bid.total), 44, SEPIA)
    colours = COLOURS[result.bid.faction]
    return _tile((84, 70), 8, colours.fill, numerals(str(result.bid.total), 46, colours.ink))


@cached
def _power(power: int) -> Sprite:
    sketch = Sketch((62, 62))
    sketch.polygon(star((31, 31), 30, 26, 14), mixed(GOLD, CREAM, 0.3), INK, 1.4)
    sprite = sketch.finish()
    stamp(sprite, numerals(str(power), 32, INK), (31, 31))
    return sprite


@cached
def _card(value: int) -> Sprite:
    return _tile((46, 64), 6, CREAM, numerals(str(value), 32, RED))


def _tile(size: tuple[int, int], radius: int, fill: str, face: Sprite) -> Sprite:
    sprite = tile(size, radius, fill)
    stamp(sprite, face, (size[0] / 2, size[1] / 2))
    return sprite


def _losses(result: RoundResult) -> Sprite:
    side, lost = result.bid.faction, result.lost
    parts = [numerals(f"−{lost.divisions}", 42, RED)] if lost.divisions else []
    if lost.mechs or result.ship_lost:
        piece = Airship(side) if result.ship_lost else Figure(side, Icon.MECH, lost.mechs)
        parts.append(beside([numerals("−", 42, RED), draw_marker(piece, 58)], 2))
    return beside(parts, 18) if parts else text("none", 30, FADED, Typeface.ITALIC)
