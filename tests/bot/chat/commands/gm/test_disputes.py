"""A dispute is seen, reaches somebody, takes complaints, and ends only by a ruling or a withdrawal."""

import pytest

from tests.bot.driver import DAY
from tests.bot.late_taps import tap_late
from tests.bot.moderating import announcements, overrule, preview
from tests.bot.wars import FRONT, THREE

OPEN = "Dispute 1 is open"


async def disputed(server, war=THREE):
    table, moderator = await server.table(war), server.member("mod", manage_guild=True)
    await table.say("saxony", "game dispute", reason="Too few coins")
    return table, moderator


async def status(table):
    return await table.say("rusviet", "status")


async def test_a_dispute_shows_in_the_status_and_on_every_panel(server):
    table, moderator = await disputed(server)
    assert OPEN in await status(table)
    assert "(Saxony): Too few coins" in await table.details("rusviet")
    for who in ("rusviet", "saxony", moderator):
        panel = await table.panel(who)
        assert OPEN in panel.text
        assert ("Withdraw my complaint" in panel.labels) is (who == "saxony")


async def test_a_dispute_takes_further_complaints_and_stays_open_until_the_last_is_withdrawn(server):
    table, _ = await disputed(server)
    opening = table.last
    assert "added to dispute 1" in await table.say("polania", "game dispute", reason="Mine too")
    assert "Complaint in dispute 1" in table.last.text
    assert table.last.pinged == opening.pinged != frozenset()
    for reason in ("And power", "And cards"):
        await table.say("saxony", "game dispute", reason=reason)
        assert not table.last.pinged
    assert "made 3 complaints" in await table.say("saxony", "game dispute", reason="And more")
    assert "with 4 complaints" in await status(table)

    assert "You have no complaint" in (await table.tap("rusviet", opening, "Withdraw")).text
    await table.tap("saxony", opening, "Withdraw")
    assert "stays open" in table.last.text
    assert f"{OPEN},** with 1 complaint" in await status(table)
    assert "is paused" in await status(table)
    await table.tap("polania", None, "Withdraw my complaint")
    assert "Dispute 1 is closed" in announcements(table)[-1].text
    assert "Dispute" not in await status(table)
    assert "Rusviet: due" in await status(table)
    assert (await table.say("rusviet", "gm log")).count("Withdrawal from dispute 1") == 2
    assert "already closed" in (await tap_late(table, "saxony", opening, "Withdraw")).text


@pytest.mark.parametrize("command", ["resolve", "resume"])
async def test_a_ruling_closes_the_dispute_tells_who_complained_and_can_be_taken_back(server, command):
    table, moderator = await disputed(server)
    assert "Only a moderator" in (await preview(table, "rusviet", command)).text
    assert (
        "A dispute is open"
        in (await overrule(table, moderator, "set", faction="saxony", what="coins", value="21")).text
    )
    await overrule(table, moderator, command, reason="One coin is given back")
    assert "**Ruling:** One coin is given back" in announcements(table)[-1].text
    assert [post.pinged for post in table.posts() if "has ruled on dispute 1" in post.text] == [table.ids("saxony")]
    assert "3. Rule on dispute 1" in await table.say("rusviet", "gm log")
    assert "Dispute" not in await status(table)
    assert "Rusviet: due" in await status(table)
    assert "no open dispute" in (await preview(table, moderator, "resolve")).text

    await overrule(table, moderator, "undo")
    assert OPEN in await status(table)
    assert "is paused" in await status(table)


@pytest.mark.parametrize("how", ["votes", "time"])
async def test_a_dispute_stays_open_when_its_clock_starts_again(server, how):
    table, moderator = await disputed(server)
    if how == "votes":
        for faction in ("rusviet", "polania"):
            await table.say(faction, "game resume")
    else:
        await server.pass_time(14 * DAY)
    assert "Rusviet: due" in await status(table)
    assert OPEN in await status(table)
    await overrule(table, moderator, "resume")
    assert "Rule on dispute 1" in await table.say("rusviet", "gm log")


async def test_a_ruling_leaves_the_pause_that_the_dispute_interrupted(server):
    table = await server.table(THREE)
    await overrule(table, "rusviet", "pause")
    await table.say("saxony", "game dispute", reason="Why?")
    await overrule(table, server.member("mod", manage_guild=True), "resolve")
    assert "stopped by a dispute → paused by the host" in announcements(table)[-1].text
    assert "is paused" in await status(table)


