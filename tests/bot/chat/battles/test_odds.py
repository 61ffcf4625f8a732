"""The odds of each plan and bid are shown before it is chosen, and are the same once it is."""

import re

from tests.bot.chat.battles.positions import moved
from tests.bot.wars import FRONT

CLOSE = FRONT.replace("E5 = 5", "E5 = 7").replace("power = 9", "power = 14").replace("E4 = 4", "E4 = 3")
OPENED = ("rusviet: corps 6 E5 E4", "rusviet: fight E4")
PERCENT = r"\*\*(?:under |over )?(\d+)%\*\*"


def chances(text):
    """Map each name in the text's tables of odds to its percentage, from the last table that has it."""
    found = re.findall(PERCENT + r" (?!to |with any)([^·\n]+)", text)
    return {name.strip(): int(chance) for chance, names in found for name in names.split(", ")}


def chosen(text, place="E4"):
    return int(re.search(PERCENT + rf" to \w+ {place}", text)[1])


async def test_both_sides_see_each_plans_odds_and_the_figure_stays_when_it_is_chosen(server):
    table = await server.table(CLOSE.replace("power = 6", "power = 12"))
    await table.play(*OPENED)
    for faction in ("saxony", "rusviet"):
        panel = await table.panel(faction)
        stated = chances(panel.text)
        assert set(stated) == {"Steady", "All in", "Thrifty", "Just enough", "By the odds"}
        assert stated["All in"] > stated["Thrifty"]
        assert panel.text.count("Assumes") == 1
        asking = await table.tap(faction, panel, "Plan: Steady")
        assert chosen(asking.text) == stated["Steady"]
    assert stated["All in"] > stated["Steady"] + 20
    assert chosen((await table.tap("rusviet", asking, "Use this plan")).text) == stated["Steady"]


async def test_each_bid_has_its_odds_before_it_is_sealed(server):
    table = await server.table(CLOSE)
    await table.play(*OPENED)
    powers = await table.tap("rusviet", None, "Bid by hand")
    by_power = chances(powers.text)
    assert set(by_power) == set("01234567")
    assert by_power["7"] > by_power["0"]
    cards = await table.tap("rusviet", powers, "3")
    assert chances(cards.text)["5"] == by_power["3"]
    assert chosen((await table.tap("rusviet", cards, "No card")).text) == chances(cards.text)["No card"]


async def test_an_attack_and_its_answer_show_the_odds_of_every_battle_in_both_halves(server, half):
    table = await moved(server, half)
    attack = await table.tap("rusviet", None, "Plan my attack")
    assert chosen(attack.text) == 95
    weak = await table.tap("rusviet", attack, "Every battle: adjust…", "Always bid the same", "Bid 0 power", "Add no")
    assert chosen(weak.text) < 50
    await table.tap("rusviet", weak, "Done", "Attack, then end")
    defence = await table.tap("saxony", None, "Answer both battles")
    assert all(f"to hold {place}" in defence.text for place in ("E4", "F6"))
    assert [screen.text.count("Assumes") for screen in (attack, weak, defence)] == [1, 1, 1]
