"""A moment of the war is named in words as well as chosen from the list."""

import pytest

from tests.bot.moderating import announcements, overrule, preview
from tests.bot.wars import FINISHED_GAME, FRONT

PLAYED = (
    "rusviet: bolster power",
    "saxony: pass",
    "rusviet: corps 1 E5 D6",
    "rusviet: corps 2 E5 D6",
    "rusviet: end",
    "saxony: bolster power",
    "rusviet: pass",
)


async def played(server):
    table = await server.table(FRONT)
    await table.play(*PLAYED)
    return table, server.member("moderator", manage_guild=True)


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("round 1 saxony", "Round 1: the start of Saxony's turn"),
        ("Saxony’s turn in round one", "Round 1: the start of Saxony's turn"),
        ("r2 Rusviet", "Round 2: the start of Rusviet's turn"),
        ("round 2", "Round 2: the start of Rusviet's turn"),
        ("saxony", "Round 2: the start of Saxony's turn"),
        ("last turn", "Round 3: the start of Rusviet's turn"),
        ("start", "Round 1: the start of Rusviet's turn"),
        ("The beginning of the war", "Round 1: the start of Rusviet's turn"),
        ("before corps 2 e5 d6", 'Round 2: before Rusviet\'s "corps 2 E5 D6"'),
    ],
)
@pytest.mark.sampled
async def test_a_rewind_takes_words_and_the_list_begins_with_the_same_moment(server, typed, moment):
    table, moderator = await played(server)
    offered = await moderator.autocomplete(table.channel, "gm rewind", "to", typed)
    assert offered[0]["name"].endswith(moment)
    await overrule(table, moderator, "rewind", to=typed)
    assert moment.partition(": ")[2] in announcements(table)[-1].text
    assert (await table.state()).public.round == int(moment[6])


async def test_the_start_of_a_war_that_was_mobilized_is_before_its_mobilization(server):
    table, moderator = await server.table(FINISHED_GAME), server.member("moderator", manage_guild=True)
    start = await table.state()
    await overrule(table, moderator, "default")
    await overrule(table, moderator, "rewind", to="start")
    assert (await table.state()).public == start.public


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("round 9", "names no earlier moment"), ("round 2 before", "fits 2 moments"), ("polania", "no earlier moment")],
)
async def test_words_that_name_no_one_moment_are_explained(server, typed, cause):
    table, moderator = await played(server)
    shown = await preview(table, moderator, "rewind", to=typed)
    assert cause in shown.text
    assert not shown.labels


async def test_an_override_is_named_as_its_announcement_names_it(server):
    table, moderator = await played(server)
    await overrule(table, moderator, "set", faction="saxony", what="coins", value="33")
    await overrule(table, moderator, "undo", override="Override #1")
    assert (await table.state()).public.armies["saxony"].coins == 19


async def test_a_disputed_order_is_named_in_words(server):
    table, _ = await played(server)
    assert "fits 2" in await table.say("saxony", "game dispute", reason="Too far", order="corps")
    assert "🚫" not in await table.say("saxony", "game dispute", reason="Too far", order="Rusviet's corps 2 e5 d6")
    assert any("Too far" in post.text and "corps 2 E5 D6" in post.text for post in table.posts())
