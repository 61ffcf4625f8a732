"""The image files, and the text that users choose."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from renderer import FORMATS, Scene, alt_text, draw_map
from renderer.geometry import WIDTH, inset
from renderer.headings import TITLE_BOX
from renderer.ink.lettering import fitted, legible
from renderer.picture import compose
from renderer.standings import NAME_WIDTH, NAME_X
from rules import Faction
from tests.renderer.positions import SKIRMISH, begin, crowded, mobilized

WAR = begin(SKIRMISH).public
ODD = [
    "",
    " ",
    "W" * 5000,
    "many short words " * 20,
    "🎉🎉",
    "田中",
    "a\x00\n\tb\x1b",
    "\u202eabc",
    "\ud800",
    "e" + "\u0301" * 300,
    "محمد",
    "\ufdfa" * 99,
]


@pytest.mark.parametrize("image_format", sorted(set(FORMATS.values())))
def test_each_format_decodes(image_format):
    picture = Image.open(BytesIO(draw_map(Scene(WAR), image_format)))
    picture.load()
    assert picture.format == image_format.upper()
    assert min(picture.size) >= 1400


def test_suffixes():
    assert dict(FORMATS) == {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "webp": "webp", "gif": "gif"}


def test_a_posted_map_of_seven_factions_is_under_600_kb():
    assert len(draw_map(Scene(mobilized(list(Faction)).public))) < 600_000


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match='"bmp"; use png, jpeg, webp or gif'):
        draw_map(Scene(WAR), "bmp")


def test_threads_draw_the_same_maps_as_one_does():
    scenes = [Scene(crowded(place), place, {Faction.NORDIC: place}) for place in ("D7", "C4", "B2", "G4")]
    with ThreadPoolExecutor(len(scenes)) as threads:
        together = list(threads.map(draw_map, scenes))
    assert together == [draw_map(scene) for scene in scenes]


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_odd_text_stays_in_its_place(odd):
    scene = Scene(WAR, odd, dict.fromkeys(Faction, odd))
    pictures = compose(scene), compose(Scene(WAR))
    for picture in pictures:
        picture.paste("black", inset(TITLE_BOX, 9))
        picture.paste("black", (NAME_X, WIDTH, NAME_X + NAME_WIDTH, picture.height))
    assert pictures[0] == pictures[1]
    assert alt_text(scene).isprintable()


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("Élan Север", "Élan Север"),
        ("東 East 🎉", "East"),
        ("two\nlines\x00", "two lines"),
        ("\U0001d4d0nn", "Ann"),
        ("x" + "\u0301" * 50, "x\u0301\u0301"),
    ],
)
def test_only_what_the_font_can_show_is_kept(given, shown):
    assert legible(given) == shown


def test_long_text_is_cut_short():
    assert 240 < fitted("W" * 100, 30, 300).width <= 300
