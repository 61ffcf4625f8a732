"""What an overlay adds to either half's map, and what can be read of a map that is 400 pixels wide."""

import pytest
from PIL import ImageChops, ImageColor, ImageStat

from renderer import HARM, Arrow, ArrowStyle, Highlight, Overlay, Scene, StandardScene, private_alt_text
from renderer.board.key import TEXT_SIZE, columns_of
from renderer.board.land.hexes import WIDTH, centre
from renderer.board.markers import Figure
from renderer.board.packing import ROOM, arrange
from renderer.drawing.geometry import box_around, shifted
from renderer.drawing.lettering import Typeface
from renderer.drawing.palette import GLOW
from renderer.drawing.symbols import Icon
from renderer.private_map import compose
from renderer.standard.key import standard_key
from renderer.war.key import points_seal, war_key
from renderer.war.map import contents_of
from rules import Faction
from rules.core.board import POINTS
from tests.renderer.looking import hex_of
from tests.renderer.standard.positions import MIDGAME
from tests.renderer.war.positions import SKIRMISH, begin, crowded, mobilized

RUSVIET = Faction.RUSVIET
WAR = begin(SKIRMISH).public
PHONE = 400 / WIDTH
either_half = pytest.mark.parametrize("scene", [Scene(WAR), StandardScene(MIDGAME)], ids=["war", "first half"])


def middle(picture, place):
    return picture.crop(box_around(centre(place), 150, 110))


def has(picture, colour):
    return ImageColor.getrgb(colour) in {found for _, found in picture.getcolors(1_000_000)}


@either_half
def test_only_the_viewers_pieces_glow_and_the_standings_stay(scene):
    picture = compose(scene, Overlay(own=RUSVIET))
    assert [has(middle(picture, place), GLOW) for place in ("E4", "E7", "G6", "H4")] == [True, True, False, False]
    assert picture.height > WIDTH


@either_half
def test_lit_and_bright_hexes_and_a_routes_ends_are_not_dimmed(scene):
    route = Arrow(RUSVIET, "G6", "G5", ArrowStyle.MARCH)
    marked = compose(scene, Overlay("Threats", lit={"D4": Highlight("lost", HARM)}, bright=["B5"], routes=[route]))
    plain = compose(scene, Overlay("Threats"))
    dimmed = {
        place: ImageStat.Stat(middle(marked, place)).mean[1] < 0.8 * ImageStat.Stat(middle(plain, place)).mean[1]
        for place in ("D4", "B5", "G6", "F1")
    }
    assert dimmed == {"D4": False, "B5": False, "G6": False, "F1": True}
    assert has(marked.crop(box_around(shifted(centre("D4"), 0, 79), 100, 30)), HARM)
    assert marked.size == (WIDTH, WIDTH)


@pytest.mark.parametrize("place", ["D7", "A2", "F1", "I4"])
def test_a_zoom_is_square_and_filled_at_every_edge_of_the_board(place):
    picture = compose(Scene(WAR), Overlay(zoom=place))
    assert picture.size == (1200, 1200)
    assert all(picture.getpixel((x, y)) != (0, 0, 0) for x in (0, 1199) for y in (0, 1199))


def test_a_zoom_shows_the_least_piece_of_a_crowded_neighbour():
    public = crowded("D7")
    one, other = (compose(Scene(each), Overlay(zoom="E6")) for each in (public, public.with_army(RUSVIET, aboard=9)))
    assert ImageChops.difference(one, other).getbbox()


@either_half
def test_alt_text_begins_with_the_overlay_and_fits(scene):
    assert private_alt_text(scene, Overlay(description="Threats to you.")).startswith("Threats to you. Map of")
    assert private_alt_text(scene, Overlay()).startswith("Map of")
    assert private_alt_text(scene, Overlay(description="E4.", zoom="E4")) == "E4."
    assert len(private_alt_text(scene, Overlay(description="Far too long. " * 200))) == 1024


@pytest.mark.parametrize("key", [war_key, standard_key])
def test_the_key_fits_its_panels_in_capitals_six_pixels_high_on_a_phone(key):
    assert TEXT_SIZE * Typeface.SANS.capitals * PHONE >= 6
    for (left, _, right, _), entries in key():
        assert sum(column.width for column in columns_of(entries)) <= right - left - 26


def test_only_more_than_one_point_has_a_seal_and_it_is_nine_pixels_wide_on_a_phone():
    seals = {place: seal for place in POINTS if (seal := points_seal(place))}
    assert set(seals) == {place for place, points in POINTS.items() if points > 1}
    assert all(seal.width * PHONE >= 9 for seal in seals.values())


def test_a_count_of_mechs_stays_large_on_a_full_hex():
    public = WAR.with_army(RUSVIET, divisions={"D7": 12}, mechs=("D7",) * 3, character="D7", airship="D7")
    packed = arrange(contents_of(public, "D7"), *ROOM)
    (mechs,) = (one for one, _, _ in packed.placed if one.marker == Figure(RUSVIET, Icon.MECH, 3))
    assert (packed.size, mechs.asked * PHONE >= 7) == (packed.natural, True)


def test_polanias_tundra_has_a_dark_frontier_on_a_phone_and_empty_tundra_has_none():
    public = mobilized([Faction.POLANIA, RUSVIET]).public
    held = public.with_army(Faction.POLANIA, divisions={"F4": 1})
    sides = [hex_of(Scene(one), "F4").convert("L").reduce(4).crop((1, 24, 8, 32)) for one in (held, public)]
    assert sides[0].getextrema()[0] < 100
    assert sides[1].getextrema()[0] > 150
