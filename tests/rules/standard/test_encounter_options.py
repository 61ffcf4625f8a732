"""Every option of every encounter card costs and gives just what the data says, read here without the loader."""

import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from rules.files.verdict import judge, read_any_file

CARDS = tomllib.loads(files("rules.standard.components").joinpath("components.toml").read_text("utf-8"))["encounters"]
RESOURCES = ("food", "wood", "metal", "oil")
BEFORE = {"coins": 9, "power": 5, "popularity": 7, "cards": 2, "workers": 2}
OWED = {"upgrade": "upgrade", "deploy": "deploy", "build": "build", "enlist": "enlist", "any_resources": "resources"}


def play(card, *orders):
    lines = [f"rusviet: {order}" for order in ("choose move", "character D7 E6", "halt", *orders)]
    file = f"""
        start = "standard"
        turn = "rusviet"
        encounter_deck = [{card}]
        orders = {lines}
        factions.rusviet = {{ character = "D7", coins = 9, power = 5, popularity = 7 }}
        factions.saxony = {{}}
    """
    return judge(read_any_file(file)).summary()


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("card", CARDS)
def test_an_option_is_paid_for_and_gained(card, number):
    cost, gain = (Counter(CARDS[card][number - 1][key]) for key in ("cost", "gain"))
    verdict = play(card, f"encounter {number}")
    own = verdict["factions"]["rusviet"]
    counted = own | {"cards": len(own["cards"]), "workers": len(own["workers"])}

    assert verdict["refused"] == []
    assert {key: counted[key] for key in BEFORE} == {key: had - cost[key] + gain[key] for key, had in BEFORE.items()}
    assert own["workers"].count("E6") == gain["workers"]
    assert verdict["resources"].get("E6", {}) == {kind: gain[kind] for kind in RESOURCES if gain[kind]}
    assert verdict["owed"] == sorted(OWED[key] for key in gain if key in OWED)
    assert verdict["encounter"] == (int(card) if verdict["owed"] else None)
    if most := gain["any_resources"]:
        taken = play(card, f"encounter {number}", *("resources" + " oil E6" * count for count in (most + 1, most)))
        assert ([one["order"] for one in taken["refused"]], taken["resources"]) == ([5], {"E6": {"oil": most}})
