"""Draws a season's table of standings. It is made to be read at less than half its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image

from renderer.board.alt_text import first_that_fits, one_line
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.lettering import Typeface, fitted, length, printable, text
from renderer.drawing.ornaments import bar, divider, laurel, sheet, tile
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, PAPER, RED, SEPIA, mixed
from renderer.drawing.sprites import Sprite, beside, shrunk, stamp
from renderer.drawing.symbols import Icon, badge, icon
from rules.core.factions import Faction
from rules.core.phrases import count

MOST_LINES = 32
_WIDTH, _SIDE = 900, 34
_LINE, _HEAD, _CROWN, _KEY = 68, 210, 150, 46
_TOTAL, _WINS, _NAME = _WIDTH - _SIDE - 44, _WIDTH - _SIDE - 132, _SIDE + 70
_CELL = 54
_RULE = mixed(PAPER, SEPIA, 0.35)


@dataclass(frozen=True)
class StandingsLine:
    """One player. `games` has their faction in each round, with their points, or None while it has no result."""

    name: str
    points: int
    wins: int = 0
    games: Mapping[int, tuple[Faction, int | None]] = field(default_factory=dict)
    finalist: bool = False
    left: bool = False
    adjusted: bool = False  # a moderator has given or taken points


@dataclass(frozen=True)
class Standings:
    """A season's players, the best first. `marked` says what it means that some are marked as finalists."""

    title: str
    caption: str
    rounds: int
    lines: Sequence[StandingsLine]
    marked: str = ""
    champion: str | None = None


def draw_standings(standings: Standings, image_format: str = POST_FORMAT) -> bytes:
    check_format(image_format)
    return encode(compose_standings(standings), image_format, fine=True)


def compose_standings(standings: Standings) -> Image.Image:
    lines, key = standings.lines[:MOST_LINES], _key(standings)
    top = _HEAD + _CROWN * (standings.champion is not None)
    bottom = top + _LINE * len(lines)
    picture = sheet(_WIDTH, bottom + _KEY * len(key) + 50)
    middle, room = _WIDTH / 2, _WIDTH - 2 * _SIDE
    title = printable(standings.title) or "Season"
    stamp(picture, fitted(title, 58 if length(title, 58) < room - 20 else 42, room), (middle, 72))
    stamp(picture, fitted(standings.caption, 36, room, SEPIA, Typeface.SANS), (middle, 130))
    if standings.champion is not None:
        _draw_champion(picture, standings.champion, top - _CROWN / 2 - 50)
    columns = _columns(standings.rounds)
    for heading, x in (*((f"R{number}", x) for number, x in columns.items()), ("Wins", _WINS), ("Pts", _TOTAL)):
        stamp(picture, text(heading, 30, SEPIA, Typeface.SANS), (x, top - 26))
    for index, line in enumerate(lines):
        _draw_line(picture, index + 1, line, top + _LINE * index, columns)
    for y in (top, bottom):
        bar(picture, (_SIDE, y - 2, _WIDTH - _SIDE, y + 1))
    for index, entry in enumerate(key):
        stamp(picture, shrunk(entry, room - 16), (_SIDE + 8, bottom + 34 + _KEY * index), 0)
    return picture


def _columns(rounds: int) -> dict[int, float]:
    """Find the middle of each round's column. They stand closer when there are many, to leave the names room."""
    step = _CELL + (2 if rounds > 5 else 14)
    return {number: _WINS - 66 - step * (rounds - number) for number in range(1, rounds + 1)}


def _draw_champion(picture: Image.Image, name: str, y: float) -> None:
    wreath = laurel(128).copy()
    wreath.alpha_composite(star := icon(Icon.STAR, 56), ((128 - star.width) // 2, (128 - star.height) // 2))
    words = [text("Champion", 40, RED, Typeface.SANS), fitted(printable(name) or "?", 60, 470)]
    stamp(picture, beside([wreath, *words], 22), (_WIDTH / 2, y - 4))
    stamp(picture, divider(520), (_WIDTH / 2, y + 66))


def _draw_line(picture: Image.Image, place: int, line: StandingsLine, top: int, columns: Mapping[int, float]) -> None:
    y, ink = top + _LINE / 2, SEPIA if line.left else INK
    if line.finalist:
        bar(picture, (_SIDE, top, _WIDTH - _SIDE, top + _LINE), mixed(CREAM, GOLD, 0.5))
    bar(picture, (_SIDE, top + _LINE - 2, _WIDTH - _SIDE, top + _LINE), _RULE)
    stamp(picture, text(str(place), 36, ink, Typeface.SANS), (_NAME - 20, y), 1)
    note = [text("left", 30, RED, Typeface.SANS)] if line.left else []
    room = round(columns[1] - _CELL / 2 - _NAME) - sum(one.width + 14 for one in note)
    stamp(
        picture, beside([fitted(printable(line.name) or "?", 38, room, ink, Typeface.SANS), *note], 14), (_NAME, y), 0
    )
    for number, x in columns.items():
        stamp(picture, _cell(*line.games[number]) if number in line.games else text("·", 36, FADED), (x, y))
    stamp(picture, text(str(line.wins), 36, SEPIA, Typeface.SANS), (_WINS, y))
    total = f"{line.points}{'*' * line.adjusted}".replace("-", "−")
    stamp(picture, shrunk(text(total, 46, ink, Typeface.SANS), 84), (_TOTAL, y))


def _cell(faction: Faction, points: int | None) -> Sprite:
    """Draw a round's points on the faction's colour, or its emblem while the game has no result."""
    colours = COLOURS[faction]
    if points is None:
        return badge(faction, _CELL - 4, colours)
    cell, number = tile((_CELL - 2, _CELL - 2), 9, colours.fill), text(str(points), 36, colours.ink, Typeface.SANS)
    cell.alpha_composite(number, ((cell.width - number.width) // 2, (cell.height - number.height) // 2))
    return cell


def _key(standings: Standings) -> list[Sprite]:
    lines = standings.lines[:MOST_LINES]
    playing = [faction for line in lines for faction, points in line.games.values() if points is None]

    def note(words: str) -> Sprite:
        return text(words, 30, SEPIA, Typeface.SANS)

    marks = []
    if any(line.finalist for line in lines):
        marks.append(beside([tile((44, 32), 4, mixed(CREAM, GOLD, 0.5)), note(standings.marked)], 12))
    if playing:
        marks.append(beside([badge(playing[0], 36, COLOURS[playing[0]]), note("an emblem: no result yet")], 12))
    key = [beside(marks, 40)] if marks else []
    if any(line.adjusted for line in lines):
        key.append(note("* with points that a moderator gave or took"))
    if more := len(standings.lines) - len(lines):
        key.append(note(f"and {more} more, in the text form"))
    return key


def standings_alt_text(standings: Standings) -> str:
    opening = [f"The standings of {one_line(standings.title, 60)}", standings.caption]
    opening += [f"The champion is {one_line(standings.champion, 32)}"] if standings.champion else []
    lines = [
        f"{place}: {one_line(line.name, 24)}, {count(line.points, 'point')}"
        for place, line in enumerate(standings.lines, 1)
    ]
    return first_that_fits([*opening, *lines[:most]] for most in (len(lines), 16))
