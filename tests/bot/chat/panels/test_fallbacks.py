"""In the first half, a harmless neighbour costs a planner no turn, and a fallback is not played blindly."""

import pytest

from tests.bot.chat.panels.test_planning import plan, played

NEIGHBOURS = """
start = "standard"
seed = 7
[factions.rusviet]
mat = "industrial"
character = "{enemy}"
power = 4
cards = []
[factions.saxony]
mat = "agricultural"
character = "{character}"
workers = ["F3", "H2"]
power = {power}
cards = []
[resources]
F3 = {{ food = {food} }}
"""
TO_THE_TUNNEL = "rusviet: character E5 F6, halt, end"
PRODUCE, BOLSTER = "produce F3, end", "bolster power, end"


async def begin(server, enemy="E5", character="F2", power=2, food=3):
    server.fakes.skip_drawing()
    return await server.first_half(NEIGHBOURS.format(enemy=enemy, character=character, power=power, food=food))


async def plan_both(table, main, fallback):
    await table.tap("saxony", await plan(table, "saxony", main), "Add a fallback")
    await plan(table, "saxony", fallback)


async def columns(table):
    return [line.split()[-1] for line in await played(table) if line.startswith("saxony: choose")]


@pytest.mark.parametrize(
    ("position", "held"),
    [
        ({"food": 2}, False),
        ({"food": 3}, True),
        ({"character": "F3", "power": 5}, False),
        ({"character": "F3", "power": 4}, True),
    ],
)
async def test_an_enemy_within_reach_holds_a_plan_only_if_it_could_win_something(server, position, held):
    table = await begin(server, **position)
    await plan(table, "saxony", PRODUCE)
    await table.play(TO_THE_TUNNEL)
    assert await columns(table) == ([] if held else ["produce"])
    assert ("Rusviet has come within reach of F3" in (await table.panel("saxony")).text) == held


@pytest.mark.parametrize(("power", "food", "chosen"), [(3, 3, ["bolster"]), (4, 3, []), (4, 1, ["produce"])])
async def test_a_new_chance_of_a_combat_star_holds_a_fallback_but_no_plan(server, power, food, chosen):
    table = await begin(server, character="G4", power=power, food=food)
    await plan_both(table, PRODUCE, BOLSTER)
    await table.play(TO_THE_TUNNEL)
    assert await columns(table) == chosen
    assert ("you could now attack Rusviet at F6 for a star" in (await table.panel("saxony")).text) == (not chosen)


@pytest.mark.parametrize(("main", "chosen"), [(PRODUCE, []), ("produce H2, end", ["produce"])])
async def test_units_sent_home_hold_a_fallback_but_no_plan(server, main, chosen):
    table = await begin(server, enemy="F6")
    await plan_both(table, main, BOLSTER)
    await table.play("rusviet: character F6 F3, halt, end")
    assert await columns(table) == chosen
    assert ("more of your units are on your home base" in (await table.panel("saxony")).text) == (not chosen)


async def test_one_fallback_does_not_set_off_the_next(server):
    table = await begin(server)
    await plan_both(table, PRODUCE, BOLSTER)
    await plan_both(table, BOLSTER, "trade popularity, end")
    await table.play(TO_THE_TUNNEL, "rusviet: choose trade, end")
    assert await columns(table) == ["bolster"]
    assert "the turn before it did not go as planned" in (await table.panel("saxony")).text
