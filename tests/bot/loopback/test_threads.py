"""A game's thread: its members, and what happens when it is private, archived or locked."""

import pytest

from bot.bench.loopback import payloads
from bot.bench.loopback.world import BOT_ID, new_id
from tests.bot.loopback.test_outages import clock, venue  # noqa: F401
from tests.bot.loopback.venue import PATIENCE, until

# ruff: noqa: F811 (the fixtures are imported)


async def announce(venue, event, channel):
    await venue.discord.gateway.dispatch(event, payloads.channel(channel))


async def announce_server(war):
    await war.venue.discord.gateway.dispatch("GUILD_CREATE", payloads.guild(war.place.guild_id, [war.channel]))


async def say(venue, channel, user, command, **options):
    return await (await venue.discord.command(channel, user, command, **options)).reply(PATIENCE)


async def another_thread(venue, **state):
    war = await venue.war(thread=False)
    await announce_server(war)
    thread = venue.discord.world.add_channel(new_id(), war.place.guild_id, thread=True)
    vars(thread).update(state)
    return thread


async def test_each_player_is_added_to_the_thread_once(venue):
    home = (await venue.war(thread=False)).channel
    await say(venue, home, 1, "game new")
    thread = list(venue.discord.world.channels.values())[-1]
    for user, faction in ((1, "rusviet"), (2, "saxony"), (3, "nordic")):
        await say(venue, thread, user, "game join", faction=faction)
        await until(lambda user=user: user in thread.members)
    assert "has begun" in await say(venue, thread, 1, "game start")
    await until(lambda: any(message.files for message in thread.messages.values()))
    assert len(venue.discord.faults.matching("thread-members")) == 3


async def test_a_substitute_is_added_and_a_refusal_holds_up_no_post(venue):
    war = await venue.war()
    await war.say("saxony", "game leave")
    venue.fail(f"thread-members/{war.user('rusviet')}", 403, 50001)
    await say(venue, war.channel, 7, "game join")
    await war.play("rusviet: pass")
    await war.settle()
    assert (war.channel.members, war.turns) == ({7}, ["rusviet"])


async def test_nobody_is_added_to_a_channel(venue):
    war = await venue.war(thread=False)
    await war.say("saxony", "game leave")
    await say(venue, war.channel, 7, "game join")
    await war.settle()
    assert not venue.discord.faults.matching("thread-members")


async def test_a_game_opens_in_a_private_thread_only_once_the_bot_is_in_it(venue):
    thread = await another_thread(venue, private=True)
    assert "Mention me here first." in await say(venue, thread, 1, "game new")
    assert "no game" in (await say(venue, thread, 1, "status")).lower()
    thread.members.add(BOT_ID)
    await announce(venue, "THREAD_CREATE", thread)
    answer = await say(venue, thread, 1, "game new")
    assert ("is open" in answer, "Mention me" in answer) == (True, False)
    await until(lambda: thread.messages)


async def test_a_game_waits_while_the_bot_is_out_of_its_private_thread_and_wakes_when_it_joins(venue):
    war = await venue.war()
    war.channel.private, war.channel.members = True, {BOT_ID}
    await announce_server(war)
    update = {"id": str(war.channel.id), "guild_id": str(war.place.guild_id), "member_count": 2}
    war.channel.members.clear()
    await venue.discord.gateway.dispatch("THREAD_MEMBERS_UPDATE", update | {"removed_member_ids": [str(BOT_ID)]})
    assert "Mention me here first." in await war.say("rusviet", "war pass")
    await until(war.is_stalled)

    war.channel.members.add(BOT_ID)
    member = {"id": str(war.channel.id), "user_id": str(BOT_ID), "join_timestamp": "2026-01-05T12:00:00Z", "flags": 0}
    await venue.discord.gateway.dispatch("THREAD_MEMBERS_UPDATE", update | {"added_members": [member]})
    await war.settle()
    assert (war.turns, bool(await war.deadline("saxony"))) == (["rusviet"], True)
    assert "Mention me" not in await war.say("saxony", "war pass")


async def test_no_game_is_opened_in_a_locked_thread(venue):
    thread = await another_thread(venue, locked=True)
    assert (await say(venue, thread, 1, "game new")).startswith("🚫 This thread is locked")
    assert "no game" in (await say(venue, thread, 1, "status")).lower()


async def test_only_a_running_games_thread_is_reopened_when_it_is_archived(venue):
    idle, locked, war = await another_thread(venue), await venue.war(), await venue.war()
    locked.channel.locked = True
    for one in (locked, war):
        await announce_server(one)
    for thread in (idle, locked.channel, war.channel):
        thread.archived = True
        await announce(venue, "THREAD_UPDATE", thread)
    await until(lambda: not war.channel.archived)
    assert [one.path for one in venue.discord.faults.matching("PATCH /channels")] == [f"/channels/{war.channel.id}"]
    assert war.posts == []


@pytest.mark.parametrize("locked", [False, True])
async def test_a_thread_that_was_archived_unseen_is_reopened_or_if_locked_stops_the_clock(venue, locked):
    war = await venue.war()
    war.channel.archived, war.channel.locked = True, locked
    await announce_server(war)

    async def handled():
        return await war.deadline("rusviet") is None if locked else not war.channel.archived

    await until(handled)
    assert war.channel.archived == locked
