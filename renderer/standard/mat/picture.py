"""Draws a faction's mat: its supplies, its columns, its Factory card, its abilities, its stars and its score."""

from PIL import Image

from renderer.board.land.panorama import panorama, stand
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.lettering import Typeface, capitals, fitted, numerals, printable, text
from renderer.drawing.ornaments import bar, outline, plaque, sheet
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, MUTED, RED, SEPIA, Colour, mixed
from renderer.drawing.sprites import Sprite, beside, cached, premultiplied, shrunk, stacked, stamp
from renderer.drawing.symbols import Icon, badge, icon, outlined_symbol
from renderer.standard.key import CURRENCY_ICONS, RESOURCE_ICONS
from renderer.standard.mat.cards import COLUMN_SIZE, FACTORY_SIZE, draw_column, factory_card, faded
from renderer.standard.mat.contents import abilities, columns, player_of, use_of
from renderer.standard.mat.descriptions import goal, score_sum
from renderer.standard.scene import StandardScene
from rules.core.board import TERRAIN, Terrain
from rules.core.factions import Faction
from rules.standard import mat
from rules.standard.state import Player, PublicView
from rules.standard.terms import Column, Star
from rules.standard.winning.scoring import score

_WIDTH = 1200
_LEFT, _RIGHT = 38, 1162
_BANNER = 208
_SUPPLIES_Y, _COLUMNS_Y = 296, 358
_FACTORY_Y = _COLUMNS_Y + COLUMN_SIZE[1] + 14
_BONUSES_Y = _FACTORY_Y + FACTORY_SIZE[1] + 44
_ABILITIES_Y = _BONUSES_Y + 42
_ROW = 54
_STARS_Y = _ABILITIES_Y + 5 * _ROW + 16
_SCORE_Y = _STARS_Y + 3 * _ROW + 8
_EARNED = mixed(CREAM, GOLD, 0.3)
_LOCKED = mixed(SEPIA, FADED, 0.4)


def draw_mat(scene: StandardScene, faction: Faction, image_format: str = POST_FORMAT) -> bytes:
    """Draw a faction's mat as a "png", "jpeg", "webp" or "gif" file. It shows public facts only."""
    check_format(image_format)
    return encode(compose_mat(scene, faction), image_format, fine=True)


def compose_mat(scene: StandardScene, faction: Faction) -> Image.Image:
    public, player = scene.public, player_of(scene.public, faction)
    picture = sheet(_WIDTH, _SCORE_Y + _ROW + 42)
    picture.paste(_banner(faction, player, printable(scene.names.get(faction, ""))), (_LEFT + 2, 36))
    _draw_supplies(picture, public, faction)
    for index, facts in enumerate(columns(public, faction)):
        left = _LEFT + index * (_RIGHT - _LEFT - COLUMN_SIZE[0]) // 3
        draw_column(picture, (left, _COLUMNS_Y), facts, faction, player)
    card = factory_card(player.factory_card, faction, use_of(public, faction, Column.FACTORY))
    picture.paste(card, (_LEFT, _FACTORY_Y))
    _draw_bonuses(picture, player)
    _draw_abilities(picture, public, faction)
    _draw_stars(picture, faction, player)
    _draw_score(picture, public, faction)
    return picture


def _banner(faction: Faction, player: Player, name: str) -> Image.Image:
    """Draw the title beside all that the faction has on the board, standing in the terrain where its character is."""
    view = panorama(TERRAIN.get(player.character, Terrain.FARM)).crop((0, 40, _RIGHT - _LEFT - 4, 40 + _BANNER))
    for index in range(len(player.mechs)):
        stand(view, Icon.MECH, 112, faction, (810 + index * 82, 166), 1)
    for index, structure in enumerate(player.structures):
        stand(view, structure, 72, faction, (500 + index * 70, 192), -1)
    for index in range(len(player.workers)):
        stand(view, Icon.WORKER, 50, faction, (790 + index * 43, 198), 1)
    stamp(view, plaque(436, 176), (232, _BANNER / 2))
    stamp(view, badge(faction, 100, COLOURS[faction]), (84, _BANNER / 2))
    lines = [shrunk(capitals(faction.label, 50), 284), text(f"{player.mat.label} mat", 37, RED)]
    lines += [fitted(name, 35, 290, INK, Typeface.ITALIC)] if name else []
    stamp(view, stacked(lines, -6), (288, _BANNER / 2 - 2))
    outline(view, (0, 0, *view.size), 2)
    return view


