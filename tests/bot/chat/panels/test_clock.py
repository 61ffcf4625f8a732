"""Deadlines, reminders, quiet hours and downtime, on an injected clock that begins at noon in UTC."""

import asyncio

import pytest

from bot.store.games import Person
from rules.war.orders import Bid, Pass
from tests.bot.driver import DAY, HOUR, MINUTE, START
from tests.bot.wars import ASSAULT, FINISHED_GAME, FRONT, SIEGE


def count_posts(table, words):
    return sum(words in post.text for post in table.posts())


@pytest.mark.parametrize(
    ("pace", "seconds"), [("live", 5 * MINUTE), ("Daily", DAY), ("relaxed", 3 * DAY), ("1d 6h", 30 * HOUR)]
)
async def test_the_pace_sets_the_deadline_which_is_shown_as_a_timestamp(server, pace, seconds):
    table = await server.table(FRONT, pace=pace)
    assert await table.deadline("rusviet") == START + seconds
    for text in (table.last.text, (await table.panel("rusviet")).text, await table.say("saxony", "status")):
        assert f"<t:{START + seconds}:R>" in text


async def test_with_no_pace_nothing_ever_falls_due(server):
    table = await server.table(FRONT, start=False)
    assert "no clock" in await table.say("rusviet", "game rules", pace="none")
    await table.say("rusviet", "game start")
    posts = table.posts()
    await server.pass_time(400 * DAY)
    assert table.posts() == posts
    assert "no clock" in await table.say("rusviet", "game away", days=1)


@pytest.mark.parametrize("pace", ["soon", "12", "1:30", "10 seconds", "15 days", "-3h", "9" * 40 + "h"])
async def test_a_pace_that_cannot_be_is_refused(server, pace):
    answer = await server.use(server.member("host"), server.channel, "game new", pace=pace)
    assert answer.text.startswith("🚫")
    assert not server.channel.threads


async def test_one_reminder_comes_and_then_the_computer_takes_the_turn(server):
    table = await server.table(FRONT)
    await server.pass_time(18 * HOUR - 1)
    assert count_posts(table, "⏰") == 0
    await server.pass_time(1)
    assert (table.last.pinged, "Move" in table.last.labels) == (table.ids("rusviet"), True)
    await table.play("rusviet: corps 1 E5 D6")
    await server.pass_time(6 * HOUR - 1)
    assert (count_posts(table, "⏰"), count_posts(table, "ran out of time")) == (1, 0)

    await server.pass_time(1)
    assert count_posts(table, "ran out of time. The computer decides the rest of this turn") == 1
    assert "saxony" in await table.waiting()
    assert await table.deadline("saxony") == START + 2 * DAY


async def test_everybody_who_is_late_to_deploy_is_reminded_and_deployed_for(server):
    table = await server.table(FINISHED_GAME)
    await table.play("saxony: exchange G1 F3")
    await server.pass_time(18 * HOUR)
    assert table.last.pinged == table.ids("rusviet", "saxony")
    await server.pass_time(6 * HOUR)
    assert "The war begins" in table.last.text
    assert await table.deadline("rusviet") == START + 2 * DAY


async def test_a_whole_battle_has_one_budget_for_each_side(server):
    server.fakes.decide = lambda level, view, seed: Bid(view.faction, 0)
    table = await server.table(SIEGE)
    await server.pass_time(2 * HOUR)
    await table.play(*ASSAULT)
    for used in (10 * HOUR, 20 * HOUR):
        await table.play("rusviet: bid 0")
        await server.pass_time(10 * HOUR)
        await table.play("saxony: bid 0", "rusviet: press")
        assert await table.deadline("saxony") == server.clock.now + DAY - used
        assert await table.deadline("rusviet") == server.clock.now + DAY
    await table.play("rusviet: bid 0")
    await server.pass_time(4 * HOUR)

    await table.play("rusviet: press")
    assert list(await table.waiting()) == ["rusviet"]
    assert (count_posts(table, "the rest of this battle"), count_posts(table, "⏰")) == (1, 1)
    await table.play("rusviet: bid 0", "rusviet: retreat")
    assert await table.deadline("rusviet") == server.clock.now + 22 * HOUR


async def test_quiet_hours_are_offered_on_joining_and_set_by_taps(server):
    table = await server.table(FRONT, start=False)
    await table.say("saxony", "game leave")
    joined = await table.tap("saxony", table.last, "Join", "Draw one by lot")
    screen = await table.tap("saxony", joined, "Set my time zone", "Time zone", "Asia", "Tokyo", "Quiet for 10 hours")
    assert "Asia/Tokyo, where it is 21:00" in screen.text
    assert "Quiet for 11 hours" not in screen.labels
    assert "From 22:00 to 8:00 (Asia/Tokyo)" in (await table.tap("saxony", screen, "From 22:00")).text
    assert 'Did you mean "Europe/Berlin"?' in await table.say("saxony", "me settings", time_zone="Berlinn")


async def test_in_quiet_hours_the_clock_stands_and_the_ping_waits_for_the_morning(server):
    table = await server.table(FRONT, pace="4 hours")
    await table.say("saxony", "me settings", time_zone="new york", quiet_from=1, quiet_hours=8)  # 6:00 to 14:00 UTC
    await table.play("rusviet: pass")
    assert table.last.pinged == set()
    assert await table.deadline("saxony") == START + 6 * HOUR

    await server.pass_time(2 * HOUR - 1)
    assert table.last.pinged == set()
    await server.pass_time(1)
    assert (table.last.pinged, "Move" in table.last.labels) == (table.ids("saxony"), True)


