"""/status fits one screen of a phone, and the rest is one tap away."""

import pytest

from bot.chat.words.text import PHONE_LINES, phone_lines
from rules import Faction
from tests.bot.driver import Table
from tests.bot.wars import FRONT

pytestmark = pytest.mark.usefixtures("inline_sql")


def test_lines_are_counted_as_a_phone_shows_them():
    assert phone_lines(["**" + "a" * 40 + "**", "", "-# " + "word " * 9]) == 3
    assert phone_lines(["word " * 9, "It is due <t:1:R>, or at <t:1:f>."]) == 4


async def test_it_gives_who_must_act_and_the_standings_and_keeps_the_rules_behind_a_button(server):
    table = await server.table(FRONT)
    await table.play("rusviet: bolster power")
    seen = await server.use(table.players["rusviet"], table.channel, "status")
    caption, due, *standings = seen.text.splitlines()
    assert (caption, due[:13]) == ("**Round 1.** Waiting for Saxony to take an action.", "⏳ Saxony: due")
    assert standings == [
        "-# Points (25 points win):",
        "🟥 **Rusviet 3** · rusviet player",
        "-# 19 coins, 13 power, 2 cards, last Bolster",
        "⬛ **Saxony 6** · saxony player",
        "-# 20 coins, 6 power, 2 cards",
    ]
    assert "**House rules: classic**" in (await table.tap("rusviet", seen, "More details")).text
    assert "Saxony" in (await table.tap("rusviet", seen, "Abilities")).text


@pytest.mark.parametrize("halves", ["war", "both"])
async def test_it_fits_with_seven_long_names_and_says_what_it_leaves_out(server, halves):
    table = Table(server, server.channel, {one: server.member(f"{one} {'w' * 24}") for one in Faction})
    await table.say("nordic", "game new", here=True, halves=halves, preset="league")
    for one in Faction:
        await table.say(one, "game join", faction=one.value)
    await table.say("nordic", "game start")
    for one in Faction:
        await table.say(one, "game away", days=1 + list(Faction).index(one))
    seen = await server.use(table.players["albion"], table.channel, "status")
    assert phone_lines([seen.text]) <= PHONE_LINES
    assert all(f"**{one.label} " in seen.text for one in Faction)
    assert ("⏳" in seen.text, "more notes under More details" in seen.text) == (True, True)
    assert (await table.tap("albion", seen, "More details")).text.count("is away until") == 7
