"""Nobody gains time by an undo or by leaving, and nobody gains or loses any when the clock is set."""

import re

import pytest

from tests.bot.driver import DAY, HOUR, MINUTE
from tests.bot.wars import ASSAULT, FINISHED_GAME, FRONT, SIEGE, THREE


async def left(table, faction):
    """The seconds to the deadline that /status shows."""
    status = await table.say(faction, "status")
    return int(re.search(rf"{faction.title()}: due <t:(\d+)", status)[1]) - table.server.clock.now


def said(table, words):
    return sum(words in post.text for post in table.posts())


async def test_an_undo_costs_the_time_that_the_next_seat_has_used(server):
    table = await server.table(FRONT, pace="live")
    for remaining in (200, 100):
        await table.play("rusviet: pass")
        await server.pass_time(100)
        await table.say("rusviet", "war undo")
        assert await left(table, "rusviet") == remaining


async def test_passing_and_undoing_keeps_no_turn_open_beyond_its_time_and_the_last_minute(server):
    table = await server.table(FRONT, pace="live")
    await table.play("rusviet: pass")
    await server.pass_time(290)
    await table.say("rusviet", "war undo")
    assert await left(table, "rusviet") == MINUTE
    await table.play("rusviet: pass")
    await server.pass_time(290)
    assert "Undo" not in (await table.panel("rusviet")).labels
    assert "the time that you had left has run out" in await table.say("rusviet", "war undo")
    assert await left(table, "saxony") == 10

    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    await table.tap("saxony", table.last, "Agree")
    assert await left(table, "rusviet") == 5 * MINUTE


async def test_an_undo_costs_nothing_for_an_outage_or_a_pause(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    await server.pass_time(HOUR)
    await server.pass_time(3 * DAY, up=False)
    for faction in ("rusviet", "saxony"):
        await table.say(faction, "game pause")
    await server.pass_time(3 * DAY)
    await table.say("saxony", "game resume")
    await table.say("rusviet", "war undo")
    assert await left(table, "rusviet") == 23 * HOUR


async def test_undoing_a_move_leaves_the_deadline_alone(server):
    table = await server.table(FRONT)
    await table.play("rusviet: corps 1 E5 D6")
    await server.pass_time(HOUR)
    await table.play("rusviet: end")
    await server.pass_time(HOUR)
    for _ in range(2):
        await table.say("rusviet", "war undo")
        assert await left(table, "rusviet") == 22 * HOUR


async def test_undoing_a_planned_turn_costs_the_time_since(server):
    table = await server.table(THREE)
    await table.tap("saxony", None, "Next: Bolster?")
    await table.play("rusviet: pass")
    await server.pass_time(5 * HOUR)
    await table.say("saxony", "war undo")
    assert await left(table, "saxony") == 19 * HOUR


async def test_undoing_an_exchange_does_not_renew_its_time(server):
    table = await server.table(FINISHED_GAME)
    await server.pass_time(10 * HOUR)
    await table.play("saxony: exchange G1 F3")
    await server.pass_time(HOUR)
    await table.say("saxony", "war undo")
    assert await left(table, "saxony") == 13 * HOUR


async def test_the_time_after_a_retreat_is_taken_from_the_battle_if_it_is_undone(server):
    table = await server.table(SIEGE)
    await server.pass_time(23 * HOUR)
    await table.play(*ASSAULT, "rusviet: bid 0", "saxony: bid 0")
    for remaining in (19, 14):
        await table.play("rusviet: retreat")
        await server.pass_time(5 * HOUR)
        await table.say("rusviet", "war undo")
        assert await left(table, "rusviet") == remaining * HOUR


@pytest.mark.parametrize("detour", [None, "a friend", "forgotten"])
async def test_leaving_and_rejoining_does_not_refill_a_battles_time(server, detour):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT, "rusviet: bid 0")
    await server.pass_time(20 * HOUR)
    await table.play("saxony: bid 0")
    if detour == "forgotten":
        confirm = await server.use(table.players["saxony"], table.channel, "me forget")
        await table.tap("saxony", confirm, confirm.labels[0])
    else:
        await table.say("saxony", "game leave")
    if detour == "a friend":
        assert "You play" in await table.say(server.member("friend"), "game join")
    assert "You play" in await table.say("saxony", "game join")
    await table.play("rusviet: press")
    assert await left(table, "saxony") == 4 * HOUR


