"""Draws the columns of a mat as cards: the four with a top and a bottom action, and the Factory card."""

from collections.abc import Sequence

from PIL import Image

from renderer.drawing.lettering import Typeface, capitals, numerals, text
from renderer.drawing.ornaments import bar, outline
from renderer.drawing.palette import (
    COLOURS,
    CREAM,
    FADED,
    GOLD,
    INK,
    MUTED,
    PAPER,
    RED,
    SEPIA,
    Colours,
    mixed,
    translucent,
)
from renderer.drawing.sprites import Sketch, Sprite, beside, blank, cached, premultiplied, shrunk, stamp, tinted
from renderer.drawing.symbols import Icon, icon, outlined_symbol
from renderer.standard.mat.contents import Amount, ColumnFacts, Use, amounts, gained
from renderer.standard.mat.descriptions import FACTORY_MOVE, STRUCTURE_EFFECTS
from rules.core.factions import Faction, Structure
from rules.standard.components import FACTORY_CARDS
from rules.standard.state import Player

_TITLE, _ROW, _TAB = 58, 66, 46
_TOP_HEIGHT = _TITLE + 4 * _ROW + 24
COLUMN_SIZE = (274, _TAB + _TOP_HEIGHT + _TITLE + 4 * _ROW)
FACTORY_SIZE = (1124, _TITLE + _ROW + 16)

_COST, _GAIN, _EXTRA = mixed(CREAM, RED, 0.16), mixed(CREAM, "#4c8a3c", 0.14), mixed(CREAM, GOLD, 0.3)
_UPGRADED = Colours("#2f9440")
_TABS = {
    Use.CHOSEN: ("This turn", Colours(GOLD, INK)),
    Use.CLOSED: ("Closed: last used", Colours(RED)),
    Use.REPEATABLE: ("Last used, still open", Colours(MUTED.fill, INK)),
}


def draw_column(
    mat: Image.Image, corner: tuple[int, int], facts: ColumnFacts, faction: Faction, player: Player
) -> None:
    """Draw a column, below the tab that says if it was the last one chosen."""
    width, height = COLUMN_SIZE
    card, colours = Image.new("RGB", (width, height - _TAB), _GAIN), COLOURS[faction]
    _draw_title(card, 0, facts.top, colours)
    _draw_cost(card, _TITLE, facts.cost)
    first = _TITLE + _ROW * 1.5 + (0 if facts.gain_one_of[1:] else _ROW / 2 + 12)
    for index, gain in enumerate(facts.gain_one_of):
        _draw_gain(card, first + index * (_ROW + 24), gain)
    if facts.gain_one_of[1:]:
        stamp(card, _or(), (width / 2, first + _ROW / 2 + 10))
    built = facts.structure in player.structures
    _draw_extra(card, _TOP_HEIGHT - _ROW, facts.structure, facts.structure_gain, colours if built else None)

    _draw_title(card, _TOP_HEIGHT, facts.bottom, Colours(SEPIA))
    _draw_cost(card, _TOP_HEIGHT + _TITLE, [facts.price])
    if facts.price.number > facts.least_price:
        least = text(f"min {facts.least_price}", 29, SEPIA, Typeface.SANS)
        stamp(card, least, (width - 12, _TOP_HEIGHT + _TITLE + _ROW / 2 + 3), anchor=1)
    effect = _none_left(facts.effect.icon) if facts.used_up else _amount(facts.effect)
    stamp(card, effect, (5, _TOP_HEIGHT + _TITLE + _ROW * 1.5), anchor=0)
    for coins in facts.coins:
        _draw_gain(card, _TOP_HEIGHT + _TITLE + _ROW * 2.5, coins)
    enlisted = facts.bottom in player.recruits
    _draw_extra(card, card.height - _ROW, Icon.RECRUIT, facts.recruit_pay, colours if enlisted else None)

    mat.paste(_framed(card, facts.use), (corner[0], corner[1] + _TAB))
    if facts.use:
        mat.paste(_tab(facts.use, width, _TAB + 2), corner)


def factory_card(number: int | None, faction: Faction, use: Use | None) -> Sprite:
    """Draw the Factory card as one wide row, or the place where it will go."""
    width, y = FACTORY_SIZE[0], _TITLE + _ROW / 2 + 7
    card = Image.new("RGB", FACTORY_SIZE, _GAIN if number else PAPER)
    if number is None:
        _draw_title(card, 0, "No Factory card", Colours(MUTED.fill, SEPIA))
        stamp(
            card, text("The character takes one when it halts on the Factory", 33, SEPIA, Typeface.SANS), (width / 2, y)
        )
        return _framed(card, None)
    action = FACTORY_CARDS[number]
    _draw_title(card, 0, f"Factory card {number}", COLOURS[faction])
    bar(card, (0, _TITLE, COLUMN_SIZE[0], card.height), _COST)
    stamp(card, _cost(tuple(amounts(action.cost))), (8, y), anchor=0)
    choices = [beside([_amount(gain) for gain in gained(gains)], 14) for gains in action.gain_one_of]
    gains = beside([choices[0], *(part for other in choices[1:] for part in (_or(), other))], 14)
    if any(one.produce_territories for one in action.gain_one_of):
        gains = beside([text("produce on", 31, INK, Typeface.SANS), gains], 8)
    stamp(card, shrunk(gains, 440), (COLUMN_SIZE[0] + 12, y), anchor=0)
    bar(card, (736, _TITLE, 738, card.height))
    stamp(card, shrunk(text(f"then {FACTORY_MOVE}", 32, INK, Typeface.SANS), 356), ((738 + width) / 2, y))
    card = _framed(card, use)
    if use:
        card.paste(_tab(use, COLUMN_SIZE[0], _TITLE), (0, 0))
    return card


