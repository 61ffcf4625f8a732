"""The rivers. They bar movement, so they are laid over the borders, where nothing hides them."""

from functools import lru_cache

from PIL import Image, ImageChops

from renderer.geometry import WIDTH
from renderer.ink.curves import ribbon
from renderer.ink.palette import BANK, RIVER
from renderer.ink.sprites import Sketch, Sprite, tinted
from renderer.land import waters
from rules.core.board import LAKES

_PATCH = 101


def draw_rivers(board: Image.Image) -> None:
    for corner, patch in _patches():
        board.paste(patch, corner, patch)


@lru_cache(maxsize=1)
def _patches() -> list[tuple[tuple[int, int], Sprite]]:
    """Most of the layer is clear, so only the small squares that have water in them are kept."""
    layer, patches = _layer(), []
    for top in range(0, WIDTH, _PATCH):
        for left in range(0, WIDTH, _PATCH):
            patch = layer.crop((left, top, left + _PATCH, top + _PATCH))
            if box := patch.getbbox():
                patches.append(((left + box[0], top + box[1]), patch.crop(box)))
    return patches


def _layer() -> Sprite:
    banks, water, dry = (Sketch((WIDTH, WIDTH), zoom, mode="L") for zoom in (3, 3, 1))
    for line, widths in waters.rivers():
        for sketch, grown in ((banks, 4.4), (water, 0)):
            sketch.polygon(ribbon(line, [width + grown for width in widths]), "white")
            for end in (0, -1):
                sketch.disc(line[end], (widths[end] + grown) / 2, "white")
    dry.polygon(waters.coast(), "white", "white", 2)
    for lake in LAKES:
        dry.polygon(waters.shore(lake), "black")
    layer = tinted(banks.finish(), BANK)
    alpha = ImageChops.multiply(layer.getchannel("A"), dry.finish())
    layer.paste(RIVER, mask=water.finish())
    layer.putalpha(alpha)
    return layer
