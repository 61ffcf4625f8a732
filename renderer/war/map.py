"""Lays out and draws the war's map: the board, and below it the standings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from renderer.board.arrows import MOST_ARROWS, Arrow, ArrowStyle
from renderer.board.heading import Heading
from renderer.board.highlights import highlights_of
from renderer.board.labels import Labels
from renderer.board.layers import BoardLayout, compose_frame, compose_map
from renderer.board.markers import BATTLE, GAIN_COLOURS, Airship, Blast, Block, Figure, Marker, Tag
from renderer.board.packing import HexContents
from renderer.board.position import stripes, structures_and_tokens
from renderer.board.table import Table, score_strip
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.lettering import Typeface, capitals, fitted, printable, text
from renderer.drawing.ornaments import bar, outline
from renderer.drawing.palette import COLOURS, FADED, INK, MUTED, PAPER, SEPIA, Colour, Colours, mixed
from renderer.drawing.sprites import Sprite, cached, cached_line, premultiplied, shrunk, stamp
from renderer.drawing.symbols import Icon, badge
from renderer.war.key import TRUCE_COLOURS, points_seal, war_key
from renderer.war.scene import Scene, headline, headline_faction, notes, round_caption, to_act
from rules.core.board import BASE_OWNER, COORDINATES, Hex
from rules.core.factions import Faction, Unit
from rules.war import events
from rules.war.state import Army, Force, Phase, PublicView

# Decides what goes on the board for a scene of the war: each hex's markers, the arrows and the stripes.


def contents_of(public: PublicView, place: Hex, marks: tuple[Marker, ...] = ()) -> HexContents:
    present = (faction for faction, army in public.armies.items() if place in army.ground or place in BASE_OWNER)
    forces = {faction: public.armies[faction].force(place) for faction in present}
    holder = None if place in public.contested else public.control.get(place)
    others = (*structures_and_tokens(public, place, holder), *_airships(public, place), *_truces(public, place))
    if place in public.contested:
        defender, attacker = public.control[place], public.turn
        lines = _force_row(defender, forces[defender]), (BATTLE, *_force_row(attacker, forces[attacker]))
        return HexContents(lines, (*others, *(mark for mark in marks if mark != BATTLE)))
    blocks = ((Block(holder, public.armies[holder].force(place).divisions),),) if holder else ()
    units = (unit for faction, force in forces.items() for unit in _units(faction, force, badged=faction is not holder))
    return HexContents(blocks, (*units, *others, *marks))


def _force_row(faction: Faction, force: Force) -> tuple[Marker, ...]:
    return Block(faction, force.divisions), *_units(faction, force, badged=False)


def _units(faction: Faction, force: Force, *, badged: bool) -> Iterator[Marker]:
    """Yield the character and the mechs, with at most one emblem for them all."""
    if force.character:
        yield Figure(faction, Icon.CHARACTER, badged=badged)
    if force.mechs:
        yield Figure(faction, Icon.MECH, force.mechs, badged=badged and not force.character)


def _airships(public: PublicView, place: Hex) -> Iterator[Marker]:
    return (Airship(faction, army.aboard) for faction, army in public.armies.items() if army.airship == place)


def _truces(public: PublicView, place: Hex) -> Iterator[Marker]:
    """Yield one dove, with the parties' emblems, or with the number of truces if there are several."""
    truces = [truce for truce in public.truces if place in truce.last_rounds]
    if truces:
        yield Tag(TRUCE_COLOURS, (Icon.TRUCE, *(truces[0].parties if len(truces) == 1 else [f"×{len(truces)}"])))


