"""Draws the paper below the board: the frame of the standings, and a time-lapse's strip of scores."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from renderer.board.land.hexes import WIDTH
from renderer.drawing.lettering import Typeface, fitted, text
from renderer.drawing.ornaments import MARGIN, bar, laurel, old_paper, outline
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, MUTED, RED, mixed
from renderer.drawing.sprites import beside, stamp
from renderer.drawing.symbols import Icon, badge, flat_symbol, icon
from rules.core.factions import Faction

_FOOT = 22
_LEFT, _RIGHT = MARGIN + 4, WIDTH - MARGIN - 4
_SCORES_HEIGHT = 128


class Table(NamedTuple):
    """The heights of a table's headings, rows and notes, and the size of the notes' text."""

    head: int
    row: int
    note: int
    note_size: int

    def draw(
        self,
        factions: Sequence[Faction],
        acting: Collection[Faction],
        winners: Collection[Faction | None],
        notes: Sequence[str],
    ) -> tuple[Image.Image, dict[Faction, float]]:
        """Draw an empty row for each faction, and the notes. Return the table, and the middle of each row."""
        foot = self.head + self.row * len(factions)
        table, tops = (
            table_paper(foot + self.note * len(notes) + _FOOT),
            dict(zip(factions, range(self.head, foot, self.row), strict=True)),
        )
        for faction, top in tops.items():
            if faction in acting or faction in winners:
                bar(table, (_LEFT, top, _RIGHT, top + self.row), mixed(CREAM, GOLD, 0.3))
                stamp(table, laurel(46) if winners else flat_symbol(Icon.HAND, 44, RED), (46, top + self.row / 2))
            bar(table, (_LEFT, top, _RIGHT, top + 1), FADED)
        bar(table, (_LEFT, self.head - 1, _RIGHT, self.head + 1))
        if notes:
            bar(table, (_LEFT, foot, _RIGHT, foot + 1))
        for index, note in enumerate(notes):
            line = fitted(note, self.note_size, WIDTH - 80, INK, Typeface.ITALIC)
            stamp(table, line, (WIDTH / 2, foot + 3 + self.note * (index + 0.5)))
        return table, {faction: top + self.row / 2 for faction, top in tops.items()}


def score_strip(scores: Mapping[Faction, int | None], stars: Mapping[Faction, int] | None = None) -> Image.Image:
    """Draw each faction's emblem and score, with its stars below. One with no score is out of the game."""
    strip, y = table_paper(_SCORES_HEIGHT), _SCORES_HEIGHT / 2 - 6
    for index, (faction, score) in enumerate(scores.items()):
        x = 20 + (WIDTH - 40) * (index + 0.5) / len(scores)
        stamp(strip, badge(faction, 80, MUTED if score is None else COLOURS[faction]), (x - 46, y))
        figure = text("out", 48, FADED) if score is None else text(str(score), 76, INK)
        if stars and stars[faction]:
            stamp(strip, beside([icon(Icon.STAR, 34)] * stars[faction], -13), (x, y + 35), anchor=0)
        stamp(strip, figure, (x + 6, y - 14 if stars else y), anchor=0)
    return strip


def table_paper(height: int) -> Image.Image:
    """Draw empty, framed paper to go below the board."""
    paper = old_paper(WIDTH, height)
    outline(paper, (MARGIN, 0, WIDTH - MARGIN, height - MARGIN), 4)
    return paper
