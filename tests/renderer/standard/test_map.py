"""Every public fact of the first half changes its map, in the place where a player would look for it."""

from dataclasses import replace
from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageChops

from renderer import StandardScene, draw_standard_map
from renderer.board.arrows import Arrow, ArrowStyle
from renderer.board.enlargements import crowded_hexes, enlargements
from renderer.board.heading import HEADLINE_BOX, draw_heading
from renderer.board.land.hexes import WIDTH
from renderer.board.layers import packed_on
from renderer.board.markers import Block, Pile, draw_marker
from renderer.board.packing import ROOM
from renderer.drawing.symbols import Icon
from renderer.standard.key import product_seal
from renderer.standard.map import NAME_WIDTH, NAME_X, arrows_of, compose, contents_of, layout_of, standings
from rules.core import board
from rules.core.factions import Faction, Penalty, Structure
from rules.core.scoring import Standing
from rules.standard import events
from rules.standard.orders import Load
from rules.standard.state import Combat, CombatStage, Encounter, Ending, Force, Result
from rules.standard.terms import BonusTile, Column, Resource, Star, Unit
from tests.renderer.looking import assert_all_differ, hex_in
from tests.renderer.standard.positions import (
    ALBION,
    CRIMEA,
    FOOD,
    MIDGAME,
    OIL,
    RUSVIET,
    TOGAWA,
    changed,
    full_board,
    worst_hex,
)


def each(faction, key, *values, start=MIDGAME):
    return [changed(faction, start, **{key: value}) for value in values]


def lying(place, *piles):
    return [replace(MIDGAME, resources={place: pile}) for pile in piles]


def won_by(faction):
    return replace(MIDGAME, result=Result(Ending.SIXTH_STAR, (Standing(faction, 1, 70, (), ()),)))


ATTACK = changed(TOGAWA, character="E6")
ON_THE_BOARD = {
    "workers": ("F4", each(RUSVIET, "workers", *(("F4",) * number for number in (1, 2, 8)))),
    "mechs": ("F4", each(RUSVIET, "mechs", *(("F4",) * number for number in (1, 2, 4)))),
    "kind of unit": (
        "F4",
        [changed(CRIMEA, **{key: ("F4",)}) for key in ("workers", "mechs")] + each(CRIMEA, "character", "F4"),
    ),
    "owner": ("F4", [changed(faction, workers=("F4",)) for faction in MIDGAME.factions]),
    "at home": ("D8", each(RUSVIET, "workers", ("D8",), ("D8",) * 8) + each(RUSVIET, "character", "D8")),
    "wayfare": ("A5", each(CRIMEA, "character", "A5")),
    "kind of resource": ("F4", lying("F4", *({resource: 1} for resource in Resource))),
    "resources": ("F4", lying("F4", {OIL: 1}, {OIL: 2}, {OIL: 20}, {OIL: 1, FOOD: 2}, {OIL: 2, FOOD: 1})),
    "encounter token": ("C2", [replace(MIDGAME, encounters=())]),
    "structure": ("D7", each(RUSVIET, "structures", *({kind: "D7"} for kind in Structure))),
    "structure's owner": ("D7", [changed(one, structures={Structure.MINE: "D7"}) for one in MIDGAME.factions]),
    "tokens": (
        "F4",
        each(ALBION, "flags", ("F4",)) + each(TOGAWA, "traps", ("F4",)) + each(TOGAWA, "sprung", {"F4": Penalty.COINS}),
    ),
    "attacker": ("E6", [ATTACK, changed(TOGAWA, ATTACK, mechs=("E6",)), replace(ATTACK, turn=RUSVIET)]),
}
IN_THE_STANDINGS = {
    **{key: each(ALBION, key, 1, 2) for key in ("coins", "power", "popularity", "hand_size")},
    "stars": each(RUSVIET, "stars", *(tuple(Star)[:number] for number in (0, 2, 5, 6))),
    "last column": each(TOGAWA, "last_column", *Column),
    "score alone": each(ALBION, "mechs", ("E5",)),
    "turn": [replace(MIDGAME, turn=CRIMEA)],
    "winner": [won_by(RUSVIET), won_by(TOGAWA)],
    "structure bonus": [
        replace(MIDGAME, structure_bonus=one) for one in BonusTile if one is not MIDGAME.structure_bonus
    ],
    "encounter": [replace(MIDGAME, encounter=Encounter(*one)) for one in ((3, "G6"), (4, "G6"), (4, "G6", (2,)))],
}


