"""The house rules, as a table is told them."""

import pytest

from tests.bot.wars import FRONT, SKIRMISH


@pytest.mark.parametrize(("war", "has_rusviet"), [(FRONT, True), (SKIRMISH, False)], ids=["with", "without"])
async def test_rusviets_gate_is_named_only_if_rusviet_plays(server, war, has_rusviet):
    table = await server.table(war)
    opening = next(post.text for post in table.posts() if "Order of play" in post.text)
    assert ("C7 is a gate" in opening) == has_rusviet
    assert ("C7 is a gate" in await table.details("saxony")) == has_rusviet
