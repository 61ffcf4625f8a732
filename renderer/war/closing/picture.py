"""Draws the closing picture: who won, the last board, the points by round and the cost of the war."""

from collections.abc import Iterator
from dataclasses import astuple

from PIL import Image

from renderer.board.alt_text import first_that_fits, game_title, player_label
from renderer.board.heading import DEFAULT_TITLE
from renderer.board.land.hexes import WIDTH
from renderer.board.layers import draw_board
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.lettering import Typeface, capitals, fitted, printable, text
from renderer.drawing.ornaments import MARGIN, bar, divider, laurel, sheet
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, NEUTRAL, RED, SEPIA, mixed
from renderer.drawing.sprites import shrunk, stamp
from renderer.drawing.symbols import Icon, badge
from renderer.war.closing.chart import draw_chart
from renderer.war.closing.history import History, Losses
from renderer.war.layout import layout_of
from renderer.war.scene import Scene
from renderer.war.words import headline, headline_faction, round_caption
from rules.core.factions import Faction
from rules.core.phrases import count, shorten
from rules.war.state import PublicView

_BOARD_Y, _BOARD = 372, 760
_TABLE_Y, _ROW = 1260, 58
_COLUMNS = {"Points": 740, "Divisions": 960, "Mechs": 1130, "Airships": 1300, "Structures": 1480}


def draw_closing(scene: Scene, history: History, image_format: str = POST_FORMAT) -> bytes:
    check_format(image_format)
    return encode(compose_closing(scene, history), image_format, fine=True)


def compose_closing(scene: Scene, history: History) -> Image.Image:
    public = scene.public
    picture = sheet(WIDTH, _TABLE_Y + _ROW * (len(public.turn_order) + 1) + 44)
    _draw_result(picture, scene, history)
    picture.paste(_small_board(scene), (44, _BOARD_Y))
    stamp(picture, capitals("Points by round", 32), (1200, _BOARD_Y + 18))
    points = history.points or {public.round: {faction: public.points(faction) for faction in public.survivors()}}
    draw_chart(picture, (826, _BOARD_Y + 54, WIDTH - 44, _BOARD_Y + _BOARD), points, public.house_rules.victory_points)
    _draw_costs(picture, scene, history)
    return picture


def closing_alt_text(scene: Scene, history: History) -> str:
    return first_that_fits(_sentences(scene, history, named=named) for named in (True, False))


def _sentences(scene: Scene, history: History, *, named: bool) -> Iterator[str]:
    public = scene.public
    yield from (f"The end of {game_title(scene.title)}", headline(public), _war_length(public, history))
    for faction in _ranking(public):
        cost, name = history.costs.get(faction, Losses()), scene.names.get(faction) if named else None
        losses = map(count, astuple(cost), ("division", "mech", "airship", "structure"))
        lost = ", ".join(loss for loss in losses if not loss.startswith("0")) or "nothing"
        standing = count(public.points(faction), "point") if public.armies[faction].in_war else "out"
        peak = max((points.get(faction, 0) for points in history.points.values()), default=0)
        fallen = f", down from {peak}" if public.armies[faction].in_war else f", after reaching {count(peak, 'point')}"
        yield f"{player_label(faction, name)}: {standing}{fallen if peak > public.points(faction) else ''}; lost {lost}"


def _war_length(public: PublicView, history: History) -> str:
    if not public.round:
        return round_caption(public)
    return f"{count(public.round, 'round')} and {count(history.battles, 'battle') if history.battles else 'no battle'}"


def _ranking(public: PublicView) -> list[Faction]:
    winner = headline_faction(public) if public.result else None
    return sorted(
        public.turn_order, key=lambda one: (one is not winner, not public.armies[one].in_war, -public.points(one))
    )


def _draw_result(picture: Image.Image, scene: Scene, history: History) -> None:
    public, middle = scene.public, WIDTH / 2
    winner = public.result.winner if public.result else None
    for x in (200, WIDTH - 200):
        stamp(picture, laurel(300), (x, 196))
        stamp(picture, badge(winner or Icon.TRUCE, 168, COLOURS[winner] if winner else NEUTRAL), (x, 190))
    name = printable(scene.names.get(winner, "")) if winner else ""
    stamp(picture, fitted(printable(scene.title) or DEFAULT_TITLE, 40, 860, RED), (middle, 72))
    stamp(picture, shrunk(capitals(f"{winner.label} wins" if winner else "No victor", 98), 840), (middle, 158))
    verdict = headline(public).removeprefix(f"{winner.label} wins " if winner else "")
    stamp(picture, shrunk(text(verdict, 42, INK, Typeface.ITALIC), 880), (middle, 238))
    stamp(picture, divider(520, RED), (middle, 282))
    line = f"{shorten(name, 24)} · " if name else ""
    stamp(picture, shrunk(text(line + _war_length(public, history), 36, SEPIA), 880), (middle, 322))


def _small_board(scene: Scene) -> Image.Image:
    board = Image.new("RGB", (WIDTH, WIDTH))
    draw_board(board, layout_of(Scene(scene.public, scene.title)))
    box = (MARGIN, MARGIN, WIDTH - MARGIN, WIDTH - MARGIN)
    return board.resize((_BOARD, _BOARD), Image.Resampling.LANCZOS, box)


def _draw_costs(picture: Image.Image, scene: Scene, history: History) -> None:
    public, top = scene.public, _TABLE_Y
    stamp(picture, capitals("The cost of the war", 32), (1220, top - 78))
    for heading, x in _COLUMNS.items():
        stamp(picture, text(heading, 30, SEPIA, Typeface.ITALIC), (x, top - 26))
    costs = {faction: astuple(history.costs.get(faction, Losses())) for faction in _ranking(public)}
    for faction, cost in costs.items():
        y = top + _ROW / 2
        if public.result and faction in (public.result.winner, public.result.co_winner):
            bar(picture, (44, top, WIDTH - 44, top + _ROW), mixed(CREAM, GOLD, 0.3))
        bar(picture, (44, top, WIDTH - 44, top + 1), FADED)
        stamp(picture, badge(faction, 48, COLOURS[faction]), (80, y))
        stamp(picture, text(faction.label, 42), (120, y), anchor=0)
        stamp(
            picture, fitted(printable(scene.names.get(faction, "")), 37, 370, INK, Typeface.ITALIC), (306, y), anchor=0
        )
        _draw_row(picture, y, public.points(faction) if public.armies[faction].in_war else "out", cost)
        top += _ROW
    for y in (_TABLE_Y - 1, top):
        bar(picture, (44, y, WIDTH - 44, y + 2))
    stamp(picture, text("Lost in all", 37, RED, Typeface.ITALIC), (120, top + _ROW / 2 + 4), anchor=0)
    _draw_row(picture, top + _ROW / 2 + 4, "", tuple(map(sum, zip(*costs.values(), strict=True))), RED)


def _draw_row(picture: Image.Image, y: float, points: object, cost: tuple[int, ...], ink: str = INK) -> None:
    for x, value in zip(_COLUMNS.values(), (points, *(number or "—" for number in cost)), strict=True):
        stamp(picture, text(str(value), 42, ink), (x, y))
