"""Planning whole turns ahead, by taps and by typing, in both halves."""

import re
from itertools import count

import pytest

from tests.bot.driver import HOUR, MINUTE, NEW_GAME, running
from tests.bot.fakes import Fakes, InlineConnection, no_pace
from tests.bot.games.standard.positions import BORDER, LAST_STAR
from tests.bot.moderating import overrule
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, THREE

ON_THE_COPY, OUT_OF_DATE = "This is your private copy", "That button was for a plan"
MARCH = ("Move", "Divisions E4", "D4", "2")
FAR = THREE.replace("E5 = 5, D7 = 1", "D6 = 6, D7 = 2").replace("F6 = 1", "H2 = 3")
THINNING = ("corps 1 E4 D4", "end")  # which is held if an enemy comes to E5
FRONTIER = """
start = "standard"
seed = 7
[factions.rusviet]
mat = "industrial"
character = "E5"
[factions.saxony]
mat = "agricultural"
character = "G1"
power = 7
"""


async def plan(table, faction, *texts):
    """Type orders out of turn, and confirm them if that is asked."""
    for text in texts:
        seen = await table.server.use(table.players[faction], table.channel, "war order", text=text)
        seen = await table.tap(faction, seen, "Plan it") if "Plan it" in seen.labels else seen
        assert "📝" in seen.text, seen.text
    return seen


async def played(table):
    """List the orders that stand, but for those that were forced."""
    services = table.server.bot.services
    line = await services.log(services.database.reader, (await table.game()).id).line_to()
    return [f"{link.faction}: {link.notation}" for link in line if link.faction and link.source != "forced"]


