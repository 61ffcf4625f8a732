"""The map's description."""

from dataclasses import replace

from renderer import Scene, alt_text
from rules import Faction
from rules.core import board
from rules.core.factions import Unit
from rules.war import events
from rules.war.orders import Stop
from rules.war.state import Ending, Phase, Result, Truce
from tests.renderer.war.positions import SKIRMISH, begin, crowded, mobilized

WAR = begin(SKIRMISH).public


def test_it_gives_the_turn_and_each_faction():
    description = alt_text(Scene(WAR, "Friday", {Faction.RUSVIET: "Ann"}))
    assert description.startswith("Map of Friday. Round 1. Rusviet’s turn. 25 points win. ")
    assert (
        "Rusviet (Ann): 6 points, 15 divisions, 20 coins, 5 power, 2 cards; holds D7 with 1, E4 with 12, "
        in description
    )


def test_it_names_the_winner_and_who_is_out():
    over = replace(WAR, phase=Phase.OVER, result=Result(Ending.POINTS, Faction.TOGAWA))
    description = alt_text(Scene(over.with_army(Faction.ALBION, in_war=False)))
    assert "Togawa wins on points" in description
    assert "Albion: out" in description


def test_it_names_contested_territories():
    assert "Contested: D7" in alt_text(Scene(crowded("D7")))


def test_it_says_who_must_deploy():
    assert "Mobilization. Waiting for " in alt_text(Scene(mobilized([Faction.NORDIC, Faction.SAXONY]).public))


def test_a_full_board_loses_detail_but_no_faction():
    public, land = mobilized(list(Faction)).public, sorted(board.LAND)
    for index, faction in enumerate(Faction):
        public = public.with_army(faction, divisions=dict.fromkeys(land[index::7], 15), mechs=(), character=None)
    description = alt_text(Scene(public, "T" * 500, dict.fromkeys(Faction, "n" * 500)))
    assert len(description) <= 1024
    assert description.endswith(".")
    assert all(f"{faction.label} (n" in description for faction in Faction)


def test_it_tells_the_last_moves_and_what_changed_hands():
    moved = events.Moved(Faction.RUSVIET, Unit.CORPS, (Stop("E4", 2), Stop("E5")))
    after = WAR.with_army(Faction.RUSVIET, divisions={"D7": 1, "E7": 2, "E4": 10, "E5": 2})
    assert "Changed hands: E5. Rusviet moved E4 to E5." in alt_text(Scene(after, events=[moved], before=WAR))


def test_it_tells_every_factions_moves_and_each_kind_of_mark():
    path = Stop("E4"), Stop("E5"), Stop("E6")
    happened = [
        *(events.Moved(faction, unit, path) for faction in WAR.armies for unit in (Unit.MECH, Unit.AIRSHIP)),
        events.BattleEnded("G6", Faction.RUSVIET),
        events.Bombarded(Faction.TOGAWA, "E4", Faction.RUSVIET, 2),
        events.Produced(Faction.RUSVIET, (("E7", 2), ("D7", 1))),
    ]
    description = alt_text(Scene(WAR, events=happened))
    assert "Fighting at G6. Bombs on E4. New divisions on D7 and E7." in description
    assert all(f"{one.label} moved E4 to E6. {one.label} flew E4 to E6." in description for one in WAR.armies)


def test_it_tells_of_truces():
    public = replace(WAR, truces=(Truce((Faction.RUSVIET, Faction.TOGAWA), {"E4": 3}),))
    assert alt_text(Scene(public)).endswith("Truce: Rusviet and Togawa, to round 3.")


def test_it_tells_where_a_unit_can_go():
    scene = Scene(WAR, highlights={"E5": "attack", "D4": ""}, origin="E4")
    assert "The unit on E4 can go to D4 and E5 (attack)." in alt_text(scene)
