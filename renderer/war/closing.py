"""The closing picture of a war: its figures, its chart and its layout."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import partial
from math import ceil

from PIL import Image

from renderer.board.alt_text import first_that_fits, game_title, player_label
from renderer.board.heading import DEFAULT_TITLE
from renderer.board.land.hexes import WIDTH
from renderer.board.layers import draw_board
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.geometry import Point, shifted
from renderer.drawing.lettering import Typeface, capitals, fitted, printable, text
from renderer.drawing.ornaments import MARGIN, bar, divider, laurel, outline, sheet
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, NEUTRAL, PAPER, RED, SEPIA, mixed
from renderer.drawing.sprites import Sketch, shrunk, stamp
from renderer.drawing.symbols import Icon, badge
from renderer.war.map import layout_of
from renderer.war.scene import Scene, headline, headline_faction, round_caption
from rules import Faction, PublicView
from rules.core.phrases import count, shorten
from rules.war.events import BattleOpened, Event, Razed, RoundFought, ShipsEngaged, ShipsFought
from rules.war.state import Phase

# Collects the figures for the closing picture: the points by round, and each faction's losses.


@dataclass(frozen=True)
class Losses:
    """What was destroyed of one faction's army."""

    divisions: int = 0
    mechs: int = 0
    airships: int = 0
    structures: int = 0


@dataclass(frozen=True)
class History:
    """A war in figures. `points` has them as each round ended, and under the round before the first as it began."""

    points: Mapping[int, Mapping[Faction, int]] = field(default_factory=dict)
    costs: Mapping[Faction, Losses] = field(default_factory=dict)
    battles: int = 0


def war_history(turns: Iterable[tuple[PublicView, Sequence[Event]]]) -> History:
    """Collect the figures from a war's views in order, each with the events that led to it. They are read once."""
    points: dict[int, Mapping[Faction, int]] = {}
    losses, last = _LossCounter(), None
    for public, events in turns:
        standing = {faction: public.points(faction) for faction in public.survivors()}
        points[_round_played(public, last)] = standing
        for event in events:
            losses.note(event)
        last = public
    costs = {faction: losses.cost(faction, army.casualties) for faction, army in last.armies.items()} if last else {}
    return History(points, costs, losses.battles)


def _round_played(public: PublicView, last: PublicView | None) -> int:
    """Return the round that a view belongs to. The one after a round's last turn already has the next number."""
    if last is None or last.phase is Phase.MOBILIZATION:
        return max(0, public.round - 1)
    return max(last.round, public.round - 1)


class _LossCounter:
    """Counts the battles and losses that the views do not keep."""

    def __init__(self) -> None:
        self.battles = 0
        self._mechs, self._airships, self._structures = Counter[Faction](), Counter[Faction](), Counter[Faction]()

    def note(self, event: Event) -> None:
        match event:
            case BattleOpened() | ShipsEngaged():
                self.battles += 1
            case RoundFought():
                for showing in (event.attacker, event.defender):
                    self._mechs[showing.bid.faction] += showing.losses.mechs
            case ShipsFought(destroyed=True):
                self._airships.update({event.attacker.faction, event.defender.faction} - {event.winner})
            case Razed():
                self._structures[event.owner] += 1

    def cost(self, faction: Faction, divisions: int) -> Losses:
        return Losses(divisions, self._mechs[faction], self._airships[faction], self._structures[faction])


# Draws the chart of points by round.

_BADGE = 44
_APART = 2
"""Each line is moved by a few pixels of its own, so that equal scores do not hide one another."""
_GRID = mixed(PAPER, SEPIA, 0.3)


