"""What is put together from cached parts looks as it would if it were drawn whole."""

from itertools import compress, product

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from renderer.board import borders
from renderer.board.land.hexes import TILE, TILE_CENTRE, around
from renderer.drawing import lettering
from renderer.drawing.lettering import Typeface
from rules import Faction


def test_each_of_the_64_frontiers_is_the_same_from_parts_as_whole(monkeypatch):
    monkeypatch.setattr(borders, "centre", lambda place: TILE_CENTRE if place == "E4" else (-500, -500))
    monkeypatch.setattr(borders, "draw_banks", lambda *_: None)
    for held in product((False, True), repeat=6):
        parts, whole = Image.new("RGB", TILE, "tan"), Image.new("RGB", TILE, "tan")
        borders.draw_borders(parts, dict.fromkeys(["E4", *compress(around("E4"), held)], Faction.ALBION))
        sprite = borders._controlled_hex(Faction.ALBION, tuple(not one for one in held))
        whole.paste(sprite, (0, 0), sprite)
        assert parts == whole, held


@pytest.mark.parametrize("face", [Typeface.SERIF, Typeface.ITALIC, Typeface.SANS])
def test_a_line_set_from_single_letters_looks_as_freetype_sets_it(face):
    words, whole = "Wavy élan, Toffee & jig 1920", Image.new("L", (800, 120))
    ImageDraw.Draw(whole).text(
        (40, 80), words, 255, lettering._font(face, 33), anchor="ls", stroke_width=33 * face.gain
    )
    drawn = lettering.text(words, 33, face=face).getchannel("A")
    one, other = (mask.crop(mask.getbbox()) for mask in (whole, drawn))
    assert one.size == other.size
    assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] < 1
