import pytest

from bot.games.servers.time_zones import zones
from tests.bot.late_taps import tap_late
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, SKIRMISH

STALE = "for another seat or an earlier moment"


async def test_a_bolster_takes_three_taps_from_the_prompt(server):
    table = await server.table(FRONT)
    await table.tap("rusviet", table.last, "Bolster", "+4 power · 1 coin", "Bolster")
    assert "Rusviet bolstered, and gained 4 power" in table.last.text


@pytest.mark.parametrize(("present", "marching"), [(5, "3"), (95, "7")])
async def test_a_whole_turn_with_one_corps_takes_six_taps(server, present, marching):
    table = await server.table(FRONT.replace("E5 = 5", f"E5 = {present}"))
    await table.tap("rusviet", table.last, "Move", "Divisions E5", "D6", marching, "End turn", "End turn")
    assert f"marched {marching} divisions E5 → D6" in table.last.text


async def test_only_open_actions_have_buttons_and_closed_ones_say_why(server):
    table = await server.table(FRONT.replace("coins = 20", 'coins = 9\nlast_action = "move"', 1))
    assert table.last.labels == ["Bolster", "My panel"]
    panel = await table.panel("rusviet")
    assert panel.labels == ["Bolster · 1 coin", "Pass", "Truce", "Map", "More…"]
    assert "Move is closed: Rusviet took the Move action last turn" in panel.text
    assert "Produce is closed: Produce costs 10 coins, and you have 9 (rule 3.3)." in panel.text


async def test_destinations_say_what_is_there(server):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "Move", "Divisions E5")
    assert screen.labels == ["D6 · +1", "E4 · ⚔️ 4", "F6 · ⚔️ 1", "Back", "Map"]


async def test_long_lists_are_split_and_paged_with_nothing_left_out(server):
    table = await server.table(FRONT.replace("E5 = 5", "E5 = 99"))
    sizes = await table.tap("rusviet", None, "Move", "Divisions E5", "D6")
    assert sizes.labels[:-2] == [str(size) for size in range(98, 0, -1)]

    first = await table.tap("rusviet", None, "More…", "Quiet hours", "Time zone", "America")
    cities = first.labels[:-2]
    cities += (await table.tap("rusviet", first, "More")).labels[:-2]
    assert cities == [zone[8:].replace("_", " ") for zone in zones() if zone.startswith("America/")]


async def test_a_step_onto_a_trap_is_confirmed_first(server):
    table = await server.table(FRONT + '[factions.togawa]\ntraps = { D6 = "coins" }')
    screen = await table.tap("rusviet", None, "Move", "Divisions E5", "D6 · +1, trap", "2")
    assert "D6 has an armed trap" in screen.text
    assert "lost 4 coins" in (await table.tap("rusviet", screen, "Go in")).text


async def test_a_weak_gate_is_warned_of_without_blocking_and_a_strong_one_is_not(server):
    war = """
    start = "war"
    house_rules = { grace_rounds = 0 }
    [factions.rusviet]
    coins = 10
    power = 4
    divisions = { D7 = 1, E7 = 9, C7 = 9 }
    [factions.saxony]
    power = 6
    divisions = { E6 = 3 }
    """
    table = await server.table(war)
    assert "⚠️" not in (await table.tap("rusviet", None, "Produce", "D7", "All 5")).text
    screen = await table.tap("rusviet", None, "Pass")
    assert "Your gate **D7** is weak: Saxony could bring 2 divisions against 1 division." in screen.text
    await table.tap("rusviet", screen, "Pass")
    assert "Rusviet passed" in table.last.text


@pytest.mark.parametrize("grace", [0, 1])
async def test_a_deployment_that_leaves_a_gate_weak_is_warned_of_unless_round_1_is_one_of_grace(server, grace):
    table = await server.table(f"{FINISHED_GAME}[house_rules]\ngrace_rounds = {grace}")
    await table.play("saxony: exchange G1 G2")
    screen = await table.tap("saxony", table.last, "Deploy", "F3", "All 21")
    assert ("Your gate **G1** is weak: Rusviet" in screen.text) == (not grace)


async def test_a_panel_and_a_prompt_survive_a_restart(server):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "Produce", "E5", "2")
    await server.restart()
    await table.tap("rusviet", screen, "D7", "All 3", "Produce")
    assert "3 on D7 and 2 on E5" in table.last.text
    await server.restart()
    await table.tap("saxony", table.last, "Bolster", "+1 card", "Bolster")
    assert "Saxony bolstered" in table.last.text


async def test_a_double_tap_acts_once_even_when_the_same_order_would_be_legal_again(server):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "Move", "Divisions E5", "D6")
    _, custom_id, _ = screen.find("1")
    await table.tap("rusviet", screen, "1")
    second = await server.forge(table.players["rusviet"], table.channel, screen, custom_id)
    assert STALE in second.text
    assert "End turn" in second.labels
    assert (await table.state()).public.armies["rusviet"].divisions["D6"] == 1


async def test_one_sides_bid_does_not_spoil_the_others_button_but_a_new_round_does(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK)
    ready, spare = [await table.tap("saxony", None, "Bid by hand", "1", "No card") for _ in range(2)]
    await table.play("rusviet: bid 1")
    assert "wins the tie" in (await table.tap("saxony", ready, "Seal the bid")).text
    await table.play("rusviet: press")
    assert STALE in (await table.tap("saxony", spare, "Seal the bid")).text
    assert "saxony" in await table.waiting()