async def test_other_pings_are_held_too_but_not_for_somebody_who_has_looked_in(server):
    table = await server.table(FRONT)
    await table.say("saxony", "me settings", quiet_from=11, quiet_hours=3)
    await table.play("rusviet: truce offer saxony E4 rounds 1")
    assert table.last.pinged == set()
    await server.pass_time(2 * HOUR)
    assert table.last.pinged == table.ids("saxony")

    await table.say("saxony", "me settings", quiet_from=14)
    await table.play("rusviet: pass", "saxony: pass")
    await server.pass_time(3 * HOUR)
    assert table.last.pinged == table.ids("rusviet")


async def test_moving_the_quiet_hours_does_not_move_a_running_deadline(server):
    table = await server.table(FRONT)
    await table.say("rusviet", "me settings", quiet_from=12, quiet_hours=10)
    await table.play("rusviet: corps 1 E5 D6")
    assert await table.deadline("rusviet") == START + DAY


async def test_direct_messages_are_opt_in_and_fall_back_to_the_channel(server):
    table = await server.table(FRONT)
    await table.say("saxony", "me settings", dms=True)
    await table.play("rusviet: pass")
    (message,) = server.direct_messages(table.players["saxony"])
    assert f"needs you, as Saxony: <#{table.channel.id}>" in message
    assert table.last.pinged == set()

    await table.play("saxony: pass")
    assert server.direct_messages(table.players["rusviet"]) == []
    server.fail("POST", f"/channels/{table.players['saxony'].user.dm_channel.id}/messages", status=403, code=50007)
    await table.play("rusviet: pass")
    assert table.last.pinged == table.ids("saxony")


async def test_away_days_stop_the_clock_and_run_out(server):
    table = await server.table(FRONT)
    await server.pass_time(4 * HOUR)
    assert "2 away days left" in (await table.tap("rusviet", None, "More…", "Away days", "5 days")).text
    assert "Rusviet is away" in table.last.text
    assert await table.deadline("rusviet") == server.clock.now + 5 * DAY + 20 * HOUR

    await server.pass_time(2 * DAY + HOUR)
    assert "4 away days left" in await table.say("rusviet", "game away", days=0)
    assert await table.deadline("rusviet") == server.clock.now + 20 * HOUR
    assert "🚫 You have 4 away days left" in await table.say("rusviet", "game away", days=5)
    await table.say("rusviet", "game away", days=4)
    await server.pass_time(4 * DAY)
    assert table.last.pinged == table.ids("rusviet")


@pytest.mark.parametrize("outage", ["restart", "sleep", "disconnect"])
async def test_time_in_which_the_bot_was_down_is_given_back(server, outage):
    table = await server.table(FRONT)
    await server.pass_time(10 * HOUR)
    if outage == "restart":
        server.clock.now += 3 * DAY
        await server.restart()
    elif outage == "sleep":
        await server.pass_time(3 * DAY, up=False)
    else:
        await server.bot.on_disconnect()
        for _ in range(3):
            await server.pass_time(DAY, up=False)
        assert await table.deadline("rusviet") == START + DAY
        await server.reconnect()
    assert await table.deadline("rusviet") == server.clock.now + 14 * HOUR
    assert count_posts(table, "⏰") + count_posts(table, "ran out") == 0
    await server.pass_time(8 * HOUR)
    assert count_posts(table, "⏰") == 1


async def test_an_order_that_comes_first_after_an_outage_costs_nobody_time(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT)
    await server.pass_time(23 * HOUR)
    server.clock.now += 5 * HOUR
    await table.play("rusviet: bid 0")
    assert await table.deadline("saxony") == server.clock.now + HOUR
    await table.play("saxony: bid 0")
    assert await table.deadline("rusviet") == server.clock.now + HOUR


async def test_no_clock_runs_while_the_channel_refuses_posts(server):
    table = await server.table(FRONT)
    server.fail("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None)
    await table.play("rusviet: pass")
    await server.pass_time(9 * DAY)
    server.mend()
    await server.restart()
    assert table.last.pinged == table.ids("saxony")
    assert await table.deadline("saxony") == server.clock.now + DAY


async def test_a_last_moment_order_earns_one_more_minute_once(server):
    table = await server.table(FRONT, pace="live")
    for wait, order, left in ((290, "corps 1 E5 D6", 60), (50, "character home E7", 10)):
        await server.pass_time(wait)
        await table.play(f"rusviet: {order}")
        assert await table.deadline("rusviet") == server.clock.now + left


async def test_the_computers_order_is_dropped_if_the_owner_came_back_while_it_thought(server):
    table = await server.table(FRONT)
    loop, place = asyncio.get_running_loop(), (await table.game()).place
    owner = Person(table.players["rusviet"].id, "owner")

    def slow(level, view, seed):
        asyncio.run_coroutine_threadsafe(server.bot.services.presence.take_seat(place, owner, None), loop).result(5)
        return Pass(view.faction)

    server.fakes.decide = slow
    await table.say("rusviet", "game leave")
    assert list(await table.waiting()) == ["rusviet"]
    assert await table.deadline("rusviet") == START + DAY


async def test_a_computer_that_fails_still_ends_the_turn(server, logged_errors):
    server.fakes.decide = None
    table = await server.table(FRONT)
    await server.pass_time(DAY)
    assert "Rusviet passed" in table.last.text
    assert logged_errors.pop()


async def test_one_games_broken_clock_does_not_stop_anothers(server, logged_errors):
    tables = [await server.table(FRONT, channel=server.guild.create_text_channel(name)) for name in "ab"]
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE games SET books = 'broken' WHERE id = 1")
    await server.pass_time(DAY)
    assert [count_posts(table, "ran out of time") for table in tables] == [0, 1]
    assert logged_errors.pop()