@pytest.mark.parametrize("fact", ON_THE_BOARD)
def test_the_hex_shows(fact):
    place, variants = ON_THE_BOARD[fact]
    assert_all_differ([hex_in(layout_of(StandardScene(public)), place) for public in (MIDGAME, *variants)])


@pytest.mark.parametrize("fact", IN_THE_STANDINGS)
def test_the_standings_show(fact):
    assert_all_differ([standings(StandardScene(public)) for public in (MIDGAME, *IN_THE_STANDINGS[fact])])


def test_the_heading_shows_the_round_the_turn_what_it_waits_on_and_the_result():
    variants = [
        *(replace(MIDGAME, **change) for change in ({}, {"round": 2}, {"turn": CRIMEA})),
        replace(ATTACK, combat=Combat("E6", TOGAWA, RUSVIET, CombatStage.BIDS)),
        replace(MIDGAME, encounter=Encounter(3, "G6")),
        *(won_by(RUSVIET), won_by(TOGAWA), replace(MIDGAME, result=Result(Ending.ABORTED))),
    ]
    pictures = [Image.new("RGB", HEADLINE_BOX[2:]) for _ in variants]
    for picture, public in zip(pictures, variants, strict=True):
        draw_heading(picture, layout_of(StandardScene(public)).heading)
    assert_all_differ(pictures)


def test_each_terrain_that_produces_has_its_own_mark():
    seals = {terrain: product_seal(place) for place, terrain in board.TERRAIN.items()}
    assert {terrain for terrain, seal in seals.items() if not seal} == {board.Terrain.LAKE, board.Terrain.FACTORY}
    assert_all_differ(list(filter(None, seals.values())))


def test_each_event_leaves_its_own_mark_on_its_hex():
    happened = [
        events.CombatOpened("E6", TOGAWA, RUSVIET, Force(mechs=1), Force(mechs=1)),
        events.TrapSprung(RUSVIET, "E6", Penalty.COINS, 4),
        events.ResourcesGained(RUSVIET, "E6", OIL, 1, events.Cause.PRODUCE),
        events.Stepped(RUSVIET, Unit.MECH, "E7", "E6", Load(), False),
    ]
    scenes = [StandardScene(MIDGAME, events=[event]) for event in happened]
    scenes += [StandardScene(MIDGAME), StandardScene(MIDGAME, before=changed(RUSVIET, workers=(), mechs=()))]
    scenes += [StandardScene(MIDGAME, highlights={"E6": "attack"})]
    assert_all_differ([hex_in(layout_of(scene), "E6") for scene in scenes])


def test_steps_and_retreats_have_arrows_and_units_that_went_together_share_one():
    happened = [
        *[events.Stepped(TOGAWA, Unit.MECH, "G6", "F6", Load(), False)] * 2,
        events.WorkersSentHome(RUSVIET, "F6", 2, TOGAWA, 2),
        events.FightersWithdrew(RUSVIET, "F6", "D8", Force(mechs=1)),
        events.FightersWithdrew(Faction.NORDIC, "C4", "C3", Force(mechs=1)),
        events.AttackerReturned(TOGAWA, Unit.MECH, "E6", "F6", Load()),
    ]
    assert arrows_of(happened) == [
        Arrow(TOGAWA, "G6", "F6", ArrowStyle.MARCH),
        Arrow(RUSVIET, "F6", "D8", ArrowStyle.RETREAT),
        Arrow(Faction.NORDIC, "C4", "C3", ArrowStyle.RETREAT),
        Arrow(TOGAWA, "E6", "F6", ArrowStyle.RETREAT),
    ]