async def test_somebody_elses_or_an_old_button_answers_with_what_is_true_now(server):
    table = await server.table(FRONT)
    prompt = table.last
    for who in ("saxony", server.member("onlooker")):
        answer = await table.tap(who, prompt, "Move")
        assert STALE in answer.text
        assert "Waiting for Rusviet" in answer.text
        assert "2, 5" not in answer.text
    await table.play("rusviet: pass", "saxony: pass")
    answer = await tap_late(table, "rusviet", prompt, "Bolster")
    assert STALE in answer.text
    assert "**Your turn.** Round 2" in answer.text


async def test_a_button_of_an_earlier_game_in_the_channel_does_nothing(server):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "Pass")
    await table.play("rusviet: resign")
    await table.say("rusviet", "game new", here=True, file=("war.toml", FRONT.encode()))
    for faction in table.players:
        await table.say(faction, "game join", faction=faction.value)
    await table.say("rusviet", "game start")
    assert STALE in (await table.tap("rusviet", screen, "Pass")).text
    assert list(await table.waiting()) == ["rusviet"]


@pytest.mark.parametrize(
    "tail",
    [
        "::give:pass",
        ":d1:give:move",
        ":d1:pick:move.coE5.B2",
        ":d1:pick:produce.~zz",
        ":d1:pick:produce.~9",
        ":d1:pick:pass.more",
        ":d1:pick:move@x",
        "::plan:battle.9.all.0.never.0",
        "::away:-1",
        "::nothing:",
        "::queued:resign",
    ],
)
async def test_an_id_that_no_button_had_changes_nothing(server, tail):
    table = await server.table(FRONT)
    before = await table.state()
    answer = await server.forge(table.players["rusviet"], table.channel, table.last, f"aow:1{tail}")
    assert STALE in answer.text or "🚫" in answer.text
    assert await table.state() == before


async def test_truces_and_votes_are_answered_from_their_posts(server):
    table = await server.table(SKIRMISH)
    await table.play("nordic: truce offer saxony E4 rounds 2")
    shown = await table.tap("saxony", table.last, "Accept")
    await table.play("nordic: truce offer saxony F6 rounds 9")
    assert STALE in (await table.tap("saxony", shown, "Accept")).text
    shown = await table.tap("saxony", table.last, "Accept")
    await table.play("nordic: corps 1 E5 D6")
    await table.tap("saxony", shown, "Accept")
    assert "accepted Nordic's truce over F6" in table.last.text

    await table.play("nordic: stalemate yes")
    await table.tap("saxony", table.last, "Vote for a draw", "Vote")
    assert "The war is a draw" in table.last.text


async def test_the_lobbys_old_buttons_do_not_act_on_what_they_did_not_show(server):
    table = await server.table(factions=["nordic", "rusviet"], start=False)
    lobby, ready = await table.panel("rusviet"), await table.tap("nordic", table.last, "Start")
    await table.say(server.member("late"), "game join", faction="albion")
    ready = await table.tap("nordic", ready, "Start the war")
    assert "Albion" in ready.text
    await table.tap("nordic", ready, "Start the war")
    assert STALE in (await table.tap("rusviet", lobby, "Leave")).text
    assert "minds" not in await table.say("nordic", "status")


async def test_a_retreat_that_opens_the_next_battle_is_confirmed_and_razing_says_why_it_waits(server):
    table = await server.table(FRONT.replace("E5 = 5", "E5 = 9") + 'structures = { mill = "F6" }')
    await table.play("rusviet: corps 4 E5 E4", "rusviet: corps 4 E5 F6")
    assert "Raze is closed: Nothing is razed while a battle is left" in (await table.panel("rusviet")).text
    await table.play("rusviet: fight E4", "rusviet: bid 0", "saxony: bid 0")
    assert "Pressing on is final" in (await table.panel("rusviet")).text
    assert "Your next battle follows" in (await table.tap("rusviet", None, "Retreat")).text


async def test_an_airships_destinations_promise_neither_points_nor_battles(server):
    table = await server.table(SKIRMISH)
    labels = (await table.tap("nordic", None, "Move", "Airship")).labels
    assert {"E4 · Saxony 4", "F4 · tundra", "Stay over E5"} <= set(labels)


async def test_a_double_tap_on_away_days_spends_them_once(server):
    table = await server.table(FRONT)
    screen = await table.tap("rusviet", None, "More…", "Away days")
    await table.tap("rusviet", screen, "3 days")
    await server.pass_time(1)
    second = await server.forge(table.players["rusviet"], table.channel, screen, screen.find("3 days")[1])
    assert STALE in second.text
    assert sum("is away" in post.text for post in table.posts()) == 1


async def test_an_old_drop_button_does_not_drop_the_plan_of_a_later_battle(server):
    table = await server.table(FRONT.replace("E5 = 5", "E5 = 9"))
    await table.tap("saxony", None, "More…", "Standing defence plan", "Bid 0 power", "Add no cards", "Use this plan")
    await table.play("rusviet: corps 4 E5 E4", "rusviet: corps 4 E5 F6", "rusviet: fight E4")
    old = await table.panel("saxony")
    await table.play("saxony: bid 0", "rusviet: bid 7")
    answer = await table.tap("saxony", old, "Drop plan")
    assert STALE in answer.text
    assert "Round 1 at F6" in answer.text
    assert "Drop plan" in answer.labels
