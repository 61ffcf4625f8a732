"""The two cartouches at the head of the board: the title, and the round with whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from renderer.drawing.lettering import Face, capitals, fitted, legible, length, text
from renderer.drawing.ornaments import cartouche, swelled_rule
from renderer.drawing.palette import INK, LIVERY, RUBRIC, SEPIA
from renderer.drawing.sprites import Sprite, shrunk, stacked, stamp
from renderer.drawing.symbols import roundel
from rules.core.factions import Faction

TITLE_BOX = (544, 40, 882, 164)
NEWS_BOX = (1114, 40, 1574, 164)


class Heading(NamedTuple):
    """The game's title, the round, the headline, and the faction whose emblem goes with the headline."""

    title: str
    stage: str
    news: str
    subject: Faction | None = None


def draw_headings(board: Image.Image, heading: Heading) -> None:
    title, stage, news, subject = heading
    for box, sprite in ((TITLE_BOX, _title(legible(title))), (NEWS_BOX, _news(stage, news, subject))):
        board.paste(sprite, (box[0] - 4, box[1] - 4), sprite)


def _title(title: str) -> Sprite:
    panel = _panel(TITLE_BOX)
    x = panel.width / 2
    if title and title.casefold() != DEFAULT_TITLE.casefold():
        stamp(panel, capitals(DEFAULT_TITLE, 20, RUBRIC), (x, 31))
        stamp(panel, paragraph(title, (44, 38, 32), (30, 26), 300), (x, 81))
    else:
        stamp(panel, text("The theatre of", 24, SEPIA, Face.ITALIC), (x, 34))
        stamp(panel, shrunk(capitals(DEFAULT_TITLE, 38), 296), (x, 71))
        stamp(panel, swelled_rule(220, RUBRIC), (x, 104))
    return panel


def _news(stage: str, news: str, subject: Faction | None) -> Sprite:
    panel, left = _panel(NEWS_BOX), 116 if subject else 22
    width = panel.width - 22 - left
    if subject:
        stamp(panel, roundel(subject, 84, LIVERY[subject]), (66, panel.height / 2))
    stamp(panel, shrunk(capitals(stage, 29, RUBRIC), width), (left + width / 2, 36))
    stamp(panel, paragraph(news, (48, 44, 38), (30, 26, 22), width), (left + width / 2, 85))
    return panel


def _panel(box: tuple[int, int, int, int]) -> Sprite:
    return cartouche(box[2] - box[0], box[3] - box[1]).copy()


def paragraph(words: str, one_line: Sequence[int], two_lines: Sequence[int], width: int) -> Sprite:
    """On one line at the first of those sizes that fits, or else on two, which are cut short if they must be."""
    for size in one_line:
        if length(words, size) <= width:
            return text(words, size)
    spaces = [index for index, letter in enumerate(words) if letter == " "]
    middle = min(spaces, key=lambda index: abs(index - len(words) / 2), default=len(words))
    for size in two_lines:
        if max(length(words[:middle], size), length(words[middle:], size)) <= width - size / 4:
            break
    else:
        middle = max((index for index in spaces if length(words[:index], size) <= width - size / 4), default=middle)
    lines = [fitted(line, size, width, INK) for line in (words[:middle], words[middle + 1 :]) if line]
    return stacked(lines, -(size // 4))


DEFAULT_TITLE = "All Out War"
