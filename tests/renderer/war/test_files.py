"""The image files, and the text that users choose."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from renderer import FORMATS, Scene, alt_text, draw_map
from renderer.board.heading import TITLE_BOX
from renderer.board.land.hexes import WIDTH
from renderer.drawing import encoding
from renderer.drawing.geometry import inset
from renderer.drawing.lettering import fitted, printable
from renderer.war.map import NAME_WIDTH, NAME_X, compose
from rules import Faction
from rules.war.state import Offer, Truce
from tests.renderer.looking import hex_of
from tests.renderer.war.positions import SKIRMISH, begin, crowded, mobilized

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
def test_each_format_decodes(image_format, monkeypatch):
    monkeypatch.setattr("renderer.war.map.compose", lambda scene: hex_of(scene, "E4"))
    picture = Image.open(BytesIO(draw_map(Scene(WAR), image_format)))
    assert picture.format == image_format.upper()
    assert max(ImageStat.Stat(ImageChops.difference(picture.convert("RGB"), hex_of(Scene(WAR), "E4"))).mean) < 8


def test_suffixes():
    assert dict(FORMATS) == {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "webp": "webp", "gif": "gif"}


def test_a_posted_map_of_seven_factions_is_under_600_kb_however_full():
    public = mobilized(list(Faction)).public
    pairs, places = list(combinations(Faction, 2)), sorted(public.control)
    truces = tuple(Truce(pair, dict.fromkeys(places[index::21], 9)) for index, pair in enumerate(pairs))
    offers = tuple(Offer(*pair, ("E4",), 2, 2) for pair in pairs)
    public = replace(public, truces=truces, offers=offers, votes=tuple(Faction))
    file = draw_map(Scene(public, names=dict.fromkeys(Faction, "A rather long name"), before=WAR))
    assert len(file) < 600_000
    assert min(Image.open(BytesIO(file)).size) >= 1400


def test_a_file_that_is_a_little_too_large_keeps_its_pixels(monkeypatch):
    picture = compose(Scene(WAR)).crop((0, 0, 800, 800))
    usual = encoding.encode(picture, "jpeg")
    monkeypatch.setattr(encoding, "MOST_BYTES", len(usual))
    tighter = encoding.encode(picture, "jpeg")
    assert len(tighter) < len(usual)
    assert Image.open(BytesIO(tighter)).tobytes() == Image.open(BytesIO(usual)).tobytes()


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match='"bmp"; use png, jpeg, webp or gif'):
        draw_map(Scene(WAR), "bmp")


def test_threads_draw_the_same_maps_as_one_does():
    scenes = [Scene(crowded(place), place, {Faction.NORDIC: place}) for place in ("D7", "C4", "B2")]
    with ThreadPoolExecutor(len(scenes)) as threads:
        together = list(threads.map(compose, scenes))
    assert together == [compose(scene) for scene in scenes]


@pytest.fixture(scope="module")
def plain_map():
    return compose(Scene(WAR))


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_odd_text_stays_in_its_place(odd, plain_map):
    scene = Scene(WAR, odd, dict.fromkeys(Faction, odd))
    pictures = compose(scene), plain_map.copy()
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
    assert printable(given) == shown


def test_long_text_is_cut_short():
    assert 240 < fitted("W" * 100, 30, 300).width <= 300