def draw_chart(
    canvas: Image.Image,
    box: tuple[int, int, int, int],
    points: Mapping[int, Mapping[Faction, int]],
    target: Callable[[int], int],
) -> None:
    """Draw a line for each faction, ending in its emblem: in the margin, or where the faction left the war.

    `target` gives the points that won in each round.
    """
    opening, closing = target(min(min(points) + 1, max(points))), target(max(points))
    if len(points) == 1:  # or the leaders to the emblems would cross the chart, and pass for its lines
        points = {**points, min(points) + 1: points[min(points)]}
    left, top, right, bottom = box[0] + 48, box[1], box[2] - _BADGE - 26, box[3] - 44
    first, last = min(points), max(points)
    most = max(opening, *(value for standing in points.values() for value in standing.values()), 0) + 2

    def at(round_: int, value: float) -> Point:
        return left + (right - left) * (round_ - first) / (last - first), bottom - (bottom - top) * value / most

    bar(canvas, (left, top, right, bottom), mixed(CREAM, PAPER, 0.3))
    for value in range(0, most, 5 if most < 40 else 10):
        y = at(first, value)[1]
        bar(canvas, (left, y, right, y + 1), _GRID)
        stamp(canvas, text(str(value), 29, SEPIA), (left - 12, y), anchor=1)
    for round_ in range(first, last + 1, ceil((last - first) / 10)):
        x = at(round_, 0)[0]
        bar(canvas, (x, top, x + 1, bottom), _GRID)
        stamp(canvas, text(str(round_), 29, SEPIA), (x, bottom + 26))
    for x in range(left, right - 12, 20):
        round_ = first + ceil((x + 6 - left) * (last - first) / (right - left))
        y = at(first, max(closing, target(round_)))[1]
        bar(canvas, (x, y - 1, x + 12, y + 2), RED)
    label = f"{opening} to win" + (f", falling to {closing}" if closing < opening else "")
    stamp(canvas, text(label, 27, RED, Typeface.ITALIC), (left + 14, at(first, opening)[1] + 22), anchor=0)
    outline(canvas, (left, top, right + 1, bottom + 1), 2)
    lines = {
        faction: [
            shifted(at(round_, points[round_][faction]), 0, (index - 3) * _APART)
            for round_ in sorted(points)
            if faction in points[round_]
        ]
        for index, faction in enumerate(Faction)
    }
    _draw_lines(canvas, box, {faction: line for faction, line in lines.items() if line}, list(points[max(points)]))


def _draw_lines(
    canvas: Image.Image,
    box: tuple[int, int, int, int],
    lines: Mapping[Faction, list[Point]],
    left_in: Sequence[Faction],
) -> None:
    sketch = Sketch((box[2] - box[0], box[3] - box[1]), 3, (-box[0], -box[1]))
    ends = sorted(left_in, key=lambda faction: lines[faction][-1][1])
    heights = _spaced([lines[faction][-1][1] for faction in ends], box[3] - 44)
    badges = {faction: (box[2] - _BADGE / 2, y) for faction, y in zip(ends, heights, strict=True)}
    for faction, line in sorted(lines.items(), key=lambda item: -item[1][-1][1]):
        if faction in badges:
            sketch.line([line[-1], badges[faction]], 1.5, INK)
        for width, colour in ((7.5, INK), (5, COLOURS[faction].fill)):
            sketch.line(line, width, colour)
    drawn = sketch.finish()
    canvas.paste(drawn, box[:2], drawn)
    for faction, line in lines.items():
        stamp(
            canvas,
            badge(faction, _BADGE if faction in badges else 34, COLOURS[faction]),
            badges.get(faction, line[-1]),
        )


def _spaced(heights: list[float], lowest: float) -> list[float]:
    """Move heights, given in order from the top, apart until badges there do not touch."""
    spaced = list(heights)
    for index in range(1, len(spaced)):
        spaced[index] = max(spaced[index], spaced[index - 1] + _BADGE + 2)
    return [min(y, lowest - (len(spaced) - 1 - index) * (_BADGE + 2)) for index, y in enumerate(spaced)]


# Draws the closing picture: who won, the last board, the points by round and the cost of the war.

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
    target = partial(public.house_rules.target, len(public.armies))
    draw_chart(picture, (826, _BOARD_Y + 54, WIDTH - 44, _BOARD_Y + _BOARD), points, target)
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
