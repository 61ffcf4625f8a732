"""Draws the parts that the tables below the board share."""

from PIL import Image

from renderer.board.hexes import WIDTH
from renderer.drawing.cache import cached
from renderer.drawing.ornaments import MARGIN, aged, outline
from renderer.drawing.palette import PAPER

_USUAL_HEIGHT = 448
"""All shorter sheets are cut from one of this height."""


def table_paper(height: int) -> Image.Image:
    """Draw empty, framed paper to go below the board."""
    paper = _paper(max(height, _USUAL_HEIGHT)).crop((0, 0, WIDTH, height))
    outline(paper, (MARGIN, 0, WIDTH - MARGIN, height - MARGIN), 4)
    return paper


@cached
def _paper(height: int) -> Image.Image:
    return aged(Image.new("RGB", (WIDTH, height), PAPER))
