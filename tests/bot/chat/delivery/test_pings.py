"""Nothing that Discord shows of a post, its silent flag and its mentions included, gives a plan away."""

import re
from itertools import repeat

import pytest

from tests.bot.driver import HOUR, MINUTE
from tests.bot.moderating import overrule
from tests.bot.wars import ASSAULT, FRONT, SIEGE

SILENT = 4096
STANDING_PLAN = ("More…", "Standing defence plan", "Bid 1 power", "Add no cards", "Use this plan")


async def new_table(server):
    return await server.table(SIEGE, channel=server.guild.create_text_channel("front"))


def as_sent(table, skip):
    """The text, the flags and the allowed mentions of each new message, with factions for users and without times."""
    path = f"/channels/{table.channel.id}/messages"
    bodies = [one.json for one in table.server.requests[skip:] if (one.method, one.path) == ("POST", path)]
    seen = [f"{body['content']} {body.get('flags', 0) & SILENT} {body['allowed_mentions']}" for body in bodies]
    for faction, member in table.players.items():
        seen = [text.replace(str(member.id), faction) for text in seen]
    return [re.sub(r"<t:\d+", "", text) for text in seen]


async def defence(server, planned, how):
    table = await new_table(server)
    if planned:
        await table.tap("saxony", None, *STANDING_PLAN)
    if how == "asleep":
        await table.say("saxony", "game away", days=1)
    if how.endswith("direct"):
        await table.say("saxony", "me settings", dms=True)
    if how == "refused direct":
        server.fail("POST", "/users/@me/channels", status=403, code=50007, times=None)
    skip = len(server.requests)
    for opener in (ASSAULT, ("rusviet: press",)):
        await table.play(*opener, "rusviet: bid 0")
        if how == "asleep" and opener is ASSAULT:
            await server.pass_time(24 * HOUR)
        await server.pass_time(5 * MINUTE)
        if not planned:
            await table.play("saxony: bid 1")
    return as_sent(table, skip), table


@pytest.mark.parametrize("how", ["awake", "asleep", "direct", "refused direct"])
@pytest.mark.sampled
async def test_a_defence_by_plan_looks_like_one_by_hand(server, how):
    server.fakes.seeds = repeat(4)
    (by_hand, _), (by_plan, _) = [await defence(server, planned, how) for planned in (False, True)]
    assert by_hand == by_plan
    assert any("<@saxony>" in text for text in by_plan) == (how != "direct")


async def test_the_direct_message_for_a_seat_with_a_plan_is_silent(server):
    _, table = await defence(server, True, "direct")
    told = [one.json for one in server.requests if "Your plan answers for you" in str(one.json)]
    assert [body["flags"] & SILENT for body in told] == [SILENT, SILENT]
    assert len(server.direct_messages(table.players["saxony"])) == 2


async def test_a_retreat_by_plan_looks_like_one_by_hand(server):
    server.fakes.seeds = repeat(4)
    seen = []
    for planned in (False, True):
        table = await new_table(server)
        await table.play(*ASSAULT)
        skip = len(server.requests)
        if planned:
            plan = ("Plan: Steady", "Bid 1 power", "Add no cards", "Retreat after the next round", "Use this plan")
            await table.tap("rusviet", None, *plan)
        else:
            await table.play("rusviet: bid 1")
        await table.play("saxony: bid 0")
        await server.pass_time(5 * MINUTE)
        if not planned:
            await table.play("rusviet: retreat")
        seen.append(as_sent(table, skip))
    assert seen[0] == seen[1]
    assert "<@rusviet> (Rusviet): your turn goes on" in seen[0][-1]


@pytest.mark.parametrize("how", ["battle", "pause"])
async def test_no_time_runs_out_on_a_decision_whose_ping_is_held(server, how):
    table = await server.table(SIEGE, pace="2 hours")
    if how == "battle":
        await table.play(*ASSAULT, "saxony: bid 0")
        await table.say(who := "saxony", "me settings", time_zone="UTC", quiet_from=13, quiet_hours=9)
        await server.pass_time(70 * MINUTE)
        seen = len(table.posts())
        await table.play("rusviet: bid 0", "rusviet: press", "rusviet: bid 0")
    else:
        await overrule(table, mod := server.member("mod", manage_guild=True), "pause")
        await table.say(who := "rusviet", "me settings", time_zone="UTC", quiet_from=22, quiet_hours=9)
        await server.pass_time(11 * HOUR)
        seen = len(table.posts())
        await overrule(table, mod, "resume")
    for _ in range(4):
        await server.pass_time(31 * MINUTE)
    since = table.posts()[seen:]
    assert any(post.pinged >= table.ids(who) and not post.text.startswith("⌛") for post in since)


@pytest.mark.parametrize("news", ["ruling", "lost seat", "cancelled lobby", "full lobby"])
@pytest.mark.parametrize("dms", [True, False])
async def test_news_for_a_person_follows_their_choice_of_direct_messages(server, news, dms):
    table, mod = await server.table(FRONT, start="lobby" not in news), server.member("mod", manage_guild=True)
    who = "rusviet" if news == "full lobby" else "saxony"
    await table.say(who, "me settings", dms=dms)
    if news == "ruling":
        await table.say(who, "game dispute", reason="Not so")
    seen = len(table.posts())
    if news == "ruling":
        await overrule(table, mod, "resolve")
    elif news == "lost seat":
        await overrule(table, mod, "unseat", faction=who, how="player")
    elif news == "full lobby":
        await table.say("saxony", "game leave")
        await table.say("saxony", "game join", faction="saxony")
    else:
        await table.say("rusviet", "game cancel")
    assert any(post.pinged >= table.ids(who) for post in table.posts()[seen:]) is not dms
    assert sum("has news for you" in text for text in server.direct_messages(table.players[who])) == dms