def faded(sprite: Sprite) -> Sprite:
    """Make a sprite faint, for something that the faction does not have."""
    faint = sprite.copy()
    faint.putalpha(sprite.getchannel("A").point(lambda level: level * 0.55))
    return faint


def _draw_title(card: Sprite, top: int, title: str, colours: Colours) -> None:
    bar(card, (0, top, card.width, top + _TITLE))
    bar(card, (0, top + 2, card.width, top + _TITLE - 2), colours.fill)
    stamp(card, capitals(title, 39, colours.ink), (card.width / 2, top + _TITLE / 2))


def _draw_cost(card: Sprite, top: int, cost: Sequence[Amount]) -> None:
    bar(card, (0, top, card.width, top + _ROW), _COST)
    stamp(card, _cost(tuple(cost)), (8, top + _ROW / 2), anchor=0)


@cached
def _cost(cost: tuple[Amount, ...]) -> Sprite:
    """Draw what is paid. Several things have no room for their names."""
    if not cost:
        return text("free", 34, SEPIA, Typeface.SANS).crop((-8, 0, 90, 44))
    parts = [beside([icon(one.icon, 54), numerals(f"−{one.number}", 40, RED)], 1) for one in cost]
    return shrunk(beside(parts if cost[1:] else [*parts, _noun(cost[0])], 7), COLUMN_SIZE[0] - 18)


def _draw_gain(card: Sprite, y: float, gain: Amount) -> None:
    stamp(card, _amount(gain), (5, y), anchor=0)
    if gain.upgraded is not None:
        stamp(card, outlined_symbol(Icon.UPGRADE, 36, _UPGRADED if gain.upgraded else MUTED), (card.width - 20, y))


@cached
def _amount(gain: Amount) -> Sprite:
    symbol = blank(54, 54)
    stamp(symbol, icon(gain.icon, 54), (27, 27))
    return beside([symbol, numerals(str(gain.number), 42, INK), _noun(gain)], 7)


@cached
def _none_left(symbol: Icon) -> Sprite:
    return faded(beside([icon(symbol, 54), text("none left", 31, INK, Typeface.SANS)], 7))


def _noun(amount: Amount) -> Sprite:
    return text(amount.noun, 31, INK, Typeface.SANS)


def _or() -> Sprite:
    return text("or", 34, SEPIA, Typeface.ITALIC)


def _draw_extra(card: Sprite, top: int, symbol: Structure | Icon, gain: Amount | None, colours: Colours | None) -> None:
    card.paste(_extra(symbol, gain, colours), (0, top))


@cached
def _extra(symbol: Structure | Icon, gain: Amount | None, colours: Colours | None) -> Image.Image:
    """Draw the row for a structure or a recruit. It is faint unless it is in play, and has the faction's colours."""
    row, y = blank(COLUMN_SIZE[0], _ROW), _ROW / 2
    stamp(row, outlined_symbol(symbol, 52, colours or MUTED), (32, y))
    stamp(
        row,
        text(symbol if gain else f"{symbol} {STRUCTURE_EFFECTS[symbol]}", 29, INK, Typeface.SANS),
        (62, y),
        anchor=0,
    )
    if gain:
        plus = beside([numerals(f"+{gain.number}", 32, INK), icon(gain.icon, 42)], 1)
        stamp(row, plus, (row.width - 7, y), anchor=1)
    ground = Image.new("RGB", row.size, _EXTRA if colours else PAPER)
    bar(ground, (0, 0, row.width, 1), FADED)
    stamp(ground, row if colours else faded(row), (0, y), anchor=0)
    return ground


def _framed(card: Sprite, use: Use | None) -> Sprite:
    """Outline a card. A closed one is greyed and striped, but stays readable for planning the turn after."""
    if use is Use.CLOSED:
        card = Image.blend(card, card.convert("L").convert("RGB"), 0.8)
        stamp(card, _stripes(*card.size), (0, card.height / 2), anchor=0)
    if use in (Use.CHOSEN, Use.CLOSED):
        outline(card, (0, 0, *card.size), 5, _TABS[use][1].fill)
    outline(card, (0, 0, *card.size), 2)
    return card


@cached
def _stripes(width: int, height: int) -> Sprite:
    stripes = Sketch((width, height), 2, mode="L")
    for x in range(-height, width, 30):
        stripes.line([(x, height), (x + height, 0)], 9, "white")
    return premultiplied(tinted(stripes.finish(), translucent(INK, 0.11)))


def _tab(use: Use, width: int, height: int) -> Sprite:
    words, colours = _TABS[use]
    tab = Image.new("RGB", (width, height), colours.fill)
    stamp(tab, text(words, 31, colours.ink, Typeface.SANS), (width / 2, height / 2))
    outline(tab, (0, 0, width, height), 2)
    return tab