def _draw_supplies(picture: Image.Image, public: PublicView, faction: Faction) -> None:
    """Draw what the faction has to pay with: its coins, power, popularity and cards, and the resources it controls."""
    player, stock = public.factions[faction], public.stock(faction)
    supplies = [(kind, symbol, player.amount(kind)) for kind, symbol in CURRENCY_ICONS.items()]
    piles = [(kind, symbol, stock[kind]) for kind, symbol in RESOURCE_ICONS.items()]
    for index, (kind, symbol, number) in enumerate((*supplies, *piles)):
        x = _LEFT + (_RIGHT - _LEFT) * (index + 0.5) / 8
        stamp(picture, _supply(symbol, number), (x, _SUPPLIES_Y - 10))
        stamp(picture, text(kind, 29, SEPIA, Typeface.SANS), (x, _SUPPLIES_Y + 38))
    bar(picture, (_WIDTH / 2, _SUPPLIES_Y - 36, _WIDTH / 2 + 1, _SUPPLIES_Y + 54), FADED)


@cached
def _supply(symbol: Icon, number: int) -> Sprite:
    return shrunk(beside([icon(symbol, 56), numerals(str(number), 44, INK)], 4), 130)


def _draw_bonuses(picture: Image.Image, player: Player) -> None:
    stamp(picture, icon(Icon.RECRUIT, 46), (_LEFT + 28, _BONUSES_Y))
    stamp(picture, text("One-time bonuses", 38), (_LEFT + 64, _BONUSES_Y), anchor=0)
    for index, (currency, symbol) in enumerate(CURRENCY_ICONS.items()):
        bonus = beside([numerals(f"+{mat.ONE_TIME_BONUS}", 36, INK), icon(symbol, 50)], 2)
        if currency in player.bonuses:
            bonus = beside([faded(icon(symbol, 50)), text("taken", 32, SEPIA, Typeface.SANS)], 2)
        stamp(picture, bonus, (540 + 176 * index, _BONUSES_Y))


def _draw_abilities(picture: Image.Image, public: PublicView, faction: Faction) -> None:
    """Draw the faction's own ability, and then its mechs', which are faint until they are unlocked."""
    colours = COLOURS[faction]
    bar(picture, (_LEFT, _ABILITIES_Y - 6, _RIGHT, _ABILITIES_Y - 4))
    for index, (name, effect, unlocked) in enumerate(abilities(public, faction)):
        symbol = (
            outlined_symbol(Icon.MECH, 50, colours if unlocked else MUTED) if index else badge(faction, 46, colours)
        )
        top, ink = _ABILITIES_Y + index * _ROW, INK if unlocked else _LOCKED
        if unlocked:
            bar(picture, (_LEFT, top + 1, _RIGHT, top + _ROW - 1), _EARNED)
        stamp(picture, symbol, (_LEFT + 28, top + _ROW / 2))
        stamp(picture, text(name, 38, ink), (_LEFT + 64, top + _ROW / 2), anchor=0)
        stamp(picture, _effect(effect, ink), (370, top + _ROW / 2), anchor=0)


@cached
def _effect(words: str, ink: Colour) -> Sprite:
    return premultiplied(shrunk(text(words, 33, ink, Typeface.SANS), _RIGHT - 380))


def _draw_stars(picture: Image.Image, faction: Faction, player: Player) -> None:
    bar(picture, (_LEFT, _STARS_Y - 10, _RIGHT, _STARS_Y - 8))
    width = (_RIGHT - _LEFT + 12) // 3
    for index, star in enumerate(Star):
        left, top, placed = _LEFT + index // 3 * width, _STARS_Y + index % 3 * _ROW, star in player.stars
        y = top + _ROW / 2
        if placed:
            bar(picture, (left, top + 1, left + width - 12, top + _ROW - 1), _EARNED)
        stamp(picture, icon(Icon.STAR, 50) if placed else outlined_symbol(Icon.STAR, 42, MUTED), (left + 28, y))
        stamp(picture, text(star.capitalize(), 35), (left + 58, y), anchor=0)
        stamp(picture, text(goal(faction, player, star), 32, INK, Typeface.SANS), (left + width - 20, y), anchor=1)


def _draw_score(picture: Image.Image, public: PublicView, faction: Faction) -> None:
    bar(picture, (_LEFT, _SCORE_Y, _RIGHT, _SCORE_Y + 2))
    total = beside([text("Score", 38), numerals(str(score(public, faction)), 40, RED)], 10)
    line = beside([total, text(f"= {score_sum(public, faction)}", 32, INK, Typeface.SANS)], 10)
    stamp(picture, shrunk(line, _RIGHT - _LEFT - 8), (_WIDTH / 2, _SCORE_Y + _ROW / 2 + 8))
