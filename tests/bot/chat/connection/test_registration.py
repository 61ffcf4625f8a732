"""The command list against Discord's documented limits, which neither discord.py nor SimCord checks."""

import re

import pytest

from bot.chat.connection.permissions import NEEDED
from bot.chat.lobby.wording import MEANINGS
from rules import HouseRules
from rules.war.orders import ORDERS


@pytest.fixture
def commands(server):
    (synced,) = [request.json for request in server.requests if request.method == "PUT"]
    return {command["name"]: command for command in synced}


def walk(node):
    yield node
    for option in node.get("options", ()):
        yield from walk(option)


def subcommands(node, prefix=""):
    for option in node["options"]:
        if option["type"] == 2:
            yield from subcommands(option, f"{option['name']} ")
        else:
            yield prefix + option["name"]


def test_commands_keep_to_discords_limits(commands):
    looking = {"tutorial", "play", "ahead", "map", "odds", "status", "hand", "log", "help", "rules"}
    assert set(commands) == {"gm", "game", "scythe", "war", "battle", "season", "me", *looking}
    for command in commands.values():
        assert command["contexts"] == [0]
        size = 0
        for node in walk(command):
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[a-z_]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100
            assert not node["description"].endswith("…")
            assert max(len(options), len(choices)) <= 25
            assert all(len(choice["name"]) <= 100 for choice in choices)
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            size += len(node["name"] + node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
        assert size <= 8000


def test_there_is_a_subcommand_for_every_order(commands):
    assert set(subcommands(commands["war"])) == {kind.verb for kind in ORDERS} | {"order", "undo"}


def test_every_house_rule_is_an_option_with_its_own_range(commands):
    new = next(option for option in commands["game"]["options"] if option["name"] == "new")
    options = {option["name"]: option for option in new["options"]}
    assert set(MEANINGS) == set(HouseRules.model_fields)
    for name, schema in HouseRules.model_json_schema()["properties"].items():
        assert options[name].get("min_value") == schema.get("minimum")
        assert options[name].get("max_value") == schema.get("maximum")
        assert [choice["value"] for choice in options[name].get("choices", [])] == schema.get("enum", [])


def test_the_bot_asks_for_no_more_than_it_needs(server):
    assert NEEDED.value == 309237763072
    assert [name for name, on in server.bot.intents if on] == ["guilds"]
