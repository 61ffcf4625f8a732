"""Battle plans and standing defence plans."""

import re
from itertools import repeat

from bot.games.session.deadlines import PLAN_DELAY
from tests.bot.driver import DAY
from tests.bot.wars import ASSAULT, ATTACK, FRONT, SIEGE

STUBBORN = ("Plan: Steady", "Bid 1 power", "Add no cards")


async def test_plans_are_offered_before_a_bid_by_hand(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT)
    panel = await table.tap("saxony", table.last, "Plan or bid")
    assert panel.labels[:5] == [
        "Plan: Steady",
        "Plan: All in",
        "Plan: Thrifty",
        "Plan: Just enough",
        "Plan: By the odds",
    ]
    assert panel.labels[5] == "Bid by hand"
    assert "It begins at once: **bid 7 power + card" in (await table.tap("saxony", panel, "Plan: All in")).text


async def test_a_battle_of_many_rounds_costs_each_player_one_visit_and_is_one_post(server):
    table = await server.table(SIEGE)
    before = len(table.posts())
    visit = ("Move", "Divisions E5", "E4", "20", "Fight", "Fight", *STUBBORN, "Never retreat", "Use it, then end")
    await table.tap("rusviet", table.last, *visit)
    await server.pass_time(3600)
    answer = await table.tap("saxony", table.last, "Plan or bid", "Plan: Thrifty", "Bid 0 power", "Use this plan")

    battle = "".join(post.text for post in table.posts()[before:] if "**Round" in post.text)
    assert len(re.findall("Rusviet bid", battle)) >= 5
    assert "Saxony wins at E4" in battle
    assert sum("Battle at E4" in post.text for post in table.posts()) == 1
    assert "Your plan at E4, round 5: bid 0 power." in answer.text
    await server.pass_time(PLAN_DELAY[1])
    assert "(Saxony): it is your turn" in table.last.text
    told = (await table.panel("rusviet")).text
    assert "Your plan at E4, round 5: bid 1 power." in told
    assert "Your plan" not in (await table.panel("rusviet")).text


async def test_a_plan_leaves_the_turn_open_if_there_is_something_to_raze(server):
    table = await server.table(FRONT.replace("power = 6\ncards = [3, 4]", 'structures = { mill = "E4" }'))
    await table.play(*ATTACK)
    panel = await table.tap("rusviet", None, "Plan: All in", "Use it, then end")
    await server.pass_time(PLAN_DELAY[1])
    assert "Raze" in panel.labels
    assert list(await table.waiting()) == ["rusviet"]


async def test_an_attacker_whose_plan_ended_the_battle_is_called_back(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT)
    await table.tap("rusviet", None, "Plan: Steady", "Retreat after the next round", "Use this plan")
    await table.play("saxony: bid 0")
    await server.pass_time(PLAN_DELAY[1])
    assert ("your turn goes on" in table.last.text, table.last.pinged) == (True, table.ids("rusviet"))


async def test_a_plan_does_not_answer_while_its_owner_is_known_to_be_away(server):
    table = await server.table(SIEGE)
    await table.tap("saxony", None, "More…", "Standing defence plan", "Use this plan")
    await table.say("saxony", "game away", days=1)
    await table.play(*ASSAULT, "rusviet: bid 0")
    await server.pass_time(DAY)
    assert list(await table.waiting()) == ["saxony"]
    await server.pass_time(PLAN_DELAY[1])
    assert list(await table.waiting()) == ["rusviet"]


async def test_a_substitute_learns_nothing_of_the_last_holders_plans(server):
    table = await server.table(SIEGE)
    await table.tap("saxony", None, "More…", "Standing defence plan", "Use this plan")
    await table.play(*ASSAULT)
    await server.pass_time(PLAN_DELAY[1])
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE games SET books = json_set(books, '$.seats.saxony.minded', json('true'))")
    guest = server.member("guest")
    await table.say(guest, "game join")
    assert "Your plan" not in (await table.panel(guest)).text


