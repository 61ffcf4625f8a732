"""What the computer is told of the game in the first half."""

import pytest

from bot.computer import players
from tests.bot.driver import DAY
from tests.bot.games.standard.positions import BORDER

pytestmark = pytest.mark.usefixtures("inline_sql")


@pytest.mark.parametrize(("kind", "war_follows"), [("both", True), ("standard", False)])
async def test_it_is_told_whether_a_war_follows(server, kind, war_follows):
    views = []
    await server.first_half(BORDER, kind=kind)
    server.fakes.decide = lambda level, view, seed: views.append(view) or players.harmless(view, seed)
    await server.pass_time(DAY)
    assert {view == players.before_war(view) for view in views} == {war_follows}
