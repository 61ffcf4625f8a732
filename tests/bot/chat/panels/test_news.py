"""The panel opens on what has happened to its seat, shows a defender the attack, and names the standing orders."""

import pytest

from bot.chat.registry import PRESENTERS
from tests.bot.chat.battles.positions import SCYTHE, WAR, WAR_MOVES
from tests.bot.games.standard.positions import ATTACK as COMBAT
from tests.bot.games.standard.positions import BORDER, turn
from tests.bot.wars import ATTACK, FRONT, SKIRMISH
from tests.rules import wars
from tests.rules.standard import games

pytestmark = pytest.mark.usefixtures("inline_sql")

HEADING = "**Since you last looked**\n"
HELD = (*ATTACK, "saxony: bid 6", "rusviet: bid 0")
BOMBS = "nordic: airship E5 E4 bombard"


@pytest.fixture
def drawn(fakes, scenes):
    found = []
    fakes.pictures["private_map"] = lambda scene, overlay: found.append((scene, overlay)) or b"a map"
    return found


def labels(overlay):
    return {place: highlight.label for place, highlight in overlay.lit.items()}


async def test_a_battle_is_told_once_with_its_map_even_across_restarts(server, drawn):
    table = await server.table(FRONT)
    await table.play(*HELD, "rusviet: end")
    await server.restart()
    panel = await table.panel("saxony")
    assert panel.text.startswith(f"{HEADING}⚔️ Rusviet attacked E4; you held it and lost nothing. They lost 4")
    scene, overlay = drawn[-1]
    assert (overlay.own, labels(overlay), scene.public) == ("saxony", {"E4": "held"}, (await table.state()).public)
    assert "you held it" in panel.pictures[0].description
    await server.restart()
    again = await table.panel("saxony")
    assert (HEADING in again.text, again.pictures) == (False, ())
    assert HEADING not in (await table.panel("rusviet")).text  # it has ended its turn since


async def test_a_posts_button_that_leads_past_the_panel_brings_the_news(server):
    table = await server.table(FRONT)
    await table.play(*HELD, "rusviet: end")
    asked = await table.tap("saxony", table.last, "Bolster")
    assert (asked.text.startswith(HEADING), "Bolster for what?" in asked.text, len(asked.pictures)) == (True, True, 1)
    assert HEADING not in (await table.tap("saxony", asked, "Back")).text


@pytest.mark.parametrize("order", ["corps 1 E4 D4", "pass"])
async def test_a_typed_orders_reply_tells_the_news_once_even_if_it_ends_the_turn(server, order):
    table = await server.table(FRONT)
    await table.play(*HELD[:-1])
    assert HEADING not in await table.play(HELD[-1])  # that reply has the battle itself
    await table.play("rusviet: end")
    assert f"\n\n{HEADING}⚔️ Rusviet attacked E4; you held it" in await table.play(f"saxony: {order}")
    assert HEADING not in (await table.panel("saxony")).text


async def test_a_typed_order_in_the_first_half_brings_the_news_too(server):
    table = await server.first_half(SCYTHE)
    await table.play("rusviet: give saxony 1", *turn("rusviet"))
    assert f"{HEADING}🪙 Rusviet gave you 1 coin." in await table.play("saxony: choose trade")


async def test_a_defender_sees_the_moves_and_the_map_until_it_has_bid(server, drawn):
    table = await server.table(WAR)
    await table.play(*WAR_MOVES, "rusviet: fight E4")
    for _ in range(2):
        panel = await table.panel("saxony")
        assert panel.text.startswith(
            "**Rusviet's moves**\n-# Rusviet marched 11 divisions E5 → E4.\n-# Rusviet marched 5"
        )
        assert (labels(drawn[-1][1]), len(panel.pictures)) == ({"E4": "attacked", "F6": "attacked"}, 1)
    assert not (await table.panel("polania")).pictures
    await table.play("saxony: bid 0")
    assert not (await table.panel("saxony")).pictures
    await table.play("rusviet: bid 7")
    assert "Rusviet attacked E4; you were beaten and lost 4 divisions." in (await table.panel("saxony")).text
    assert labels(drawn[-1][1]) == {"E4": "lost", "F6": "attacked"}


async def test_what_a_tap_has_just_reported_is_not_news(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK, "rusviet: bid 0")
    after = await table.tap("saxony", None, "Plan: All in", "Use")
    assert "Saxony wins at E4" in after.text
    assert HEADING not in after.text + (await table.panel("saxony")).text
    assert "You attacked Saxony at E4; you were beaten and lost 4" in (await table.panel("rusviet")).text


