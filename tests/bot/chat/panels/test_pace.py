"""The pace of a running game changes by a vote or an override, and nobody loses a turn or gains time by that."""

import pytest

from tests.bot.driver import DAY, HOUR, MINUTE
from tests.bot.moderating import announcements, overrule, preview
from tests.bot.wars import ASSAULT, FRONT, SIEGE, THREE

YES, NO = "Change the pace", "Keep the pace"
APART = 'start = "war"\nturn = "rusviet"\n[factions.rusviet]\n[factions.saxony]\n[factions.polania]\n'


async def left(table, faction):
    deadline = await table.deadline(faction)
    return deadline and deadline - table.server.clock.now


def told(table, words):
    return [post for post in table.posts() if words in post.text]


async def propose(table, faction, pace):
    """Propose a pace, and return the post that asks the others."""
    assert "proposes a new pace" in await table.say(faction, "game pace", pace=pace)
    return told(table, "proposes a new pace")[-1]


async def agree_on(table, pace):
    await table.tap("saxony", await propose(table, "rusviet", pace), YES)


async def test_a_majority_slows_the_game_by_taps_and_only_the_true_deadline_is_shown(server):
    table = await server.table(THREE, pace="live")
    await server.pass_time(4 * MINUTE)
    assert len(told(table, "⏰")) == 1
    tally = await table.tap("saxony", None, "More…", "Pace", "Daily", "Propose it")
    assert "Yes: Saxony\n- No answer yet: Rusviet and Polania" in tally.text
    assert table.last.pinged == table.ids("rusviet", "polania")
    assert "vote on a new pace is open" in await table.say("polania", "status")

    await table.tap("polania", table.last, YES)
    assert told(table, "By vote, the pace is now **daily (1 day a turn)**")
    assert not told(table, "proposes a new pace")[0].labels
    assert await left(table, "rusviet") == DAY - 4 * MINUTE
    (prompt,) = told(table, "Due <t:")
    assert f"Due <t:{await table.deadline('rusviet')}:R>" in prompt.text
    assert prompt.pinged == table.ids("rusviet")

    await server.pass_time(18 * HOUR)
    assert len(told(table, "⏰")) == 2
    await table.play("rusviet: pass")
    assert await left(table, *await table.waiting()) == DAY


async def test_the_first_half_changes_pace_too_and_the_war_opens_with_the_new_one(server):
    table, moderator = await server.first_half(pace="live"), server.member("moderator", manage_guild=True)
    await agree_on(table, "12 hours")
    assert await left(table, *await table.waiting()) == 12 * HOUR
    await overrule(table, moderator, "finish")
    assert "**Pace:** 12 hours for a turn" in told(table, "The second half")[0].text


async def test_somebody_in_bed_neither_holds_up_the_vote_nor_loses_the_turn_even_across_a_restart(server):
    table = await server.table(FRONT, pace="live")
    await server.pass_time(4 * MINUTE)
    await propose(table, "saxony", "daily")
    await server.pass_time(MINUTE)
    await server.pass_time(HOUR, up=False)
    await server.restart()
    await server.pass_time(3 * MINUTE)
    assert not told(table, "By vote")
    await server.pass_time(MINUTE)
    assert told(table, "By vote")
    assert not told(table, "ran out of time")
    assert await left(table, "rusviet") == DAY - 9 * MINUTE


async def test_a_seat_that_was_lost_to_live_deadlines_is_given_back_but_not_one_that_was_handed_over(server):
    table = await server.table(APART, pace="live")
    await table.say("polania", "game leave")
    for _ in range(2):
        await server.pass_time(5 * MINUTE)
        if not told(table, "twice in a row"):
            await table.play("saxony: pass")
    assert told(table, "twice in a row")
    assert "The vote is over. **Pace:** daily" in await table.say("saxony", "game pace", pace="daily")
    assert told(table, "(Rusviet) has the seat back")
    assert "The computer plays Polania." in await table.say("saxony", "status")
    await table.play("saxony: pass")
    assert await left(table, "rusviet") == DAY


async def test_a_proposal_that_is_voted_down_buys_a_minute_once_and_cannot_be_repeated_at_once(server):
    table = await server.table(FRONT, pace="live")
    await server.pass_time(5 * MINUTE - 10)
    post = await propose(table, "rusviet", "daily")
    await server.pass_time(10)
    await table.tap("saxony", post, NO)
    assert told(table, "was voted down")[0].pinged == table.ids("rusviet")
    assert await left(table, "rusviet") == MINUTE
    assert "after the next order" in await table.say("rusviet", "game pace", pace="daily")
    await table.play("rusviet: corps 1 E5 D6")
    await propose(table, "rusviet", "daily")
    await server.pass_time(MINUTE)
    assert told(table, "ran out of time")


@pytest.mark.parametrize(
    ("old", "new", "lasts", "turn"),
    [("relaxed", "live", 15 * MINUTE, 3 * DAY), ("daily", "relaxed", DAY, DAY), ("live", "none", DAY, 5 * MINUTE)],
)
async def test_silence_carries_no_other_vote(server, old, new, lasts, turn):
    table = await server.table(FRONT, pace=old)
    for faction in table.players:
        await table.say(faction, "game pause")
    post = await propose(table, "rusviet", new)
    await server.pass_time(lasts - 1)
    assert not told(table, "has lapsed")
    await server.pass_time(1)
    assert told(table, "has lapsed")
    assert (
        "That vote on the pace is over"
        in (await server.forge(table.players["saxony"], table.channel, post, post.find(YES)[1])).text
    )
    await table.say("saxony", "game resume")
    assert await left(table, "rusviet") == turn