def marks(happened: Sequence[events.Event]) -> dict[Hex, tuple[Marker, ...]]:
    """Turn events into the markers that show what just happened on each hex."""
    found = defaultdict[Hex, list[Marker]](list)
    raised, bombed = Counter[Hex](), Counter[Hex]()
    for event in happened:
        match event:
            case events.BattleOpened() | events.ShipsEngaged() | events.BattleEnded():
                found[event.territory].append(BATTLE)
            case events.Razed() | events.TrapSprung():
                found[event.territory].append(Blast(Icon.RUIN if isinstance(event, events.Razed) else Icon.ARMED_TRAP))
            case events.Bombarded():
                bombed[event.territory] += event.destroyed
            case events.Produced() | events.Deployed():
                raised.update(place for place, number in event.placement for _ in range(number))
            case events.GatesFilled():
                raised.update(event.gates)
    for place, number in bombed.items():
        found[place].append(Blast(Icon.BOMB, f"−{number}"))
    for place, number in raised.items():
        found[place].append(Tag(GAIN_COLOURS, (f"+{number}",)))
    return {place: tuple(dict.fromkeys(markers)) for place, markers in found.items()}


def layout_of(scene: Scene) -> BoardLayout:
    public, marked = scene.public, marks(scene.events)
    return BoardLayout(
        heading=Heading(scene.title, round_caption(public), headline(public), headline_faction(public)),
        key=war_key,
        labels=Labels(points_seal, {gate: faction for faction in public.armies for gate in public.gates(faction)}),
        playing=public.survivors(),
        control=public.control,
        pieces={place: contents_of(public, place, marked.get(place, ())) for place in COORDINATES},
        hatched=stripes(scene.before, public, public.contested),
        moves=arrows_of(scene.events),
        highlights=highlights_of(scene.highlights, scene.origin),
    )


def arrows_of(happened: Sequence[events.Event]) -> list[Arrow]:
    """List an arrow for each step. If that is too many, each move is one arrow, and only the latest are kept."""
    steps = moves(happened, stepwise=True)
    return steps if len(steps) <= MOST_ARROWS else moves(happened)[-MOST_ARROWS:]


def moves(happened: Sequence[events.Event], *, stepwise: bool = False) -> list[Arrow]:
    """List each move from its start to its end, or with `stepwise` each of its steps."""
    found: list[Arrow] = []
    for event in happened:
        if isinstance(event, events.Moved):
            style = ArrowStyle.FLIGHT if event.unit is Unit.AIRSHIP else ArrowStyle.MARCH
            stops = event.path if stepwise else (event.path[0], event.path[-1])
            found += [Arrow(event.faction, start.place, end.place, style) for start, end in pairwise(stops)]
        elif isinstance(event, events.Retreated):
            found += [Arrow(event.faction, unit.territory, unit.origin, ArrowStyle.RETREAT) for unit in event.units]
    return [arrow for arrow in dict.fromkeys(found) if arrow.start != arrow.end]


# Draws the table below the war's board: a row for each faction, in turn order, and notes of truces and votes.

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
        points, target = public.points(faction), public.target
        stamp(picture, _points_bar(min(points, target), target, COLOURS[faction]), (_SCALE_X, y), anchor=0)
        stamp(picture, text(str(points), 42), (_POINTS_X - 14, y), anchor=1)
        stamp(picture, text(f"of {target}", 24, SEPIA, Typeface.ITALIC), (_POINTS_X - 7, y + 6), anchor=0)
    else:
        stamp(picture, capitals("out of the war", 24, FADED), (_SCALE_X, y), anchor=0)
    for column in columns if army.in_war else (_TROPHIES,):
        value = str(column.value(army))
        stamp(picture, _cell(value, INK if army.in_war else FADED), (column.x, y))


@cached_line
def _cell(value: str, ink: Colour) -> Sprite:
    size, width = (29, 120) if value.isalpha() else (35, 88)
    return premultiplied(shrunk(text(value, size, ink), width))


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
    return premultiplied(sprite)


def draw_map(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the map as a "png", "jpeg", "webp" or "gif" file. Any number of threads may call this at once."""
    check_format(image_format)
    return encode(compose(scene), image_format)


def compose(scene: Scene) -> Image.Image:
    """Draw the map as an image. One of where a unit can go has no standings, so that its board is shown larger."""
    return compose_map(layout_of(scene), None if scene.highlights or scene.origin else standings(scene))


def frame(scene: Scene, heading: Heading) -> Image.Image:
    public = scene.public
    points = {one: public.points(one) if public.armies[one].in_war else None for one in public.turn_order}
    return compose_frame(replace(layout_of(scene), heading=heading), score_strip(points))
