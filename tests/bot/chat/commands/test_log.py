"""/log tells all that a person has missed, in order, and stays short."""

import re

from tests.bot.driver import DAY
from tests.bot.moderating import overrule
from tests.bot.wars import FRONT, THREE


async def test_a_planned_turn_hides_nothing(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    await table.tap("rusviet", None, "Plan my next turn", "Pass", "Plan: Pass")
    await table.play("saxony: corps 2 E4 D4", "saxony: end")
    told = await table.say("rusviet", "log")
    assert re.search(r"Saxony marched 2 divisions E4 → D4.*Round 2: Rusviet.*Rusviet passed", told, re.DOTALL)
    assert "Round 1: Rusviet" not in told


async def test_nor_does_a_turn_that_the_computer_played(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass", "saxony: bolster power")
    await server.pass_time(DAY)
    assert re.search(r"Saxony bolstered.*Round 2: Rusviet", await table.say("rusviet", "log"), re.DOTALL)


async def test_each_undo_is_told(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    assert "Nothing has happened" in await table.say("rusviet", "log")
    await table.play("saxony: corps 2 E4 D4", "saxony: end")
    for _ in range(2):
        await table.say("saxony", "war undo")
    for reader in table.players:
        told = await table.say(reader, "log")
        assert told.split("- ↩️ Saxony took back its last order. ")[1:] == [
            "~~Saxony's turn ended with 7 points.~~\n",
            "~~Saxony marched 2 divisions E4 → D4.~~",
        ]
        assert told.count("marched") == 1


async def test_a_rewind_is_told_and_an_undone_bid_stays_secret(server):
    table, moderator = await server.table(FRONT), server.member("moderator", manage_guild=True)
    await table.play("rusviet: corps 4 E5 E4", "rusviet: fight E4", "rusviet: bid 6 cards 5")
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    await table.tap("saxony", table.last, "Agree")
    assert "Rusviet took back its last order. ~~Rusviet sealed an order.~~" in await table.say("saxony", "log")
    await overrule(table, moderator, "rewind", to="0")
    assert "A moderator rewound the game, and took back 2 orders." in await table.say("saxony", "log")


async def test_an_offer_is_told_before_its_lapse(server):
    table = await server.table(FRONT)
    await table.play("saxony: truce offer rusviet E4 rounds 2", "rusviet: corps 2 E5 E4")
    assert re.search(r"Saxony offers Rusviet a truce.*lapsed", await table.say("saxony", "log"), re.DOTALL)


async def test_a_player_who_is_out_gets_the_last_round(server):
    table = await server.table(THREE)
    await table.play("rusviet: resign", *["saxony: pass", "polania: pass"] * 6)
    told = await table.say("rusviet", "log")
    assert told == await table.say(server.member("onlooker"), "log")
    assert re.findall(r"Round (\d): (\w+)", told) == [("6", "Saxony"), ("6", "Polania")]


async def test_however_much_has_happened_the_newest_is_told_in_two_messages(server):
    table = await server.table(THREE)
    await table.play("rusviet: pass", *(f"saxony: truce offer polania E4 D4 F6 rounds {n % 9 + 1}" for n in range(45)))
    await table.play("saxony: pass")
    told = await table.say("rusviet", "log")
    assert len(told) < 3500
    assert "Earlier turns are in the channel" in told
    assert "Saxony passed" in told
