"""The battle card, the closing picture and the set-up map."""

import pickle
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageColor

import renderer
from renderer import Entry, History, Scene, Setup
from renderer.board.land.hexes import TILE, centre
from renderer.drawing.geometry import box_around
from renderer.drawing.palette import RED
from renderer.war import closing
from renderer.war.battle_card import compose_battle, latest_battle
from renderer.war.closing import Losses, compose_closing, draw_chart
from renderer.war.setup import compose_setup
from rules import Faction, HouseRules
from rules.core import board
from rules.core.factions import Structure
from rules.war import events
from rules.war.orders import Bid
from rules.war.state import Battle, Ending, Force, Phase, Result, Stage
from tests.renderer.looking import assert_all_differ
from tests.renderer.war.positions import SKIRMISH, begin

RUSVIET, TOGAWA = Faction.RUSVIET, Faction.TOGAWA
WAR = begin(SKIRMISH).public
OPENED = events.BattleOpened("G6", RUSVIET, TOGAWA, Force(6, 1), Force(4))
HISTORY = History({0: {RUSVIET: 3, TOGAWA: 3}, 1: {RUSVIET: 6, TOGAWA: 2}}, {RUSVIET: Losses(4, 1)}, 2)


def fought(power=3, cards=(2,), divisions=1, mechs=0, winner=RUSVIET):
    attacker = events.Showing(Bid(RUSVIET, power, cards), events.Losses(0, 0, 1, divisions, mechs), Force(5, 1))
    defender = events.Showing(Bid(TOGAWA, 1), events.Losses(1, 4, 0, 4, 0), Force())
    return events.RoundFought(attacker, defender, winner)


def ships(destroyed):
    return [
        events.ShipsEngaged("G6", RUSVIET, TOGAWA),
        events.ShipsFought(Bid(RUSVIET, 7), Bid(TOGAWA, 1), RUSVIET, destroyed, 3),
    ]


def card(*happened):
    scene = Scene(WAR, events=happened)
    return compose_battle(scene, latest_battle(scene))


def over(*result):
    return Scene(replace(WAR, phase=Phase.OVER, result=Result(*result)))


def test_the_card_shows_the_forces_the_bids_the_losses_and_the_outcome():
    forces = Force(6, 1), Force(7, 1), Force(6, 2), Force(6, 1, True), Force(character=True)
    rounds = fought(), fought(2, (3,)), fought(3, ()), fought(divisions=2), fought(mechs=1), fought(winner=TOGAWA)
    ends = (RUSVIET,), (TOGAWA,), (None,), (None, True)
    assert_all_differ([
        *(card(replace(OPENED, attacking=force)) for force in forces),
        *(card(OPENED, one) for one in rounds),
        *(card(OPENED, fought(), events.BattleEnded("G6", *end)) for end in ends),
        card(OPENED, fought(), events.Retreated(RUSVIET, (), 0), events.BattleEnded("G6", TOGAWA)),
        *(card(*ships(destroyed)) for destroyed in (True, False)),
    ])  # fmt: skip


def test_each_terrain_has_its_own_battlefield():
    places = {terrain: place for place, terrain in board.TERRAIN.items()}.values()
    assert_all_differ([card(replace(OPENED, territory=place)).crop((40, 124, 1160, 454)) for place in places])


def test_the_card_is_of_the_last_battle():
    earlier = replace(OPENED, territory="G7"), fought(7), events.BattleEnded("G7", RUSVIET)
    assert card(*earlier, OPENED, fought()) == card(OPENED, fought())


def test_a_long_battle_keeps_its_card_and_its_description_short():
    happened = OPENED, *[fought()] * 99, events.BattleEnded("G6", RUSVIET)
    assert card(*happened).size == card(OPENED, *[fought()] * 7).size
    description = renderer.battle_alt_text(Scene(WAR, events=happened))
    assert len(description) <= 1024
    assert description.endswith(
        "Round 99: Rusviet won with 5, losing 1 division; Togawa lost with 1, losing 4 divisions. Rusviet takes G6."
    )


def test_without_events_the_card_is_of_the_battle_under_way_or_else_the_map():
    fighting = replace(WAR.with_army(RUSVIET, divisions={"G6": 3}), battle=Battle("G6", RUSVIET, TOGAWA, Stage.BIDS))
    assert renderer.battle_alt_text(Scene(fighting)) == (
        "The battle of G6. Rusviet attacks with 3 divisions. Togawa defends with 4 divisions. The fighting begins."
    )
    assert renderer.draw_battle(Scene(WAR)) == renderer.draw_map(Scene(WAR))