async def test_leaving_and_rejoining_does_not_win_back_a_battle_whose_time_ran_out(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT, "rusviet: bid 0")
    await server.pass_time(DAY)
    await table.say("saxony", "game leave")
    await table.say("saxony", "game join")
    await table.play("rusviet: press", "rusviet: bid 0")
    assert "Saxony: due" not in await table.say("saxony", "status")


@pytest.mark.parametrize("jumps", [(-HOUR,), (3 * DAY,), (3 * DAY, -3 * DAY)], ids=["back", "ahead", "corrected"])
@pytest.mark.parametrize("restart", [False, True])
async def test_a_turn_keeps_its_time_when_the_clock_is_set(server, jumps, restart):
    table = await server.table(FRONT, pace="live")
    await server.pass_time(MINUTE)
    for jump in jumps:
        server.clock.now += jump
        await (server.restart() if restart else server.pass_time(0, up=False))
        assert await left(table, "rusviet") == 4 * MINUTE
    await server.pass_time(MINUTE, up=False)
    assert await left(table, "rusviet") == 3 * MINUTE

    await server.pass_time(20 * MINUTE, up=False)  # the next outage is given back
    assert await left(table, "rusviet") == 3 * MINUTE
    for _ in range(3):
        assert not said(table, "ran out of time")
        await server.pass_time(MINUTE, up=False)
    assert said(table, "ran out of time")


@pytest.mark.parametrize(("pace", "seconds", "outage"), [("daily", DAY, 5 * HOUR), ("live", 5 * MINUTE, 20)])
async def test_the_prompt_shows_the_deadline_that_an_outage_has_moved(server, pace, seconds, outage):
    table = await server.table(FRONT, pace=pace)
    posts = len(table.posts())
    server.clock.now += outage
    await server.restart()
    for _ in range(2):
        await server.pass_time(0)
    assert f"Due <t:{server.clock.now + seconds}:R>" in table.last.text
    assert len(table.posts()) == posts


@pytest.mark.parametrize("stands", ["away", "quiet hours"])
async def test_an_undo_mints_no_time_while_the_next_seats_clock_stands(server, stands):
    table = await server.table(FRONT, pace="live")
    if stands == "away":
        await table.say("saxony", "game away", days=2)
    else:
        await table.say("saxony", "me settings", time_zone="UTC", quiet_from=12, quiet_hours=10)
    await table.play("rusviet: pass")
    await server.pass_time(9 * HOUR)
    assert "the time that you had left has run out" in await table.say("rusviet", "war undo")


async def test_while_the_next_seat_is_away_an_undo_costs_the_time_outside_ones_own_quiet_hours(server):
    table = await server.table(FRONT)
    await table.say("saxony", "game away", days=2)
    await table.say("rusviet", "me settings", time_zone="UTC", quiet_from=14, quiet_hours=3)
    await table.play("rusviet: pass")
    await server.pass_time(9 * HOUR)
    await server.pass_time(HOUR, up=False)
    await table.say("rusviet", "war undo")
    assert await left(table, "rusviet") == 18 * HOUR


async def test_a_newcomer_gets_time_and_away_days_which_do_not_go_back_to_the_owner(server):
    table, friend = await server.table(SIEGE), server.member("friend")
    await table.play(*ASSAULT, "rusviet: bid 0")
    await server.pass_time(23 * HOUR)
    await table.play("saxony: bid 0")
    await table.say("saxony", "game away", days=3)
    await table.say("saxony", "game leave")
    await table.say(friend, "game join")
    await table.play("rusviet: press")
    assert "7 away days left" in await table.say(friend, "game away", days=0)
    assert f"Saxony: due <t:{server.clock.now + 6 * HOUR}" in await table.say(friend, "status")
    await table.say("saxony", "game join")
    assert await left(table, "saxony") == HOUR
    assert "4 away days left" in await table.say("saxony", "game away", days=0)