async def test_a_faster_pace_needs_every_person_but_no_computer(server):
    table = await server.table(THREE)
    await server.pass_time(20 * HOUR)
    await table.tap("saxony", await propose(table, "rusviet", "live"), YES)
    assert await left(table, "rusviet") == 4 * HOUR
    await table.say("polania", "game leave")
    assert await left(table, "rusviet") == 5 * MINUTE
    assert told(table, "By vote")[0].pinged == table.ids("saxony")


async def test_a_seats_new_holder_is_not_bound_by_the_last_ones_yes(server):
    table, friend = await server.table(THREE), server.member("friend")
    post = await propose(table, "rusviet", "live")
    await table.tap("saxony", post, YES)
    await overrule(table, "rusviet", "seat", faction="saxony", player=friend)
    assert "No answer yet: Saxony" in (await table.tap("polania", post, YES)).text


@pytest.mark.parametrize("detour", ["live", "relaxed", "none"])
async def test_changing_the_pace_and_back_gains_no_time(server, detour):
    table = await server.table(FRONT)
    await server.pass_time(17 * HOUR)
    await agree_on(table, detour)
    assert await left(table, "rusviet") == {"live": 5 * MINUTE, "relaxed": 55 * HOUR, "none": None}[detour]
    await agree_on(table, "daily")
    assert await left(table, "rusviet") == 7 * HOUR


async def test_a_faster_pace_cuts_nobody_to_less_than_a_quarter_of_it(server):
    table = await server.table(FRONT, pace="relaxed")
    await server.pass_time(2 * DAY)
    await agree_on(table, "daily")
    assert await left(table, "rusviet") == 6 * HOUR


async def test_a_clock_that_was_off_restarts_with_at_least_a_quarter(server):
    table = await server.table(FRONT)
    await server.pass_time(DAY - MINUTE)
    await agree_on(table, "none")
    assert not told(table, "Due <t:")
    await server.pass_time(7 * DAY)
    await agree_on(table, "daily")
    assert await left(table, "rusviet") == 6 * HOUR


async def test_both_sides_of_a_battle_and_the_turn_behind_it_follow_the_new_pace(server):
    table = await server.table(SIEGE, pace="live")
    await server.pass_time(MINUTE)
    await table.play(*ASSAULT, "rusviet: bid 0")
    await server.pass_time(2 * MINUTE)
    await agree_on(table, "daily")
    assert await left(table, "saxony") == DAY - 2 * MINUTE
    await table.play("saxony: bid 0")
    assert await left(table, "rusviet") == DAY
    await table.play("rusviet: retreat")
    assert await left(table, "rusviet") == DAY - MINUTE


async def test_an_undo_gives_back_time_at_the_new_pace(server):
    table = await server.table(FRONT, pace="live")
    await table.play("rusviet: pass")
    await agree_on(table, "daily")
    await server.pass_time(HOUR)
    await table.say("rusviet", "war undo")
    assert await left(table, "rusviet") == 23 * HOUR


async def test_quiet_hours_set_at_bedtime_and_away_days_count_at_the_new_pace(server):
    table = await server.table(FRONT, pace="live")
    await table.say("rusviet", "me settings", quiet_from=15, quiet_hours=8)
    await agree_on(table, "daily")
    assert await left(table, "rusviet") == DAY + 2 * 8 * HOUR
    await table.say("saxony", "game away", days=3)
    await agree_on(table, "none")
    assert "You have 7 away days left" in await table.say("saxony", "game away", days=0)


async def test_one_vote_is_open_at_a_time_but_a_slow_one_keeps_nobody_up(server):
    table = await server.table(THREE, pace="live")
    assert "already has that pace" in await table.say("rusviet", "game pace", pace="5 minutes")
    assert "is not a pace" in await table.say("rusviet", "game pace", pace="soon")
    assert "hold no seat" in await table.say(server.member("onlooker"), "game pace", pace="daily")
    await propose(table, "rusviet", "none")
    assert "another pace is open" in await table.say("saxony", "game pace", pace="relaxed")
    await propose(table, "saxony", "daily")
    assert [post.labels for post in told(table, "proposes a new pace")] == [[], [YES, NO]]
    await table.tap("saxony", None, "More…", "Pace", "Withdraw my proposal")
    assert "Saxony's proposal is withdrawn" in table.last.text
    await propose(table, "saxony", "12 hours")
    assert "The vote is over. **Pace:** 12 hours" in await table.say("polania", "game pace", pace="12h")


async def test_a_moderators_pace_ends_the_vote_and_is_taken_back_only_while_it_stands(server):
    table, moderator = await server.table(FRONT), server.member("moderator", manage_guild=True)
    await server.pass_time(20 * HOUR)
    await propose(table, "rusviet", "relaxed")
    assert "Rusviet's time left: 4 hours → 5 minutes" in (await preview(table, moderator, "pace", pace="live")).text
    await overrule(table, moderator, "pace", pace="live")
    assert announcements(table)[-1].pinged | table.last.pinged == table.ids("rusviet", "saxony")
    assert not told(table, "proposes a new pace")[0].labels
    await overrule(table, moderator, "undo")
    assert await left(table, "rusviet") == 4 * HOUR
    await agree_on(table, "relaxed")
    assert "changed again since" in (await preview(table, moderator, "undo")).text