async def test_an_undo_withdraws_what_was_seen_and_hides_what_was_not(server):
    table = await server.table(SKIRMISH.replace('start = "war"', 'start = "war"\nturn = "nordic"'))
    await table.play(BOMBS)
    await table.say("nordic", "war undo")
    assert HEADING not in (await table.panel("saxony")).text
    await table.play(BOMBS)
    assert "💥 Nordic bombarded E4; you lost 3 divisions." in (await table.panel("saxony")).text
    await table.say("nordic", "war undo")
    await table.play("nordic: corps 2 E5 F6")
    lines = (await table.panel("saxony")).text.splitlines()[1:3]
    assert lines == [
        "↩️ Taken back: Nordic bombarded E4; you lost 3 divisions.",
        "🚩 Nordic took F6, where you had no defender.",
    ]
    assert HEADING not in (await table.panel("saxony")).text


async def test_a_new_holder_is_told_what_the_last_one_had_seen(server, fakes):
    fakes.play_passively()
    table, newcomer = await server.table(WAR), server.member("newcomer")
    await table.play("rusviet: corps 11 E5 E4", "rusviet: fight E4", "saxony: bid 0", "rusviet: bid 7")
    assert HEADING in (await table.panel("saxony")).text
    await table.tap("saxony", None, "More", "Hand over", "Hand over")
    told = await table.say(newcomer, "game join", faction="saxony") + (await table.panel(newcomer)).text
    assert told.count("Rusviet attacked E4") == 1


async def test_the_first_half_tells_a_combat_and_keeps_the_mat_a_tap_away(server, drawn):
    table = await server.first_half(BORDER)
    await table.play(*COMBAT)
    assert (await table.panel("saxony")).text.startswith("**Rusviet's moves**\n-# Rusviet moved the character E5 → F6.")
    assert labels(drawn[-1][1]) == {"F6": "attacked"}
    await table.play("saxony: bid 1", "rusviet: bid 4", "rusviet: end")
    panel = await table.panel("saxony")
    assert "attacked F6; you were beaten, bidding 1 against 4. You retreated home with the character." in panel.text
    assert [one.filename for one in (await table.tap("saxony", panel, "My mat")).pictures] == ["mat.jpg"]


async def test_workers_sent_home_and_lost_resources_are_told(server):
    herding = BORDER.replace('character = "F6"', 'workers = ["F6", "F6"]') + "[resources]\nF6 = { oil = 3 }\n"
    table = await server.first_half(herding)
    await table.play(*COMBAT[:3], "rusviet: end")
    text = (await table.panel("saxony")).text
    assert "🚩 Rusviet took F6, and sent 2 workers of yours home.\n📦 With F6 you lost 3 oil." in text


async def test_a_private_step_changes_no_panel_but_its_own(server):
    seen = []
    for private in ((), ("rusviet: forgo coins",)):
        server.channel = server.guild.create_text_channel(f"table-{len(private)}")
        table = await server.first_half(SCYTHE)
        await table.play("rusviet: give saxony 1", *private, *turn("rusviet"))
        first = await table.panel("saxony")
        await table.play(*[line.replace("coins", "power") for line in private], "saxony: choose trade")
        seen.append([first.text, (await table.panel("saxony")).text])
    assert seen[0] == seen[1]
    assert ["Rusviet gave you 1 coin" in text for text in seen[0]] == [True, False]
    assert "You forgo every gain of power." in (await table.panel("rusviet")).text


async def test_the_panel_names_the_standing_orders(server):
    table = await server.table(WAR)
    assert "is on" not in (await table.panel("saxony")).text
    await table.say("saxony", "battle standing", rest="steady")
    await table.play("saxony: stalemate yes")
    text = (await table.panel("saxony")).text
    assert all(part in text for part in ("Standing defence is on: Steady.", "Your vote for a draw stands."))
    await table.say("saxony", "battle standing", gate="all in")
    assert "is on: All in for a gate, otherwise Steady." in (await table.panel("saxony")).text


@pytest.mark.slow
@pytest.mark.parametrize("half", ["standard", "war"])
def test_random_games_have_a_line_for_each_battle_of_a_faction_and_for_no_other(half):
    signs = set()
    for game in wars.wars() if half == "war" else games.played(60):
        before, now = game.opening.state.public, game.steps[-1].outcome.state.public
        happened = [event for step in game.steps for event in step.outcome.events]
        opened = [one for one in happened if hasattr(one, "defender") and one.final]
        ended = [one for one in happened if type(one).__name__ in ("BattleEnded", "CombatEnded")]
        for faction in before.factions:
            items = PRESENTERS[half].news(happened, faction, before, now)
            own = [end for one, end in zip(opened, ended, strict=False) if faction in (one.attacker, one.defender)]
            assert [item.event for item in items if item.event in ended] == own
            assert all(item.text.endswith(".") and len(item.text) < 170 for item in items)
            signs |= {item.sign for item in items}
    assert len(signs) >= 5
