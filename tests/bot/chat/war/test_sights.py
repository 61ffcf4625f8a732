"""What goes with a post or a panel: pictures, the map as text, and the odds."""

import re

import pytest

from bot.chat.war.screens.odds import percent
from bot.chat.war.words import position
from bot.computer.war.odds import ASSUMPTION
from rules.core.board import TERRAIN
from rules.war import events
from tests.bot.wars import ASSAULT, ATTACK, FRONT, SIEGE, SKIRMISH


async def test_a_turns_map_is_drawn_from_that_turn_and_the_board_before_it(server, scenes):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    before = (await table.state()).public
    await table.play("saxony: corps 2 E4 F4", "saxony: end")
    assert scenes[-1].before == before
    assert "20 coins, 6 power, 2 cards; 94 divisions to recruit, last action Move" in await table.say(
        "rusviet", "map", text=True
    )
    assert [type(event) for event in scenes[-1].events] == [events.Moved, events.TurnEnded, events.TurnBegan]


async def test_the_move_panel_shows_where_the_unit_can_go(server, scenes):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "Move", "Divisions E5")
    assert screen.pictures[0].description
    assert scenes[-1].origin == "E5"
    assert set(scenes[-1].highlights) == {label[:2] for label in screen.labels if label[:2] in TERRAIN}
    assert scenes[-1].highlights["E4"] == "attack"
    assert not (await table.tap("rusviet", screen, "E4")).pictures


async def test_a_battle_has_a_card_and_the_end_a_closing_picture_and_a_time_lapse(drawing_server):
    table = await drawing_server.table(FRONT)
    await table.play(*ATTACK, "rusviet: bid 7", "saxony: bid 0", "rusviet: end", "saxony: pass")
    assert "hold no seat" not in await table.say(drawing_server.member("onlooker"), "game timelapse")
    await table.play("rusviet: resign")
    pictures = {picture.filename: picture for post in table.posts() for picture in post.pictures}
    assert set(pictures) == {"map.jpg", "battle.jpg", "closing.jpg", "timelapse.gif"}
    assert all(0 < len(picture.description) <= 1024 for picture in pictures.values())
    assert (await pictures["timelapse.gif"].read()).startswith(b"GIF89a")


async def test_the_map_as_text_names_every_territory_and_piece(server):
    table = await server.table(SKIRMISH)
    screen = await server.use(server.member("onlooker"), table.channel, "map", text=True)
    assert all(f"{place} {terrain}" in screen.text for place, terrain in TERRAIN.items())
    assert all(part in screen.text for part in ("D6 3, E5 6", "mech E5", "airship E4", "mill F6", "Gates: G1"))
    land = await table.tap("nordic", await table.tap("nordic", None, "Map", "As text"), "Terrain")
    assert "E6, tundra, 1 point: next to D7, E7 and F7; across a river D6, E5 and F6." in land.text


async def test_the_map_as_text_tells_of_a_lost_airship_and_a_departed_factions_trophies(server):
    table = await server.table(SKIRMISH)
    public = (await table.state()).public
    first, second = public.turn_order[:2]
    public = public.with_army(first, airship=None).with_army(second, in_war=False, trophies=2)
    blocks = [block for block in position.armies(await table.game(), public) if block.startswith("###")]
    assert blocks[0].endswith("It has no airship.")
    assert blocks[1].endswith("It has left the war, with 2 trophies.")


def chance(text):
    return int(re.search(r"\*\*(?:over |under )?(\d+)%\*\*", text)[1])


async def test_the_odds_are_on_the_move_and_bid_panels_with_their_assumption(server):
    table = await server.table(SIEGE.replace("E4 = 20", "E4 = 3"))
    marching = await table.tap("rusviet", None, "Move", "Divisions E5", "E4")
    assert chance(marching.text) > 80
    assert all(part in marching.text for part in ("to take E4", "with all 20", ASSUMPTION))
    await table.play(*ASSAULT)
    for screen in (await table.panel("saxony"), await table.tap("saxony", None, "Bid by hand")):
        assert re.search("To hold E4|To win the battle", screen.text)
        assert chance(screen.text) < 20


async def test_odds_lists_attacks_and_threats_or_answers_for_one_territory(server):
    table = await server.table(FRONT)
    listed = await table.say("rusviet", "odds")
    assert all(part in listed for part in ("to take E4", "to hold E5", ASSUMPTION))
    assert "Saxony with 4 divisions" in await table.say("rusviet", "odds", territory="e4")
    assert "no battle to reckon at G1" in await table.say("rusviet", "odds", territory="G1")
    assert "did you mean" in await table.say("rusviet", "odds", territory="Z4")
    assert "hold no seat" in await table.say(server.member("onlooker"), "odds")


async def test_the_odds_for_an_empty_gate_are_those_of_holding_it(server):
    table = await server.table(FRONT.replace("F6 = 1", "E6 = 3"))
    assert "**under 5%** to hold E7" in await table.say("rusviet", "odds", territory="E7")
    assert "no enemy can reach it" in await table.say("rusviet", "odds", territory="C7")


@pytest.mark.parametrize(("odds", "said"), [(0.0, "under 5%"), (0.03, "5%"), (0.62, "60%"), (0.98, "over 95%")])
def test_odds_are_rounded_and_never_certain(odds, said):
    assert percent(odds) == said
