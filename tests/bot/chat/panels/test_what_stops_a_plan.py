"""A planned turn stops for what could decide the war, and not for an enemy who only comes near it."""

import pytest

from tests.bot.chat.panels.test_planning import FAR, plan
from tests.bot.wars import FRONT

UNGUARDED = FRONT.replace("D7 = 1", "D7 = 12").replace("E4 = 4", "E6 = 10, E4 = 1").replace("E5 = 5", "D6 = 1")
LEADING = FRONT.replace("D7 = 1 }", "D7 = 1, E7 = 1, E6 = 1 }") + "[house_rules]\nvictory_points = 10\n"


@pytest.mark.parametrize(
    ("war", "planned", "enemy", "told"),
    [
        (FAR, "produce E4=5", "corps 3 D6 E5", "was played"),
        (UNGUARDED, "pass", "corps 11 D7 E7", "was not played: you could now take Rusviet's gate D7"),
        (LEADING, "pass", "corps 1 E5 D6", "was not played: Rusviet is closing on victory"),
    ],
    ids=["near", "gate", "points"],
)
async def test_a_planned_turn_is_held_only_for_what_matters(server, war, planned, enemy, told):
    table = await server.table(war)
    await plan(table, "saxony", planned)
    await table.play(f"rusviet: {enemy}", "rusviet: end")
    assert told in (await table.panel("saxony")).text
