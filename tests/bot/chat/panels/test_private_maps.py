"""A faction's reach, the threats to a seat and the zoom, by command and by button, in both halves."""

import pytest

from bot.chat.connection.rates import BROWSING_A_MINUTE
from tests.bot.chat.battles.positions import SCYTHE
from tests.bot.wars import FINISHED_GAME, FRONT, SKIRMISH

pytestmark = pytest.mark.usefixtures("inline_sql")


@pytest.fixture
def overlays(fakes, scenes):
    drawn = []
    fakes.pictures["private_map"] = lambda scene, overlay: drawn.append(overlay) or b"a map"
    return drawn


def legs(overlay):
    return {(arrow.faction, arrow.start, arrow.end) for arrow in overlay.routes}


async def test_the_map_leads_to_the_threats_each_reach_and_the_zoom(server, overlays):
    table = await server.table(FRONT)
    whole = await table.tap("rusviet", None, "Map")
    assert overlays[-1].own == "rusviet"
    threats = await table.tap("rusviet", whole, "Threats to me")
    assert "**E5** (you have 5 divisions): Saxony, with 3 divisions.\n-# Route: corps E4 → E5." in threats.text
    assert (threats.id, set(overlays[-1].lit), legs(overlays[-1])) == (whole.id, {"E5"}, {("saxony", "E4", "E5")})
    assert threats.pictures[0].description.startswith("Threats to Rusviet. E5")
    reach = await table.tap("rusviet", threats, "Reach", "Saxony")
    assert "**Others' land:** E5.\n**Free land:** D4, F4, H2." in reach.text
    assert set(overlays[-1].lit) == {"D4", "E5", "F4", "H2"}
    words = await table.tap("rusviet", reach, "As text")
    assert ("- F4: corps E4 → F4." in words.text, words.pictures) == (True, ())
    zoom = await table.tap("rusviet", words, "Whole map", "Terrain", "The factions", "Zoom")
    assert "- E5, mountain, 1 point. Rusviet: 5 divisions." in zoom.text
    zoom = await table.tap("rusviet", None, "Map", "Zoom", "G1")
    assert (overlays[-1].zoom, "Saxony’s gate. Saxony: 1 division." in zoom.text) == ("G1", True)
    assert "F1, forest, 1 point. Across a river." in zoom.pictures[0].description


async def test_reach_has_airships_relays_and_a_mountain_taken_on_the_way(server, overlays):
    table = await server.table(SKIRMISH)
    said = await table.say("saxony", "map", reach="nordic", text=True)
    assert "**Only by airship**" in said
    assert "- G4: corps D6 → G4." in said
    relay = FRONT.replace("{ E4 = 4, G1 = 1, F6 = 1 }", '{ G3 = 5, G1 = 1 }\nmechs = ["G3"]')
    table = await server.table(relay, channel=server.guild.create_text_channel("relay"))
    assert "- E4: mech G3 → F4; corps F4 → E4." in await table.say("rusviet", "map", reach="saxony", text=True)
    digging = FRONT.replace(
        "{ E4 = 4, G1 = 1, F6 = 1 }", '{ G7 = 1 }\nmechs = ["G7"]\nabilities = ["speed", "underpass"]'
    )
    table = await server.table(digging, channel=server.guild.create_text_channel("digging"))
    assert "- C4: mech G7 → G6 → C4." in await table.say("rusviet", "map", reach="saxony", text=True)


async def test_a_truce_lifts_a_threat(server):
    table = await server.table(FRONT)
    await table.play("rusviet: truce offer saxony E5 rounds 2", "saxony: truce accept rusviet")
    assert "No enemy can reach your land" in await table.say("rusviet", "map", threats=True)
    assert "Truce of Rusviet and Saxony, to round 3." in await table.say("rusviet", "map", zoom="E5")


async def test_a_faction_that_has_just_moved_is_said_to_wait(server):
    table = await server.table(FRONT.replace('turn = "rusviet"', 'turn = "saxony"'))
    await table.play("saxony: corps 1 E4 F4", "saxony: end")
    assert "Saxony moved last, and must take another action first." in await table.say("rusviet", "map", threats=True)


async def test_threats_while_deploying_do_not_depend_on_a_sealed_deployment(server):
    said = []
    for place in ("G2", "F3"):
        table = await server.table(
            FINISHED_GAME.replace('"G1"', '"D6"'), channel=server.guild.create_text_channel(place)
        )
        await table.play(f"saxony: deploy {place}={(await table.state()).public.armies['saxony'].deployment_pool}")
        said.append((await table.tap("rusviet", None, "Deploy", "Map", "Threats to me")).text)
    assert said[0] == said[1]
    assert all(part in said[0] for part in ("**D6**", "corps F3 → D6", "Deployments are still secret"))


async def test_the_first_half_has_the_same_maps(server, overlays):
    table = await server.first_half(SCYTHE)
    threats = await table.say("saxony", "map", threats=True)
    assert "**F6** (you have 1 mech): Rusviet, with 2 mechs.\n-# Route: mech E5 → F6; mech E6 → F6." in threats
    assert set(overlays[-1].lit) == {"E4", "F6"}
    assert "- G4: mech E5 → D6 → G4." in await table.say("saxony", "map", reach="Rusviet Union", text=True)
    assert "mech F6 → D3 → D2" in await table.say("polania", "map", threats=True)
    zoom = await table.say("saxony", "map", zoom="e6", text=True)
    assert all(part in zoom for part in ("E6, tundra. Rusviet: 1 mech. An encounter token.", "Saxony: 1 mech. Across"))


async def test_bad_requests_are_told_why_and_an_onlooker_sees_reach_and_zoom(server, overlays):
    table, onlooker = await server.table(FRONT), server.member("onlooker")
    assert "did you mean" in await table.say("rusviet", "map", zoom="Z4")
    assert 'did you mean "saxony"' in await table.say("rusviet", "map", reach="saxonny")
    assert "Nordic is not in play. Choose Rusviet or Saxony." in await table.say("rusviet", "map", reach="nordic")
    assert "Choose one of" in await table.say("rusviet", "map", reach="saxony", threats=True)
    assert "D8, Rusviet’s base" in await table.say("rusviet", "map", zoom="home")
    assert "no home" in await table.say(onlooker, "map", zoom="home")
    assert "hold no seat" in await table.say(onlooker, "map", threats=True)
    assert (await server.use(onlooker, table.channel, "map")).labels == ["Reach", "Zoom", "As text"]
    assert "E4, factory" in await table.say(onlooker, "map", zoom="E4 · factory")
    assert await table.suggested(onlooker, "map", "reach", "sa") == ["saxony"]
    assert await table.suggested(onlooker, "map", "zoom", "i") == ["I3", "I4"]
    await table.play("rusviet: resign")
    assert "This game is over" in await table.say("saxony", "map", reach="saxony")


async def test_a_map_that_cannot_be_drawn_comes_in_words(server, fakes, logged_errors):
    table = await server.table(FRONT)
    fakes.pictures["private_map"] = lambda *_: 1 / 0
    assert "- F4: corps E4 → F4." in await table.say("rusviet", "map", reach="saxony")
    assert len(logged_errors) == 1
    logged_errors.clear()


@pytest.mark.slow
async def test_leafing_through_maps_is_slowed_only_after_many(server):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "Map", "Reach", *["Saxony"] * (BROWSING_A_MINUTE - 1))
    assert "🚫" not in screen.text
    assert f"more than {BROWSING_A_MINUTE} maps" in (await table.tap("rusviet", screen, "Saxony")).text
