"""Pieces stay inside the room that their hex has for them."""

from dataclasses import replace
from itertools import combinations, islice

import pytest

from renderer import Scene
from renderer.board import bases
from renderer.board.enlargements import STRIP_HEIGHT, crowded_hexes
from renderer.board.land.hexes import WIDTH
from renderer.board.markers import Blast, Block, draw_marker
from renderer.board.packing import ROOM, arrange
from renderer.drawing.lettering import Typeface, length
from renderer.drawing.symbols import Icon
from renderer.war.map import compose, contents_of, layout_of
from renderer.war.scene import notes
from rules import Faction
from rules.core import board
from rules.core.factions import Structure
from rules.war.state import Truce
from tests.renderer.looking import assert_all_differ
from tests.renderer.war.positions import SKIRMISH, begin, crowded, mobilized, random_war


def assert_fits(public, place, marks=()):
    width, height = ROOM if place in board.TERRAIN else bases.ROOM
    if pieces := contents_of(public, place, marks):
        sprite = arrange(pieces, width, height).sprite()
        assert sprite.width <= width, place
        assert sprite.height <= height, place


@pytest.mark.parametrize("attacker", [faction for faction in Faction if faction is not Faction.SAXONY])
def test_the_fullest_territory_fits(attacker):
    public = crowded("D7", Faction.SAXONY, attacker)
    pieces = contents_of(public, "D7")
    assert (len(pieces.forces), len(pieces.others)) == (2, 10)
    assert_fits(public, "D7", (Blast(Icon.BOMB, "−3"), Blast(Icon.ARMED_TRAP)))


def test_divisions_keep_a_readable_size_beside_four_mechs_a_character_a_structure_and_an_airship():
    public = begin(SKIRMISH).public.with_army(
        Faction.RUSVIET, divisions={"D7": 100}, mechs=("D7",) * 4, character="D7", airship="D7", aboard=10
    )
    packed = arrange(contents_of(public, "D7"), *ROOM).sprite().tobytes()
    rows = (draw_marker(Block(Faction.RUSVIET, 100), height) for height in range(50, 67))
    assert any(block.crop((8, 24, block.width - 8, 25)).tobytes() in packed for block in rows)


@pytest.mark.parametrize("held", [{"mechs": ("F4",)}, {"character": "F4"}, {"structures": {Structure.MINE: "F4"}}])
def test_a_territory_held_without_divisions_has_its_factions_block(held):
    public = begin(SKIRMISH).public.with_army(Faction.CRIMEA, **held)
    assert contents_of(public, "F4").forces == ((Block(Faction.CRIMEA, 0),),)


def test_only_a_territory_too_full_to_read_is_enlarged_below_the_board():
    assert not crowded_hexes(layout_of(Scene(mobilized(list(Faction)).public)).pieces)
    public = crowded("D7")
    assert list(crowded_hexes(layout_of(Scene(public)).pieces)) == ["D7"]
    variants = public, public.with_army(Faction.NORDIC, aboard=9)
    assert_all_differ([compose(Scene(one)).crop((0, WIDTH, WIDTH, WIDTH + STRIP_HEIGHT)) for one in variants])


def test_the_fullest_base_fits():
    public = begin(SKIRMISH).public.with_army(Faction.CRIMEA, character="I3", mechs=("I3",) * 4, airship="I3")
    assert_fits(public, "I3")


def test_every_hex_of_a_random_war_fits():
    for public in islice(random_war(mobilized(list(Faction), surrender="off")), 0, 400, 10):
        for place in board.COORDINATES:
            assert_fits(public, place)


def test_no_territory_needs_its_foot_twice():
    feet = [*board.TUNNELS, *(gate for faction in Faction for gate in board.gates(faction, river_gate=True))]
    assert len(feet) == len(set(feet))


def test_the_notes_of_many_truces_are_counted_and_not_cut_off():
    truces = tuple(Truce(pair, {"E4": 100, "E5": 110}) for pair in combinations(Faction, 2))
    lines = notes(replace(crowded("D7"), truces=truces))
    assert lines[-1].endswith("; and 16 more")
    assert all(length(line, 26, Typeface.ITALIC) < WIDTH - 90 for line in lines)
