"""/log, /game list, /help and /rules."""

import re
from pathlib import Path

import pytest

from bot.chat.commands import rule_search, rulebook
from bot.chat.standard.guide import GUIDE
from rules.core.factions import Ability
from tests.bot.driver import DAY, START
from tests.bot.wars import ATTACK, FRONT, THREE

RULES = (Path(__file__).parents[4] / "docs" / "rules.md").read_text("utf-8")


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


async def test_help_is_one_screen_and_needs_no_game(server):
    newcomer = server.member("newcomer")
    overview = await server.use(newcomer, server.channel, "help")
    assert overview.text == rulebook.HELP
    assert len(rulebook.HELP) < 600
    assert "sixth **star**" in (await server.tap(newcomer, overview, "Scythe")).text
    assert "**Win** with 25 points" in (await server.tap(newcomer, overview, "The war")).text


async def test_help_and_rules_prefer_the_half_that_is_being_played(server):
    scythe = await server.first_half()
    war = await server.table(FRONT, channel=server.guild.create_text_channel("war"))
    assert "sixth **star**" in await scythe.say("saxony", "help")
    assert "**Win** with 25 points" in await war.say("saxony", "help")
    assert (await scythe.suggested("saxony", "rules", "topic"))[0] == "S1"
    assert (await war.suggested("saxony", "rules", "topic"))[0] == "1"
    for topic, in_scythe, in_war in [
        ("bolster", "**S3.1** Bolster", "**1.8**"),
        ("the turn", "## S2. The turn", "## 3. The turn"),
        ("6.2", "**S6.2** Both sides bid", "**6.2**"),
        ("s 6.2", "**S6.2**", "**S6.2**"),
        ("seaworthy", "**Seaworthy:** step onto lakes, and flee", "**4.7** **seaworthy**"),
        ("riverwalk", "**Riverwalk:** cross rivers into some terrains.\n- Nordic: forest or mountain", "**4.7**"),
        ("garrison", "-# From the rules of the war:", "**"),
        ("meander", "**Meander:** may take two", "-# From the rules of Scythe:\n**S7.3**"),
        ("Encounter 3", "**Encounter 3:** gain", "**Encounter 3:** gain"),
    ]:
        assert (await scythe.say("saxony", "rules", topic=topic)).startswith(in_scythe), topic
        assert (await war.say("saxony", "rules", topic=topic)).startswith(in_war), topic


async def test_a_word_of_the_first_half_is_explained_first_and_in_one_message(server):
    table = await server.first_half()
    for topic, words in [
        ("Mill", "**Mill:** produces like a worker"),
        ("recruit", "1 power for Upgrade, 1 coin for Deploy"),
        ("Nordic", "begins with 4 power and 1 combat card.\n- Swim: workers cross rivers\n- "),
        ("industrial", "- Bolster, then upgrade for 3 oil (upgrades down to 2), which pays 3 coins"),
        ("tunnel", "**S5.1**"),
    ]:
        assert words in (await table.say("saxony", "rules", topic=topic))[:200], topic
    for topic in (*GUIDE.terms, "popularity", "worker", "upgrade", "tunnel", "lake", "power"):
        answer = "\n".join(rule_search.look_up(topic, GUIDE))
        assert answer.startswith("**"), topic
        assert len(answer) <= 2000, topic


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("6.6", "A loser with divisions in the battle loses 1 of them, and the margin as well"),
        ("Rule 4.4.", "Garrison: divisions may not leave"),
        ("township · ability", "the Factory and all villages"),
        ("5", "**5.5** Ship combat"),
        ("truce", "**9.2**"),
        ("Township", "**township** (Rusviet): the Factory and all villages"),
        ("people's army", "concern workers"),
        ("grace rounds", "nobody is made to surrender"),
        ("retreating", "**6.10**"),
        ("garison", 'Did you mean "garrison"?'),
        ("99.9", "say nothing"),
        ("", "7. Razing"),
        ("", "S7. Encounters"),
        ("s10", "**S10.4** Mobilization"),
        ("objectives", "**12** (last): 20 or more coins"),
    ],
)
async def test_rules_are_found_by_number_topic_or_ability(server, topic, words):
    answer = await server.use(server.member("reader"), server.channel, "rules", **({"topic": topic} if topic else {}))
    assert words in answer.text
    assert "|" not in answer.text


def test_every_rule_and_ability_can_be_looked_up_in_the_words_of_the_docs():
    for number, opening in re.findall(r"^- \*\*(S?\d+\.\d+)\*\* (\w+ \w+|\w+)", RULES, re.MULTILINE):
        assert rule_search.look_up(number)[0].startswith(f"**{number}** {opening}")
    for name in rule_search.index():
        assert "say nothing" not in rule_search.look_up(name)[0]
    assert set(Ability) <= set(rule_search.index())
