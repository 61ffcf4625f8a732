"""Draws the two plaques at the top of the board: the title, and the round with whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from renderer.drawing.geometry import inset
from renderer.drawing.lettering import Typeface, capitals, fitted, length, printable, text
from renderer.drawing.ornaments import divider, plaque
from renderer.drawing.palette import COLOURS, INK, RED, SEPIA, Colour
from renderer.drawing.sprites import Sprite, cached, cached_line, lay, premultiplied, shrunk, stacked, stamp
from renderer.drawing.symbols import badge
from rules.core.factions import Faction

TITLE_BOX = (544, 40, 882, 164)
HEADLINE_BOX = (1114, 40, 1574, 164)


class Heading(NamedTuple):
    """The game's title, the round, the headline, and the faction whose emblem goes with the headline."""

    title: str
    caption: str
    headline: str
    faction: Faction | None = None


def draw_heading(board: Image.Image, heading: Heading) -> None:
    title, caption, headline, faction = heading
    for box, panel in (
        (TITLE_BOX, _title_panel(board, printable(title))),
        (HEADLINE_BOX, _headline_panel(board, caption, headline, faction)),
    ):
        board.paste(panel, (box[0] - 4, box[1] - 4))


def _title_panel(board: Image.Image, title: str) -> Image.Image:
    panel = _blank_panel(board, TITLE_BOX)
    x = panel.width / 2
    if title and title.casefold() != DEFAULT_TITLE.casefold():
        stamp(panel, capitals(DEFAULT_TITLE, 20, RED), (x, 31))
        stamp(panel, paragraph(title, (44, 38, 32), (30, 26), 300), (x, 81))
    else:
        stamp(panel, text("The theatre of", 24, SEPIA, Typeface.ITALIC), (x, 34))
        stamp(panel, _caption(DEFAULT_TITLE, 38, INK, 296), (x, 71))
        stamp(panel, divider(220, RED), (x, 104))
    return panel


def _headline_panel(board: Image.Image, caption: str, headline: str, faction: Faction | None) -> Image.Image:
    panel, left = _blank_panel(board, HEADLINE_BOX), 116 if faction else 22
    width = panel.width - 22 - left
    if faction:
        stamp(panel, badge(faction, 84, COLOURS[faction]), (66, panel.height / 2))
    stamp(panel, _caption(caption, 29, RED, width), (left + width / 2, 36))
    stamp(panel, paragraph(headline, (48, 44, 38), (30, 26, 22), width), (left + width / 2, 85))
    return panel


def _blank_panel(board: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """Copy that part of the board, with an empty plaque on it."""
    panel = board.crop(inset(box, -4))
    lay(panel, _plaque(box), 0, 0)
    return panel


@cached
def _plaque(box: tuple[int, int, int, int]) -> Sprite:
    return premultiplied(plaque(box[2] - box[0], box[3] - box[1]))


@cached_line
def _caption(words: str, size: int, colour: Colour, width: int) -> Sprite:
    return shrunk(capitals(words, size, colour), width)


def paragraph(words: str, one_line: Sequence[int], two_lines: Sequence[int], width: int) -> Sprite:
    """Draw text on one line at the first size that fits, or else on two, which are cut short if they must be."""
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
