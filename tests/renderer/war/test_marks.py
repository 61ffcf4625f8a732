"""What just happened, and where a unit can go."""

from dataclasses import dataclass
from itertools import combinations
from math import dist

import pytest
from PIL import ImageChops, ImageStat

from renderer import Scene
from renderer.board.arrows import route
from renderer.board.labels import Labels
from renderer.board.land.hexes import WIDTH, border, centre, depth
from renderer.board.packing import ROOM
from renderer.drawing.geometry import box_around, inset, inside, shifted
from renderer.war.key import points_seal
from renderer.war.map import arrows_of, compose
from rules import Faction
from rules.core import board
from rules.core.factions import Penalty, Structure, Unit
from rules.war import events
from rules.war.orders import Stop
from rules.war.state import Arrival, Force
from tests.renderer.looking import assert_all_differ, hex_of
from tests.renderer.war.positions import SKIRMISH, begin

RUSVIET, TOGAWA = Faction.RUSVIET, Faction.TOGAWA
WAR = begin(SKIRMISH).public


def moved(unit, *places, faction=RUSVIET):
    return events.Moved(faction, unit, tuple(map(Stop, places)))


def test_each_deed_leaves_its_own_mark_on_its_hex():
    deeds = [
        events.BattleOpened("E4", RUSVIET, TOGAWA, Force(1), Force(1)),
        *(events.Bombarded(TOGAWA, "E4", RUSVIET, destroyed) for destroyed in (2, 3)),
        *(events.Produced(RUSVIET, (("E4", number),)) for number in (2, 3)),
        events.Deployed(RUSVIET, (("E4", 9),)),
        events.Razed(RUSVIET, "E4", TOGAWA, Structure.MILL),
        events.TrapSprung(RUSVIET, "E4", Penalty.COINS, 4),
        moved(Unit.CORPS, "E5", "E4"),
        moved(Unit.CORPS, "E5", "E4", faction=TOGAWA),
        moved(Unit.CORPS, "E4", "E5"),
        moved(Unit.AIRSHIP, "E5", "E4"),
        events.Retreated(RUSVIET, (Arrival(Unit.CORPS, "E4", "E5", 1),), 0),
    ]
    scenes = Scene(WAR), *(Scene(WAR, events=[deed]) for deed in deeds)
    assert_all_differ([compose(scene).crop(box_around(border("E4", "E5")[0], 380, 330)) for scene in scenes])


def test_only_a_territory_that_changed_hands_is_hatched():
    before = WAR.with_army(RUSVIET, divisions={"D7": 5, "E7": 2, "E4": 12, "D4": 1})
    left, top, right, bottom = ImageChops.difference(compose(Scene(WAR, before=before)), compose(Scene(WAR))).getbbox()
    assert dist(((left + right) / 2, (top + bottom) / 2), centre("D4")) < 12
    assert right - left <= 192


def test_unknown_events_and_a_flight_that_stays_put_draw_nothing():
    @dataclass(frozen=True)
    class Novel(events.Event):
        territory: str

    assert compose(Scene(WAR, events=[Novel("E4"), moved(Unit.AIRSHIP, "E7")])) == compose(Scene(WAR))


@pytest.mark.parametrize("room", [(60, 60), ROOM], ids=["small", "full"])
def test_every_arrow_leads_from_its_start_into_its_end_and_stays_on_the_board(room):
    steps = [(place, other) for place, around in board.NEIGHBOURS.items() for other in sorted(around)][::3]
    for start, end in [*steps, ("C4", "G4"), ("B2", "H7"), ("F1", "A5"), ("H1", "G1")]:
        boxes = {place: box_around(shifted(centre(place), 0, 9), *room) for place in (start, end)}
        line = route(start, end, boxes, list(boxes.values()))
        for place, (x, y) in ((start, line[0]), (end, line[-1])):
            assert depth(shifted(centre(place), -x, -y)) > 0, (start, end)
        assert all(28 < value < WIDTH - 28 for point in line for value in point)


def test_long_arrows_wind_between_the_names_and_counters_of_a_full_board():
    boxes = {place: box_around(shifted(centre(place), 0, 9), 130, 66) for place in board.TERRAIN}
    printed = [*boxes.values(), *Labels(points_seal).boxes()]
    margins = [inset(box, -7) for box in printed]
    for start, end in combinations(sorted(board.TUNNELS), 2):
        line = route(start, end, boxes, margins)
        hidden = sum(any(inside(point, box) for box in printed) for point in line)
        assert hidden <= len(line) / 10, (start, end)


def test_a_round_of_many_steps_keeps_an_arrow_for_every_move():
    paths = ("B2", "B3", "B4"), ("C2", "D3", "D4"), ("G5", "G6", "G7")
    happened = [moved(Unit.MECH, *path, faction=faction) for faction in Faction for path in paths]
    assert [leg[:3] for leg in arrows_of(happened)] == [(one, path[0], path[-1]) for one in Faction for path in paths]
    assert len(arrows_of(happened[:3])) == 6


def test_highlighted_hexes_stay_bright_and_the_rest_is_dimmed():
    lit = Scene(WAR, highlights={"D4": "", "Z9": "off the board"}, origin="E4")
    for place, dimmed in (("D4", False), ("B5", True)):
        plain, shown = (
            ImageStat.Stat(hex_of(scene, place).crop((40, 60, 150, 160))).mean[1] for scene in (Scene(WAR), lit)
        )
        assert (shown < 0.8 * plain) == dimmed


def test_a_highlight_shows_its_label_and_the_origin_differs():
    scenes = [Scene(WAR, highlights={"D4": label}) for label in ("", "attack", "2 steps", "x" * 500)]
    assert_all_differ([hex_of(scene, "D4") for scene in (*scenes, Scene(WAR, origin="D4"), Scene(WAR))])
