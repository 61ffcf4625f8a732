"""Lays out and draws the first half's map: the board, and below it the standings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from renderer.board.arrows import MOST_ARROWS, Arrow, ArrowStyle
from renderer.board.heading import Heading
from renderer.board.highlights import highlights_of
from renderer.board.labels import Labels
from renderer.board.layers import BoardLayout, compose_frame, compose_map
from renderer.board.markers import BATTLE, Blast, Block, EncounterToken, Marker, Pile
from renderer.board.packing import EVEN_SIZES, HexContents
from renderer.board.position import stripes, structures_and_tokens
from renderer.board.table import Table, score_strip
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.lettering import Typeface, fitted, numerals, printable, text
from renderer.drawing.palette import COLOURS, INK, PAPER, RED, SEPIA, mixed
from renderer.drawing.sprites import Sprite, beside, cached, premultiplied, shrunk, stamp
from renderer.drawing.symbols import Icon, badge, flat_symbol, icon
from renderer.standard.key import CURRENCY_ICONS, RESOURCE_ICONS, product_seal, standard_key
from renderer.standard.scene import StandardScene, headline, headline_faction, notes, round_caption
from rules.core.board import BASE, COORDINATES, Hex
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.position.limits import MAX_STARS
from rules.standard import events
from rules.standard.state import Force
from rules.standard.terms import Currency
from rules.standard.winning.scoring import score

# Decides what goes on the board for a scene of the first half: each hex's markers, the arrows and the stripes.

_MOST_ENLARGED = 6


def layout_of(scene: StandardScene) -> BoardLayout:
    public = scene.public
    return BoardLayout(
        heading=Heading(scene.title, round_caption(public), headline(public), headline_faction(public)),
        key=standard_key,
        labels=Labels(product_seal),
        playing=public.turn_order,
        control=public.control,
        pieces={place: contents_of(scene, place) for place in COORDINATES},
        hatched=stripes(scene.before, public, public.contested),
        moves=arrows_of(scene.events)[-MOST_ARROWS:],
        highlights=highlights_of(scene.highlights, scene.origin),
        most_enlarged=_MOST_ENLARGED,
    )


def contents_of(scene: StandardScene, place: Hex) -> HexContents:
    """List a hex's markers. An attacker's block comes below the defender's, behind the sabres."""
    public, holder = scene.public, scene.public.control.get(place)
    forces = {faction: force for faction, player in public.factions.items() if (force := player.force(place)).units}
    contested = len(forces) > 1
    rows = tuple(
        (BATTLE, _block(faction, force)) if contested and faction is not holder else (_block(faction, force),)
        for faction, force in sorted(forces.items(), key=lambda item: item[0] is not holder)
    )
    marks = (mark for mark in dict.fromkeys(_marks(scene.events, place)) if not (contested and mark == BATTLE))
    fixtures = structures_and_tokens(public, place, None if contested or not forces else holder)
    token = [EncounterToken()] if place in public.encounters else []
    return HexContents(rows, (*fixtures, *token, *marks), tuple(_piles(scene, place)), EVEN_SIZES)


def _block(faction: Faction, force: Force) -> Block:
    units = (Icon.WORKER, force.workers), (Icon.MECH, force.mechs), (Icon.CHARACTER, int(force.character))
    return Block(faction, units=tuple((kind, number) for kind, number in units if number))


def _piles(scene: StandardScene, place: Hex) -> Iterator[Pile]:
    gained = {
        one.resource for one in scene.events if isinstance(one, events.ResourcesGained) and one.territory == place
    }
    lying = scene.public.resources.get(place, {})
    return (Pile(symbol, lying[kind], kind in gained) for kind, symbol in RESOURCE_ICONS.items() if kind in lying)


def _marks(happened: Sequence[Event], place: Hex) -> Iterator[Marker]:
    for event in happened:
        if isinstance(event, events.CombatOpened | events.BidsRevealed) and event.territory == place:
            yield BATTLE
        elif isinstance(event, events.TrapSprung) and event.territory == place:
            yield Blast(Icon.ARMED_TRAP)


def arrows_of(happened: Sequence[Event]) -> list[Arrow]:
    """List an arrow for each step, and for units that were sent home, fled or went back. Equal ones count once."""
    found = []
    for event in happened:
        match event:
            case events.Stepped():
                found.append(Arrow(event.faction, event.origin, event.to, ArrowStyle.MARCH))
            case events.WorkersSentHome():
                found.append(Arrow(event.faction, event.territory, BASE[event.faction], ArrowStyle.RETREAT))
            case events.FightersWithdrew() | events.AttackerReturned():
                found.append(Arrow(event.faction, event.territory, event.to, ArrowStyle.RETREAT))
    return list(dict.fromkeys(found))


# Draws the table below the first half's board: a row for each faction, in turn order.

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
    return premultiplied(beside([icon(Icon.STAR, 42)] * placed + [empty] * (MAX_STARS - placed), -3))


def draw_standard_map(scene: StandardScene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the map as a "png", "jpeg", "webp" or "gif" file."""
    check_format(image_format)
    return encode(compose(scene), image_format)


def compose(scene: StandardScene) -> Image.Image:
    """Draw the map as an image. One with highlights has no standings, so that its board is shown larger."""
    return compose_map(layout_of(scene), None if scene.highlights or scene.origin else standings(scene))


def frame(scene: StandardScene, heading: Heading) -> Image.Image:
    public = scene.public
    stars = {faction: len(player.stars) for faction, player in public.factions.items()}
    strip = score_strip({one: score(public, one) for one in public.turn_order}, stars)
    return compose_frame(replace(layout_of(scene), heading=heading), strip)