async def test_a_plan_can_be_changed_or_dropped_between_rounds_and_ends_with_its_battle(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT)
    await table.tap("saxony", None, *STUBBORN, "Use this plan")
    await table.play("rusviet: bid 0")
    await table.tap("saxony", None, "Change plan", "Bid 2 power", "Use this plan")
    await table.play("rusviet: press", "rusviet: bid 0")
    await server.pass_time(PLAN_DELAY[1])
    assert "Saxony bid 2 power" in "".join(post.text for post in table.posts())

    await table.tap("saxony", None, "Drop plan")
    await table.play("rusviet: press", "rusviet: bid 0")
    await server.pass_time(PLAN_DELAY[1])
    assert list(await table.waiting()) == ["saxony"]

    await table.tap("saxony", None, *STUBBORN, "Use this plan")
    await table.play("rusviet: retreat", "rusviet: end", "saxony: pass", "rusviet: pass", "saxony: pass")
    await table.play("rusviet: corps 5 E5 E4", "rusviet: fight E4")
    assert "Plan: Steady" in (await table.panel("saxony")).labels


async def test_an_attacker_by_hand_presses_and_bids_again_in_one_visit(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT, "rusviet: bid 0", "saxony: bid 0")
    await table.tap(
        "rusviet", table.last, "Press on or retreat", "Press on", "Bid by hand", "1", "No card", "Seal the bid"
    )
    assert list(await table.waiting()) == ["saxony"]


async def as_the_attacker_sees_it(server, planned):
    """Two rounds in which Saxony bids 1 after two minutes: by a standing plan, or by hand."""
    table = await server.table(SIEGE, channel=server.guild.create_text_channel("front"))
    began, seen = server.clock.now, []
    if planned:
        await table.tap("saxony", None, "More…", "Standing defence plan", *STUBBORN[1:], "Use this plan")
    for opener in (ASSAULT, ("rusviet: press",)):
        seen.append(await table.play(*opener, "rusviet: bid 0"))
        await server.pass_time(PLAN_DELAY[0] - 1)
        seen += [(await table.panel("rusviet")).text, await table.say("rusviet", "status")]
        await server.pass_time(PLAN_DELAY[1] - PLAN_DELAY[0] + 1)
        if not planned:
            await table.play("saxony: bid 1")
        seen += [f"{post.text} {post.labels}" for post in table.posts()]
    relative = [re.sub(r"(?<=<t:)\d+", lambda time: str(int(time[0]) - began), text) for text in seen]
    return [re.sub(r"<@\d+>", "@", text) for text in relative], table


async def test_neither_words_nor_timing_show_that_a_bid_came_from_a_plan(server):
    server.fakes.seeds = repeat(4)
    (by_hand, awake), (by_plan, asleep) = [await as_the_attacker_sees_it(server, planned) for planned in (False, True)]
    assert by_hand == by_plan
    assert any(awake.ids("saxony") == post.pinged for post in awake.posts())
    assert any(asleep.ids("saxony") == post.pinged for post in asleep.posts())


async def test_a_standing_plan_meets_an_attackers_plan_at_once_and_can_be_turned_off(server):
    table = await server.table(SIEGE)
    await table.tap("saxony", None, "More…", "Standing defence plan", "Use this plan")
    await table.play(*ASSAULT)
    answer = await table.tap("rusviet", None, "Plan: All in", "Use this plan")
    assert "End turn" in answer.labels
    assert "defend by hand" in (await table.tap("saxony", None, "More…", "Standing defence plan", "Turn off")).text


async def test_a_plan_outlives_a_restart_and_never_counts_as_a_miss(server):
    table = await server.table(SIEGE)
    await table.tap("saxony", None, "More…", "Standing defence plan", "Use this plan")
    await table.play(*ASSAULT, "rusviet: bid 0")
    await server.restart()
    await server.pass_time(2 * DAY)
    assert list(await table.waiting()) == ["rusviet"]
    assert not any("ran out of time" in post.text for post in table.posts())
