"""The prompts that belong to no turn lose their buttons too: a lobby's, a dispute's, and an empty seat's."""

import pytest

from tests.bot.moderating import overrule
from tests.bot.wars import FRONT, THREE


def offers(table, label):
    return any(label in post.labels for post in table.posts())


async def test_a_full_lobbys_call_to_start_ends_with_the_start(server):
    table = await server.table(FRONT, start=False)
    await table.say("saxony", "game leave")
    await table.say("saxony", "game join", faction="saxony")
    assert table.last.labels == ["Start"]
    await table.say("rusviet", "game start")
    assert not offers(table, "Start")


@pytest.mark.parametrize("over", [False, True], ids=["running", "finished"])
async def test_a_complaint_can_be_withdrawn_from_its_post_for_as_long_as_it_is_open(server, over):
    table = await server.table(FRONT)
    await table.play("rusviet: pass", "saxony: resign" if over else "saxony: pass")
    await table.say("saxony", "game dispute", reason="Too few coins")
    await server.restart()
    assert offers(table, "Withdraw my complaint")
    (complaint,) = [post for post in table.posts() if "Withdraw my complaint" in post.labels]
    await table.tap("saxony", complaint, "Withdraw my complaint")
    assert not offers(table, "Withdraw my complaint")


async def test_a_seat_that_is_out_is_no_longer_offered(server):
    table = await server.table(THREE)
    await table.say("polania", "game leave")
    assert offers(table, "Take a seat")
    await overrule(table, server.member("moderator", manage_guild=True), "unseat", faction="polania", how="faction")
    assert not offers(table, "Take a seat")