def holds(picture, marker, heights):
    """Whether the picture has the marker's middle row of pixels, at one of these heights."""
    sprites = (draw_marker(marker, height).convert("RGB") for height in heights)
    rows = (sprite.crop((8, sprite.height // 2, sprite.width - 8, sprite.height // 2 + 1)) for sprite in sprites)
    return any(row.tobytes() in picture.convert("RGB").tobytes() for row in rows)


def test_the_worst_hex_fits_and_is_repeated_with_numerals_of_11_pixels_on_a_phone():
    pieces = layout_of(StandardScene(worst_hex())).pieces
    packed, (strip,) = packed_on("F6", pieces["F6"]).sprite(), enlargements(pieces, 6)
    assert packed.width <= ROOM[0]
    assert packed.height <= ROOM[1]
    army = (Icon.WORKER, 8), (Icon.MECH, 4), (Icon.CHARACTER, 1)
    piles = map(Pile, (Icon.FOOD, Icon.WOOD, Icon.METAL, Icon.OIL), (12, 3, 10, 8))
    for marker in (Block(RUSVIET, units=army), Block(TOGAWA, units=army), *piles):
        assert holds(strip, marker, range(78, 90)), marker  # a numeral then has 45 pixels of 1616, or more


def test_a_hex_is_either_readable_as_it_is_or_enlarged():
    enlarged = set()
    for workers, mechs, kinds, built in product((1, 8), (0, 4), range(5), (False, True)):
        units = {"workers": ("F4",) * workers, "mechs": ("F4",) * mechs, "character": "F4" if mechs else "E4"}
        public = changed(RUSVIET, structures={Structure.MILL: "F4"} if built else {}, **units)
        public = replace(public, resources={"F4": dict.fromkeys(tuple(Resource)[:kinds], 4)})
        pieces = layout_of(StandardScene(public)).pieces
        if "F4" in crowded_hexes(pieces):
            enlarged.add(kinds)
        else:
            markers = (*pieces["F4"].forces[0], *pieces["F4"].piles)
            assert all(holds(packed_on("F4", pieces["F4"]).sprite(), marker, range(36, 63)) for marker in markers)
    assert enlarged == {3, 4}


def test_the_fullest_base_keeps_its_block_readable():
    public = changed(RUSVIET, workers=("D8",) * 8, mechs=("D8",) * 4, character="D8")
    contents = contents_of(StandardScene(public), "D8")
    assert holds(packed_on("D8", contents).sprite(), contents.forces[0][0], range(33, 63))


def test_a_posted_map_of_seven_factions_is_under_600_kb_however_full():
    public = full_board()
    steps = [events.Stepped(one, Unit.MECH, "C4", to, Load(), False) for one in Faction for to in ("F3", "F6", "G4")]
    scene = StandardScene(public, "A title", dict.fromkeys(Faction, "A rather long name"), steps, MIDGAME)
    file = draw_standard_map(scene)
    assert len(file) < 600_000
    assert Image.open(BytesIO(file)).width == WIDTH


def test_a_long_name_stays_in_its_place():
    plain, named = (standings(StandardScene(MIDGAME, names=names)) for names in ({}, {RUSVIET: "W\n" * 500}))
    left, _, right, _ = ImageChops.difference(plain, named).getbbox()
    assert NAME_X <= left < right <= NAME_X + NAME_WIDTH


def test_a_map_of_where_a_unit_can_go_has_no_standings():
    assert compose(StandardScene(MIDGAME, highlights={"E5": ""}, origin="E4")).size == (WIDTH, WIDTH)


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match='"bmp"; use png'):
        draw_standard_map(StandardScene(MIDGAME), "bmp")
