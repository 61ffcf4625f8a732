"""/log and /game list."""

import re

from tests.bot.driver import DAY, START
from tests.bot.wars import ATTACK, FRONT, THREE


async def test_the_log_tells_what_happened_since_my_last_turn_with_only_my_secrets(server):
    table = await server.table(THREE)
    await table.play("rusviet: bolster cards", "saxony: bolster power", "polania: pass", *ATTACK)
    await table.play("rusviet: bid 7", "saxony: bid 1", "polania: truce offer saxony E4 rounds 1")

    told = await table.say("saxony", "log")
    assert "bolstered" not in told
    assert "**Round 1: Polania**\n- Polania passed.\n\n**Round 2: Rusviet**\n- Rusviet marched" in told
    assert "Rusviet attacked Saxony at E4, and took it after 1 round" in told
    assert "Polania offers Saxony a truce" in told
    assert told.count("You gained") == 1
    for who in ("polania", server.member("onlooker")):
        assert "You gained" not in await table.say(who, "log")


async def test_my_games_are_listed_with_those_that_wait_for_me_first(server):
    me = server.member("me")
    assert "in no game" in (await server.use(me, server.channel, "game list")).text
    for title, faction, pace in (
        ("calm", "saxony", "daily"),
        ("later", "rusviet", "relaxed"),
        ("soon", "rusviet", "daily"),
    ):
        channel = server.guild.create_text_channel(title)
        table = await server.table(FRONT, channel=channel, start=False, title=title, pace=pace)
        await table.say(faction, "game leave")
        await table.say(me, "game join")
        await table.say("rusviet", "game start")

    listed = (await server.use(me, server.channel, "game list")).text
    assert re.findall(r"in \*\*(\w+)", listed) == ["soon", "later", "calm"]
    assert f"**waiting for you**, due <t:{START + DAY}:R>" in listed.splitlines()[0]


async def test_the_list_counts_an_offer_as_waiting_and_says_who_is_out(server):
    table = await server.table(THREE)
    await table.play("rusviet: resign", "saxony: truce offer polania E4 rounds 1")
    assert "waiting for you" in await table.say("polania", "game list")
    assert "out of the war" in await table.say("rusviet", "game list")
