"""A war in figures."""

from dataclasses import replace

from renderer import war_history
from renderer.war.closing import Losses
from rules import Faction
from rules.core.factions import Structure
from rules.war import events
from rules.war.orders import Bid
from tests.renderer.war.positions import SKIRMISH, begin

RUSVIET, TOGAWA = Faction.RUSVIET, Faction.TOGAWA
WAR = begin(SKIRMISH).public


def test_points_are_kept_as_each_round_ends_and_losses_are_added_up():
    first = WAR.with_army(RUSVIET, divisions={})
    second = replace(WAR.with_army(TOGAWA, casualties=4), round=2)
    happened = [
        events.ShipsEngaged("G6", RUSVIET, TOGAWA),
        events.ShipsFought(Bid(RUSVIET, 7), Bid(TOGAWA, 1), RUSVIET, True, 4),
        events.Razed(RUSVIET, "G6", TOGAWA, Structure.MILL),
    ]
    history = war_history([(first, []), (WAR, happened), (second.with_army(RUSVIET, divisions={"E5": 1, "F6": 1}), [])])
    assert {number: points[RUSVIET] for number, points in history.points.items()} == {0: 5, 1: 8}
    assert (history.battles, history.costs[TOGAWA], history.costs[RUSVIET]) == (1, Losses(4, 0, 1, 1), Losses())