def test_the_closing_picture_shows_the_result_the_points_and_the_cost(monkeypatch):
    monkeypatch.setattr(closing, "_small_board", lambda _: Image.new("RGB", (1, 1)))  # which is slow, and tested below
    won = over(Ending.POINTS, RUSVIET)
    histories = [
        HISTORY,
        History(),
        replace(HISTORY, battles=3),
        replace(HISTORY, points={**HISTORY.points, 0: {RUSVIET: 4, TOGAWA: 3}}),
        replace(HISTORY, points={**HISTORY.points, 200: {RUSVIET: 51}}),
        replace(HISTORY, costs={RUSVIET: Losses(4, 1, 1)}),
    ]
    others = [over(Ending.POINTS, TOGAWA), over(Ending.ABORTED, None)]
    assert_all_differ(
        [compose_closing(won, one) for one in histories] + [compose_closing(one, HISTORY) for one in others]
    )


def test_the_closing_picture_shows_the_last_board():
    won = over(Ending.POINTS, RUSVIET)
    scenes = won, Scene(won.public.with_army(RUSVIET, mechs=()))
    assert_all_differ([compose_closing(scene, HISTORY) for scene in scenes])


def test_the_closing_description():
    assert renderer.closing_alt_text(over(Ending.POINTS, RUSVIET), HISTORY).startswith(
        "The end of All Out War. Rusviet wins on points. 1 round and 2 battles. "
        "Rusviet: 6 points; lost 4 divisions, 1 mech. Togawa: 3 points; lost nothing."
    )
    scene = Scene(over(Ending.POINTS, RUSVIET).public.with_army(TOGAWA, in_war=False, divisions={}))
    description = renderer.closing_alt_text(scene, History({0: {RUSVIET: 9, TOGAWA: 4}}))
    assert "1 round and no battle. Rusviet: 6 points, down from 9; " in description
    assert "Togawa: out, after reaching 4 points; " in description


def test_a_war_that_ended_in_mobilization_has_no_round_0():
    scene = Scene(replace(over(Ending.ABORTED, None).public, round=0))
    assert "Ended in mobilization" in renderer.alt_text(scene)
    assert "Ended in mobilization" in renderer.closing_alt_text(scene, History())
    assert "before its first turn" in renderer.timelapse_alt_text(scene)


def test_the_chart_of_one_position_is_level():
    standing = {RUSVIET: 6, TOGAWA: 6}
    charts = Image.new("RGB", (400, 300)), Image.new("RGB", (400, 300))
    for chart, points in zip(charts, ({0: standing}, {0: standing, 1: standing}), strict=True):
        draw_chart(chart, (0, 0, 400, 300), points, lambda _: 25)
    assert charts[0] == charts[1]


def test_the_chart_steps_down_with_a_falling_target():
    def heights_of_the_target(target):
        chart = Image.new("RGB", (400, 300))
        draw_chart(chart, (0, 0, 400, 300), {0: {TOGAWA: 1}, 4: {TOGAWA: 1}}, target)
        red = ImageColor.getrgb(RED)
        return [next(y for y in range(300) if chart.getpixel((x, y)) == red) for x in (50, 130, 210, 290)]

    assert len(set(heights_of_the_target(lambda _: 25))) == 1
    first, second, third, fourth = heights_of_the_target(partial(HouseRules(target_falls_after=2).target, 3))
    assert first == second < third < fourth


def test_the_set_up_map_shows_each_piece_on_its_hex():
    entries = [
        Entry(),
        *(Entry(**{key: ["D4"]}) for key in ("workers", "mechs", "flags", "traps", "sprung")),
        *(Entry(**{key: "D4"}) for key in ("character", "airship")),
        Entry(workers=["D4", "D4"]),
        Entry(structures={Structure.MILL: "D4"}),
    ]
    box = box_around(centre("D4"), *TILE)
    assert_all_differ([compose_setup(Setup({TOGAWA: entry})).crop(box) for entry in entries])


def test_the_set_up_leaves_out_places_that_are_not_on_the_board():
    odd, plain = Setup({TOGAWA: Entry(["G7", "Z9"], character="Z9")}), Setup({TOGAWA: Entry(["G7"])})
    assert compose_setup(odd) == compose_setup(plain)
    assert renderer.setup_alt_text(odd).endswith("Togawa: worker G7.")


@pytest.mark.parametrize(
    ("draw", "arguments"),
    [
        (renderer.draw_battle, (Scene(WAR, events=[OPENED, fought()]),)),
        (renderer.draw_closing, (over(Ending.STALEMATE, None), HISTORY)),
        (renderer.draw_setup, (Setup(),)),
    ],
)
def test_a_drawing_can_be_sent_to_another_process(draw, arguments):
    draw, arguments = pickle.loads(pickle.dumps((draw, arguments)))
    assert Image.open(BytesIO(draw(*arguments))).format == "JPEG"
