import pytest

from bot.chat.messages.controls import ChoiceField, Control, Form, Route, Screen, TextField
from bot.chat.panels.routing import Opener
from bot.chat.registry import SCREENS
from bot.games.errors import GameError
from tests.bot.wars import FRONT

FIELDS = [
    TextField("why", "Reason", value="because"),
    ChoiceField("one", "One", {"a": "A", "b": "B"}),
    ChoiceField("many", "Many", {"x": "X", "y": "Y", "z": "Z"}, ticked=["x", "z"], several=True),
]


@pytest.fixture
async def table(server, monkeypatch):
    async def ask(tap):
        if tap.route.arg:
            raise GameError("Not for you.")
        return Form("A question", Route("log"), FIELDS)

    async def offer(tap):
        return Screen(["Well?"], [[Control("Ask", Route("map")), Control("Barred", Route("map", "no"))]])

    async def echo(tap):
        return Screen([str(tap.answers)])

    for name, handler in {"status": offer, "map": Opener(ask), "log": echo}.items():
        monkeypatch.setitem(SCREENS, name, handler)
    return await server.table(FRONT)


async def test_a_button_or_a_command_opens_a_form_that_outlives_a_restart(server, table):
    player = table.players["saxony"]
    tapped = await table.tap(player, await server.use(player, table.channel, "status"), "Ask")
    typed = await server.use(player, table.channel, "map")
    await server.restart()
    for form in (tapped, typed):
        assert (await table.fill(player, form, one="b")).text == "{'why': 'because', 'one': 'b', 'many': 'x z'}"


async def test_a_form_that_is_refused_says_why(server, table):
    offer = await server.use(table.players["saxony"], table.channel, "status")
    assert "🚫 Not for you." in (await table.tap("saxony", offer, "Barred")).text