async def stopping_no_clock(server, case):
    table, moderator = (
        await server.table(THREE if case == "removed" else FRONT),
        server.member("mod", manage_guild=True),
    )
    if case == "removed":
        await overrule(table, "rusviet", "unseat", faction="saxony", how="player")
    elif case == "paused":
        await overrule(table, moderator, "pause")
    else:
        await table.play("rusviet: resign")
    assert await table.say("saxony", "game dispute", reason="Unfair") == "🚩 The moderators are called."
    assert "is open,**" in await status(table)
    return table, moderator


@pytest.mark.parametrize("case", ["removed", "paused", "over", "rematched"])
@pytest.mark.parametrize("by", ["ruling", "withdrawal"])
@pytest.mark.sampled
async def test_a_dispute_that_stopped_no_clock_is_closed_like_any_other(server, case, by):
    table, moderator = await stopping_no_clock(server, case)
    post, number = table.last, 2 if case in ("removed", "paused") else 1
    if case == "rematched":
        await table.say("rusviet", "game rematch")
        assert len(await table.suggested(moderator, "gm resolve", "game")) == 1
        assert await table.suggested("rusviet", "gm resolve", "game") == []
    if by == "ruling":
        await overrule(table, moderator, "resolve")
    else:
        await table.tap("saxony", post, "Withdraw")
    assert f"Dispute {number} is closed" in announcements(table)[-1].text
    assert "Dispute" not in await status(table)
    assert ("is paused" in await status(table)) is (case == "paused")
    assert await table.suggested(moderator, "gm resolve", "game") == []


async def test_a_new_holder_cannot_withdraw_the_last_holders_complaint(server):
    table, moderator = await disputed(server)
    post, newcomer = table.last, server.member("newcomer")
    await overrule(table, moderator, "seat", faction="saxony", player=newcomer)
    assert "You have no complaint" in (await table.tap(newcomer, post, "Withdraw")).text
    await table.tap("saxony", post, "Withdraw")
    assert "Dispute" not in await status(table)


@pytest.mark.parametrize("mentionable", [False, True])
async def test_a_role_that_cannot_be_pinged_is_warned_of_and_the_owner_is_called(server, mentionable):
    channel, admin = server.channel_denying("mention_everyone"), server.member("admin", manage_guild=True)
    role = server.guild.create_role("Referees", mentionable=mentionable)
    for options in ({"moderator_role": role}, {}):
        shown = await server.use(admin, channel, "gm settings", **options)
        assert ("cannot be pinged" in shown.text) is not mentionable
    table = await server.table(FRONT, channel=channel)
    answer = await table.say("saxony", "game dispute", reason="Not so")
    assert ("the server's owner is called" in answer) is not mentionable
    assert (f"<@&{role.id}>" in table.last.text) is mentionable
    assert (server.bot.get_guild(server.guild.id).owner_id in table.last.pinged) is not mentionable


@pytest.mark.parametrize("others", [[], ["polania"]])
async def test_a_complainants_vote_to_resume_leaves_the_dispute_open(server, others):
    table, _ = await disputed(server)
    for faction in others:
        await table.say(faction, "game dispute", reason="Mine too")
    for faction in ("saxony", *others):
        assert "is paused by a dispute" in await status(table)
        await table.tap(faction, None, "More…", "Vote to resume")
    assert OPEN in await status(table)
    assert "Rusviet: due" in await status(table)


@pytest.mark.parametrize("how", ["votes", "end"])
async def test_a_disputes_post_offers_no_vote_once_no_clock_stands(server, how):
    table = await server.table(THREE if how == "votes" else FRONT)
    await table.say("saxony", "game dispute", reason="Too few coins")
    if how == "votes":
        for faction in ("rusviet", "polania"):
            await table.say(faction, "game resume")
    else:
        await table.play("rusviet: resign")
    (post,) = [post for post in table.posts() if "Too few coins" in post.text]
    assert post.labels == ["Withdraw my complaint", "Audit log"]
    assert "clock stands" not in post.text


async def test_a_dispute_in_a_game_without_a_clock_speaks_of_no_time(server):
    table = await server.table(FRONT, pace="none")
    seen = len(table.posts())
    await table.say("saxony", "game dispute", reason="Too few coins")
    await overrule(table, server.member("mod", manage_guild=True), "resolve")
    said = "\n".join(post.text for post in table.posts()[seen:])
    assert "Ruling on dispute 1" in said
    assert "The game goes on." in said
    assert "clock stands" not in said
