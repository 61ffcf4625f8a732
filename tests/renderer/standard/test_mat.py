"""A mat's picture and its text show the present costs and gains."""

import pickle
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from renderer import StandardScene, draw_mat, mat_alt_text, mat_text
from renderer.standard.mat.contents import Use, use_of
from renderer.standard.mat.picture import compose_mat
from rules.core.factions import ABILITIES, Faction, Structure
from rules.standard.components import FACTORY_CARDS
from rules.standard.terms import BottomAction, Column, Currency, MatName, Resource, Slot, Star
from tests.renderer.looking import assert_all_differ
from tests.renderer.standard.positions import CRIMEA, MIDGAME, RUSVIET, TOGAWA, changed, full_board


def each(key, *values):
    return [changed(CRIMEA, **{key: value}) for value in values]


def singly(key, values):
    return each(key, *((value,) for value in values))


SUPPLIES, COLUMNS, FACTORY, FOOT, SCORE = (250, 356), (356, 1080), (1080, 1240), (1240, 1766), (1766, 1850)
FACTS = {
    **{key: (SUPPLIES, each(key, 1, 2)) for key in ("coins", "power", "popularity", "hand_size")},
    "resources": (SUPPLIES, [replace(MIDGAME, resources={"H4": {kind: 5}}) for kind in Resource]),
    "mat": (COLUMNS, each("mat", *(mat for mat in MatName if mat is not MatName.INNOVATIVE))),
    "upgrades": (COLUMNS, singly("upgrades", Slot)),
    "discounts": (COLUMNS, each("discounts", *({action: 1} for action in BottomAction))),
    "cost of producing": (COLUMNS, each("workers", *(("H4",) * number for number in (4, 6, 8)))),
    "no mech left": (COLUMNS, each("mechs", ("H4",) * 4)),
    "score": (SCORE, each("character", "E4", "E5")),
    "recruits": (COLUMNS, singly("recruits", BottomAction)),
    "structures": (COLUMNS, each("structures", *({kind: "H4"} for kind in Structure))),
    "closed column": (COLUMNS, each("last_column", None, Column.TRADE, Column.BOLSTER, Column.PRODUCE)),
    "chosen column": (COLUMNS, [replace(MIDGAME, turn=CRIMEA, column=Column.MOVE)]),
    "Factory card": (FACTORY, each("factory_card", *FACTORY_CARDS)),
    "closed Factory card": (
        FACTORY,
        [changed(CRIMEA, factory_card=3, last_column=one) for one in (None, Column.FACTORY)],
    ),
    "bonuses": (FOOT, singly("bonuses", Currency)),
    "abilities": (FOOT, singly("abilities", ABILITIES[CRIMEA])),
    "stars": (FOOT, singly("stars", Star)),
    "mechs": (FOOT, each("mechs", ("H4",), ("H4",) * 2)),
}


@pytest.mark.parametrize("fact", FACTS)
def test_the_picture_and_the_text_show(fact):
    (top, bottom), variants = FACTS[fact]
    scenes = [StandardScene(public) for public in (MIDGAME, *variants)]
    assert_all_differ([compose_mat(scene, CRIMEA).crop((0, top, 1200, bottom)) for scene in scenes])
    assert_all_differ([mat_text(scene, CRIMEA) for scene in scenes])


def test_the_alt_text_has_each_columns_present_costs_and_gains():
    assert mat_alt_text(StandardScene(MIDGAME, names={RUSVIET: "Ann"}), RUSVIET) == (
        "The Patriotic mat of Rusviet (Ann). "
        "Move: move 2 units or gain 1 coin; then pay 2 oil to upgrade and gain 1 coin. "
        "Bolster: pay 1 coin to gain 3 power or 1 card; then pay 2 metal to deploy and gain 3 coins. "
        "Trade (may be repeated): pay 1 coin to gain 2 resources or 1 popularity; then pay 4 wood to build. "
        "Produce: pay 1 power to produce on 3 territories; then pay 3 food to enlist and gain 2 coins. "
        "Factory card 2: pay 1 popularity for a recruit or an upgrade. "
        "Recruits: enlist. Abilities: Relentless and Speed. Structures: mill. 1 star placed, for combat. "
        "It has 14 coins, 7 power, 8 popularity and 2 combat cards. It controls 1 food, 0 wood, 3 metal and 2 oil."
    )


def test_the_text_of_a_column():
    assert (
        "Bolster\nTop: pay 1 coin to gain 3 power or 1 card.\nMonument, not built: adds 1 popularity.\n"
        "Bottom: pay 2 metal to deploy and gain 3 coins.\nUpgrades can lower its cost to 1.\n"
        "Recruit, not enlisted: pays 1 coin."
    ) in mat_text(StandardScene(MIDGAME), RUSVIET)


def test_the_text_adds_up_the_score_and_says_what_is_used_up():
    text = mat_text(StandardScene(changed(RUSVIET, mechs=("E6",) * 4)), RUSVIET)
    assert text[-1].endswith("44: 14 coins + 1 star × 4 + 6 territories × 3 + 3 resource pairs × 2 + 2 bonus.")
    assert "Bottom: pay 2 metal for 3 coins (no mech is left)." in text[2]


def test_only_saxony_has_no_limit_on_combat_stars():
    scene = StandardScene(full_board())
    assert "Objective: 0 of 1.\nCombat: 0 of 2." in mat_text(scene, RUSVIET)[-2]
    assert "Objective: 0.\nCombat: 0." in mat_text(scene, Faction.SAXONY)[-2]


def test_the_last_column_is_closed_but_to_rusviet_whose_factory_card_is():
    assert use_of(MIDGAME, CRIMEA, Column.MOVE) is Use.CLOSED
    assert use_of(MIDGAME, CRIMEA, Column.TRADE) is None
    assert use_of(MIDGAME, RUSVIET, Column.TRADE) is Use.REPEATABLE
    assert use_of(changed(RUSVIET, last_column=Column.FACTORY), RUSVIET, Column.FACTORY) is Use.CLOSED
    assert use_of(replace(MIDGAME, turn=TOGAWA, column=Column.MOVE), CRIMEA, Column.MOVE) is Use.CLOSED


@pytest.mark.parametrize("faction", Faction)
def test_the_fullest_mat_is_under_600_kb_and_its_alt_text_is_not_cut_off(faction):
    scene = pickle.loads(pickle.dumps(StandardScene(full_board(), names={faction: "n" * 500})))
    file, description = draw_mat(scene, faction), mat_alt_text(scene, faction)
    assert len(file) < 600_000
    assert Image.open(BytesIO(file)).format == "JPEG"
    assert len(description) <= 1024
    assert description.endswith(".")
    assert "Abilities: " in description


@pytest.mark.parametrize("show", [draw_mat, mat_alt_text, mat_text])
def test_a_faction_that_is_not_playing_has_no_mat(show):
    with pytest.raises(ValueError, match="Nordic is not in this game"):
        show(StandardScene(MIDGAME), Faction.NORDIC)
