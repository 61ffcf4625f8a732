"""Edits of earlier posts, when Discord is slow or the bot lacks a permission."""

from tests.bot.loopback.test_outages import clock, venue  # noqa: F401
from tests.bot.loopback.venue import PATIENCE, until


def prompts(war):
    return [post for post in war.posts if post.body.get("components")]


async def test_an_edit_that_hangs_holds_up_no_post(venue):  # noqa: F811
    war = await venue.war()
    await war.play("rusviet: pass")
    await war.settle()
    editing = f"PATCH /channels/{war.channel.id}/messages/"
    venue.fail(editing, delay=PATIENCE, times=1)
    await war.play("saxony: pass")
    await until(lambda: venue.discord.faults.matching(editing))
    await war.play("rusviet: pass")
    await until(lambda: war.turns == ["rusviet", "saxony", "rusviet"])
    assert [request.status for request in venue.discord.faults.matching(editing)] == [0]


async def test_a_rate_limit_on_an_edit_is_waited_out(venue):  # noqa: F811
    war = await venue.war()
    venue.fail(f"PATCH /channels/{war.channel.id}/messages/", 429, times=1)
    await war.play("rusviet: pass", "saxony: pass", "rusviet: pass")
    await war.settle()
    await until(lambda: prompts(war) == war.posts[-1:])
    assert ["Due <t:" in post.text for post in war.posts] == [False, False, True]


async def test_without_the_right_to_read_history_a_recent_post_is_still_marked(venue):  # noqa: F811
    war = await venue.war()
    war.channel.denied = {"read_message_history"}
    await war.play("rusviet: pass")
    await war.settle()
    await war.say("rusviet", "war undo")
    await until(lambda: war.posts[0].text.startswith("↩️ **Taken back:**"))
    assert (bool(war.posts[0].files), war.posts[0].body["components"]) == (True, [])