async def test_three_turns_of_the_war_are_planned_by_taps_and_chain_at_once_in_quiet_hours(server):
    scenes, table = server.fakes.skip_drawing(), await server.table(FRONT)
    await table.say("saxony", "me settings", time_zone="UTC", quiet_from=server.clock.now // HOUR % 24, quiet_hours=8)
    before, posts = await table.state(), table.posts()
    seen = await table.tap("saxony", table.last, "My panel", "Plan my next turn", *MARCH)
    assert ON_THE_COPY in seen.text
    assert (scenes[-1].title[:7], scenes[-1].public.armies["saxony"].divisions["D4"]) == ("My plan", 2)
    seen = await table.tap("saxony", seen, "End turn", "Plan: End turn", "Next: Bolster?")
    seen = await table.tap("saxony", seen, "Plan round 3", "Produce", "D4", "All 5", "Plan: Produce")
    assert "unless it is no longer legal, an enemy has entered or come within reach" in seen.text
    assert not any(label.startswith(("Plan round", "Next")) for label in seen.labels)
    assert (await table.state(), table.posts()) == (before, posts)

    await server.restart()
    await table.play("rusviet: pass", "rusviet: pass", "rusviet: pass")
    own = [line[8:] for line in await played(table) if line.startswith("saxony")]
    assert own == ["corps 2 E4 D4", "end", "bolster power", "produce D4=5"]
    assert not any(post.pinged & table.ids("saxony") for post in table.posts()[len(posts) :])
    assert (await table.panel("saxony")).text.count("was played") == 3


async def test_a_first_half_turn_is_planned_by_taps(server):
    server.fakes.skip_drawing()
    table = await server.first_half(NEW_GAME)
    seen = await table.tap("saxony", table.last, "Plan ahead", "Next: Produce?")
    seen = await table.tap("saxony", seen, "Plan round 2", "Move", "Character", "G1")
    assert ON_THE_COPY in seen.text
    seen = await table.tap("saxony", seen, "Stop here")
    assert "**Round 1:** produce on G1 and on H2.\n**Round 2:** move your character H1 → G1.\n✋ It stops" in seen.text

    await table.play("rusviet: choose move, gain, end")
    assert list(await table.waiting()) == ["rusviet"]
    await table.play("rusviet: bolster power, end")
    assert (await played(table))[-1] == "saxony: character H1 G1"
    assert table.last.pinged == table.ids("saxony")
    assert "The rest of the turn is yours." in (await table.panel("saxony")).text


async def test_ending_a_turn_offers_the_next_in_one_tap(server):
    table = await server.table(FRONT)
    await table.tap("rusviet", None, "Pass", "Pass", "Next: Bolster?")
    await table.play("saxony: pass")
    assert (await played(table))[-1] == "rusviet: bolster power"
    typed = await server.use(table.players["saxony"], table.channel, "war pass")
    assert "Next: Bolster?" in typed.labels
    assert "Next: bolster for power in round 3?" in typed.text
    assert "Next:" not in (await table.panel("saxony")).text
    await table.panel("rusviet")
    await table.play(*ATTACK)
    assert "Next:" not in await table.play("saxony: bid 0")


async def test_a_skirmish_elsewhere_cancels_nothing(server):
    table = await server.table(FRONT.replace("power = 6\ncards = [3, 4]", "").replace("G1 = 1", "G1 = 9, H2 = 9"))
    await plan(table, "saxony", "corps 2 G1 G2", "end")
    await table.play("rusviet: corps 4 E5 F6", "rusviet: fight F6", "rusviet: bid 7", "rusviet: end")
    assert (await played(table))[-2:] == ["saxony: corps 2 G1 G2", "saxony: end"]


@pytest.mark.parametrize(
    ("orders", "enemy", "why"),
    [
        (("corps 2 E4 E5", "end"), "corps 3 D6 E5", "Rusviet has entered E5"),
        (THINNING, "corps 3 D6 E5", "Rusviet has come within reach of E4"),
        (("corps 2 E4 E5", "end"), "corps 1 D7 E6", None),
    ],
)
async def test_a_plan_is_held_for_an_enemy_on_or_near_what_it_touches(server, orders, enemy, why):
    table = await server.table(FAR)
    await plan(table, "saxony", *orders)
    await table.play(f"rusviet: {enemy}")
    assert (f"you would be called instead: {why}" in (await table.panel("saxony")).text) == bool(why)
    await table.play("rusviet: end")
    assert list(await table.waiting()) == ["saxony" if why else "polania"]
    assert (f"was not played: {why}." if why else "was played") in (await table.panel("saxony")).text


async def test_a_gate_newly_in_danger_holds_a_plan_unless_its_fallback_mends_that(server):
    war = FRONT.replace("[2, 5]", '[2, 5]\nairship = "E4"\naboard = 3').replace("G1 = 1", "G1 = 1, H2 = 9")
    for number, fallback in enumerate(("pass", "produce G1=5")):
        table = await server.table(war, channel=server.guild.create_text_channel(f"war-{number}"))
        await table.tap("saxony", await plan(table, "saxony", "pass", "bolster cards"), "Add a fallback")
        await plan(table, "saxony", fallback)
        await table.play("rusviet: airship E4 F4 F3", "rusviet: end", "rusviet: pass")
        told = (await table.panel("saxony")).text
        assert re.search("was not played: your gate .. is newly in danger from Rusviet", told), told
        assert ("Nor was its fallback" in told) == (fallback == "pass"), told


async def test_a_plan_can_be_played_whatever_happens_or_fall_back_or_be_played_after_all(server):
    choices = {"Play it whatever happens": THINNING, "Add a fallback": ("bolster power",), None: THINNING}
    for number, (choice, orders) in enumerate(choices.items()):
        table = await server.table(FAR, channel=server.guild.create_text_channel(f"war-{number}"))
        seen = await table.tap("saxony", await plan(table, "saxony", *THINNING), *filter(None, [choice]))
        if choice == "Add a fallback":
            await table.tap("saxony", seen, "Bolster", "+4 power", "Plan: Bolster")
        await table.play("rusviet: corps 3 D6 E5", "rusviet: end")
        if choice is None:
            await table.tap("saxony", None, "Play my plan anyway")
        assert (await played(table))[2:] == [f"saxony: {order}" for order in orders]


async def test_a_plan_is_changed_and_dropped(server):
    table = await server.table(FRONT)
    seen = await plan(table, "saxony", "corps 2 E4 D4", "end", "bolster power", "pass")
    seen = await table.tap("saxony", seen, "Drop round 3", "Round 1…", "Change round 1", "Take back", *MARCH[:-1], "1")
    await table.tap("saxony", seen, "End turn", "Plan: End turn")
    await table.play("rusviet: pass", "rusviet: pass", "rusviet: pass")
    assert [line[8:] for line in await played(table) if "saxony" in line] == ["corps 1 E4 D4", "end", "bolster power"]


async def test_no_plan_is_offered_for_changing_while_another_is_half_made(server):
    table = await server.table(FRONT)
    listed = await plan(table, "saxony", "bolster power")
    assert {"Change round 1", "Add a fallback"} <= set(listed.labels)
    listed = await table.tap("saxony", await plan(table, "saxony", "corps 2 E4 D4"), "My plans", "Round 1…")
    assert "Drop round 1" in listed.labels
    assert not {"Change round 1", "Add a fallback"} & set(listed.labels)


async def test_a_planned_attack_goes_on_after_its_battle_and_leaves_out_what_it_lost(server):
    war = FRONT.replace("cards = [2, 5]", 'cards = [2, 5]\nstructures = { mill = "E5" }')
    table = await server.table(war)
    listed = (await plan(table, "saxony", "corps 3 E4 E5", "fight E5", "raze E5", "end")).text
    assert "supposes that you win" in listed
    assert "lost nothing" not in listed
    await table.play("rusviet: pass")
    assert table.last.pinged == table.ids("saxony", "rusviet")
    await table.play("saxony: bid 0", "rusviet: bid 7")
    assert (await played(table))[-1] == "saxony: end"
    assert "It could not raze E5, and left that out" in (await table.panel("saxony")).text


async def test_an_attacker_who_waits_plans_the_rest_of_its_turn(server):
    server.fakes.skip_drawing()
    table = await server.first_half(FRONTIER.replace('"G1"', '"F6"'))
    await table.play("rusviet: character E5 F6, halt, fight F6", "rusviet: bid 0")
    await table.tap("rusviet", None, "Plan the rest of this turn", "End turn")
    await table.play("saxony: bid 1")
    assert (await played(table))[-1] == "rusviet: end"


async def test_a_plan_stops_at_an_encounter_without_showing_one(server):
    server.fakes.skip_drawing()
    table = await server.first_half(FRONTIER)
    seen = await plan(table, "saxony", "character G1 G2", "halt")
    assert "It stops at an encounter card, and calls you" in seen.text
    assert "ncounter" not in seen.text.replace("It stops at an encounter card", "")
    await plan(table, "saxony", "bolster power, end")
    await table.play("rusviet: bolster power, end")
    assert await table.waiting() == {"saxony": "encounter"}
    assert table.last.pinged == table.ids("saxony")
    assert "Round 2: bolster for power." in (await table.panel("saxony")).text


async def test_a_slip_out_of_turn_plans_no_turn(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    assert "Your plan for round 2: **pass**?" in await table.say("rusviet", "war pass")
    assert "Nothing was played" in await table.say("rusviet", "war order", text="corps 1 E5 D6")
    await table.play("saxony: pass")
    assert list(await table.waiting()) == ["rusviet"]
    assert "was not played: you had not finished it" in (await table.panel("rusviet")).text


async def test_what_is_illegal_now_and_then_is_refused_for_both_reasons(server):
    table = await server.table(FRONT)
    told = await table.say("saxony", "war order", text="corps 9 E4 D4")
    assert re.match(r"🚫 It is Rusviet's turn.* It cannot be planned either\. .*\(rule 4", told), told
    assert await table.suggested("saxony", "war corps", "from") == ["E4"]

    table = await server.first_half(NEW_GAME, channel=server.guild.create_text_channel("scythe"))
    told = await table.say("saxony", "scythe order", text="bolster power, produce G1")
    assert re.match("🚫 It is Rusviet's turn.* either. Nothing was played, because of .produce G1", told), told


async def test_no_button_or_typed_order_of_a_plan_acts_once_the_turn_has_come(server):
    table = await server.table(FRONT)
    asked = await table.tap("saxony", None, "Plan my next turn", "Pass")
    await table.play("rusviet: pass")
    assert OUT_OF_DATE in (await table.tap("saxony", asked, "Plan: Pass")).text

    real = await table.tap("saxony", None, "Pass")
    await table.play("saxony: bolster power")
    assert "an earlier moment" in (await table.tap("saxony", real, "Pass")).text
    await plan(table, "saxony", "corps 2 E4 D4")
    await table.play("rusviet: pass")
    assert "Your turn came while you were planning" in await table.say("saxony", "war pass")
    assert await played(table) == ["rusviet: pass", "saxony: bolster power", "rusviet: pass"]
    await table.play("saxony: pass")
    assert (await played(table))[-1] == "saxony: pass"


async def test_undo_asks_which_order_is_meant_while_planning(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    await plan(table, "rusviet", "corps 1 E5 D6")
    asked = await server.use(table.players["rusviet"], table.channel, "war undo")
    assert "so far" not in (await table.tap("rusviet", asked, "The planned order")).text
    assert await played(table) == ["rusviet: pass"]


async def test_a_played_plan_is_not_played_again_when_its_turn_is_taken_back(server):
    table = await server.table(THREE)
    await plan(table, "saxony", "bolster power", "pass")
    await table.play("rusviet: pass")
    await server.pass_time(HOUR)
    assert "round 2 (pass) was dropped: the turn before it was taken back" in await table.say("saxony", "war undo")
    assert await played(table) == ["rusviet: pass"]
    assert list(await table.waiting()) == ["saxony"]


async def test_a_held_plan_stands_again_after_an_undo_and_is_gone_after_its_turn(server):
    table = await server.table(FAR)
    await plan(table, "saxony", *THINNING, "pass")
    await table.play("rusviet: corps 3 D6 E5", "rusviet: end")
    for _ in range(2):
        await table.say("rusviet", "war undo")
    await table.play("rusviet: pass")
    assert await played(table) == ["rusviet: pass", "saxony: corps 1 E4 D4", "saxony: end"]

    await server.pass_time(HOUR)
    await plan(table, "saxony", "corps 2 E4 E5", "end", "pass")
    await table.play("polania: pass", "rusviet: pass", "polania: pass", "rusviet: corps 3 D6 E5", "rusviet: end")
    await table.panel("saxony")
    assert "your turn of round 3 was played in another way" in await table.play("saxony: bolster power")
    await table.play("polania: pass", "rusviet: pass")
    assert list(await table.waiting()) == ["saxony"]


async def test_an_override_is_heeded_and_a_pause_keeps_a_plan_waiting(server):
    table, moderator = await server.table(THREE), server.member("moderator", manage_guild=True)
    await plan(table, "saxony", "bolster power")
    await plan(table, "polania", "produce D2=5")
    await overrule(table, moderator, "pause")
    await table.play("rusviet: pass")
    await overrule(table, moderator, "set", faction="polania", what="coins", value="3")
    assert list(await table.waiting()) == ["saxony"]
    await overrule(table, moderator, "resume")
    assert list(await table.waiting()) == ["polania"]
    assert "it is no longer legal. Produce costs 10 coins, and you have 3" in (await table.panel("polania")).text


async def test_the_first_turn_is_planned_while_others_still_deploy(server):
    table = await server.table(FINISHED_GAME)
    await table.play("saxony: exchange G1 F3")
    await table.tap("rusviet", None, "Deploy", "Spread", "Seal it", "Next: Bolster?")
    await table.tap("saxony", None, "Deploy", "Spread", "Seal it")
    assert (await played(table))[-1] == "rusviet: bolster power"


async def as_others_see_it(path, first_half, orders, fallback=None):
    """Everything that Rusviet and an onlooker are sent, with the times, until the next reminder."""
    fakes = Fakes(seeds=count(1), pace=no_pace, connect=InlineConnection)
    fakes.skip_drawing()
    async with running(path, fakes) as server:
        table = await (server.first_half(FRONTIER) if first_half else server.table(FAR))
        onlooker, told = server.member("onlooker"), []
        if orders:
            seen = await plan(table, "saxony", *orders)
        if fallback:
            await table.tap("saxony", seen, "Add a fallback")
            await plan(table, "saxony", fallback)
        for order in ("character E5 F6, halt", "end") if first_half else ("corps 3 D6 E5", "end"):
            await server.pass_time(5 * MINUTE)
            told += [await table.play(f"rusviet: {order}"), (await table.panel("rusviet")).labels]
            told += [await table.say(onlooker, look) for look in ("status", "log", "play")]
            told += [await table.deadline(faction) for faction in ("rusviet", "saxony")]
        await server.pass_time(19 * HOUR)
        told += [(post.text, post.labels, len(post.pinged), post.message.flags) for post in table.posts()]
        return re.sub(r"\d{17,}", "id", repr(told))


@pytest.mark.parametrize(
    ("first_half", "plans"),
    [
        (False, [(*THINNING, "pass"), ("corps 2 E4 E5", "end")]),
        (True, [("character G1 G2",)]),
    ],
)
async def test_nothing_tells_the_others_that_a_plan_exists_or_was_held(tmp_path, first_half, plans):
    without, *others = [
        await as_others_see_it(tmp_path / f"{number}.db", first_half, orders)
        for number, orders in enumerate([(), *plans])
    ]
    assert "⏰" in without
    assert others == [without] * len(plans)


async def test_a_played_turn_tells_nothing_of_a_plan_that_it_replaced_or_of_those_that_follow(tmp_path):
    alone = await as_others_see_it(tmp_path / "alone.db", False, ["bolster power"])
    assert "bolstered" in alone
    assert await as_others_see_it(tmp_path / "fallback.db", False, THINNING, "bolster power") == alone
    assert await as_others_see_it(tmp_path / "three.db", False, ["bolster power", *THINNING, "pass"]) == alone


async def test_a_planned_attack_against_a_standing_defence_calls_neither_side(server):
    server.fakes.skip_drawing()
    table = await server.table(THREE)
    await table.say("rusviet", "battle standing", rest="Thrifty", always=True)
    seen = await table.tap("saxony", None, "Plan my next turn", "Move", "Divisions E4", "E5", "3", "Plan my attack")
    seen = await table.tap("saxony", seen, "Plan: All in", "Attack, then end my turn")
    assert "⚔️ In battle: All in." in seen.text

    await table.play("rusviet: pass")
    assert list(await table.waiting()) == ["polania"]
    own = [line[8:] for line in await played(table) if line.startswith("saxony")]
    assert (own[:3], own[-1]) == (["corps 3 E4 E5", "fight E5", "bid 6 cards 4"], "end")


async def test_a_planned_attack_of_the_first_half_carries_its_bid(server):
    server.fakes.skip_drawing()
    table = await server.first_half(BORDER)
    await plan(table, "saxony", "character F6 E5, halt")
    await table.tap("saxony", None, "Go on planning", "Plan my attack", "Attack, then end my turn")
    await table.play("rusviet: bolster cards, end")
    assert table.last.pinged >= table.ids("rusviet")
    await table.play("rusviet: bid 0")
    await server.pass_time(5 * MINUTE)
    assert (await played(table))[-1] == "saxony: end"


@pytest.mark.parametrize("foreseen", [True, False])
async def test_a_plan_places_a_sixth_star_only_if_it_did_so_on_the_copy(server, foreseen):
    server.fakes.skip_drawing()
    table = await server.first_half(LAST_STAR if foreseen else LAST_STAR.replace("power = 14", "power = 10"))
    await table.play("rusviet: choose trade, end")
    assert "Next: Bolster?" not in (await table.panel("rusviet")).labels or not foreseen
    listed = await plan(table, "rusviet", "bolster power, end")
    assert ("It places a sixth star, and ends this half with you in place 1." in listed.text) == foreseen
    if not foreseen:
        moderator = server.member("moderator", manage_guild=True)
        await overrule(table, moderator, "set", faction="rusviet", what="power", value="14")
    await table.play("saxony: choose trade, end")
    assert ("rusviet: bolster power" in await played(table)) == foreseen
    assert ("was not played: it would place a sixth star" in (await table.panel("rusviet")).text) != foreseen


BUILDER = """
start = "standard"
seed = 7
[factions.rusviet]
mat = "industrial"
coins = 20
power = 7
character = "E5"
stars = ["combat", "combat", "power", "popularity", "objective"]
workers = ["D7", "E7"]
structures = { mill = "E7", mine = "E6", armory = "D6" }
[factions.saxony]
mat = "agricultural"
character = "F6"
coins = COINS
power = 7
[resources]
D7 = { wood = 3 }
"""


@pytest.mark.parametrize(("coins", "goes_on"), [(0, True), (46, False)])
async def test_a_plan_does_not_end_the_half_in_a_place_that_its_lost_battle_has_made_worse(server, coins, goes_on):
    table = await server.first_half(BUILDER.replace("COINS", str(coins)))
    await table.play("rusviet: character E5 F6, halt, fight F6", "rusviet: bid 0")
    await plan(table, "rusviet", "build monument D7")
    await table.play("saxony: bid 1")
    assert ("rusviet: build monument D7" in await played(table)) == goes_on
    if not goes_on:
        assert table.last.pinged == table.ids("rusviet")
        assert "(build the monument on D7) was dropped: it would" in (await table.panel("rusviet")).text


async def test_the_rest_of_a_turn_that_ends_without_it_is_dropped_with_a_notice_in_plain_words(server):
    table = await server.table(FRONT.replace("cards = [3, 4]", 'cards = [3, 4]\nstructures = { mill = "E4" }'))
    moderator = server.member("moderator", manage_guild=True)
    await table.play(*ATTACK, "rusviet: bid 0")
    await plan(table, "rusviet", "raze E4", "end")
    await overrule(table, moderator, "skip")
    told = (await table.panel("rusviet")).text
    assert "Your plan for the rest of round 1 (raze E4) was dropped: the turn had ended by then." in told
