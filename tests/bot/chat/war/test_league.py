"""The league preset as a table meets it: announced, shown truly as its target falls, and open to a moderator."""

import re

from rules import Faction
from tests.bot.chat.standard.test_posts import ENDING, SIXTH_STAR, end_the_half
from tests.bot.moderating import overrule, preview

FIVE = """
start = "war"
turn = "nordic"
round = 5
[factions.nordic]
divisions = { B5 = 1, B6 = 1 }
[factions.rusviet]
[factions.togawa]
[factions.crimea]
[factions.saxony]
"""


async def test_the_lobby_and_the_opening_say_the_rules_and_mobilization_gives_the_handicaps(server):
    table = await server.table(factions=Faction, preset="league", start=False)
    settings = await table.say("nordic", "game rules", preset="league")
    assert "25 points at the end of your turn win, less 2 for each faction beyond three (17 with seven)." in settings
    assert re.search(r"\b\d to 1?\d rounds", table.posts()[0].text)
    await table.say("nordic", "game start")
    told = "\n".join(post.text for post in table.posts())
    assert "**House rules: league**" in told
    assert "17 points at the end of your turn win, as there are 7 factions. After round 5 that falls by 1" in told
    assert "A handicap gives" in told
    assert "17 points win." in table.last.pictures[0].description
    assert told.count("for its handicap") == 6
    page = await server.use(table.players["nordic"], table.channel, "rules", topic="handicap")
    while "Read on" in page.labels:
        page = await table.tap("nordic", page, "Read on")
    assert "with seven factions**: Nordic" in page.text


async def test_the_target_is_shown_as_it_falls_and_as_a_moderator_changes_it(server):
    table = await server.table(FIVE, preset="league")
    moderator = server.member("moderator", manage_guild=True)
    assert "21 points win, 20 next round" in table.last.pictures[0].description
    await table.play(*(f"{one}: pass" for one in ("nordic", "rusviet", "togawa", "crimea", "saxony")))
    assert "- **Now 20 points win, 19 next round.**" in table.last.text
    assert "In this round 20 points win, 19 next round." in await table.details("nordic")
    assert "/20 points" in (await table.panel("nordic")).text

    await overrule(table, moderator, "rule", rule="target_falls_after", value="0")
    await overrule(table, moderator, "rule", rule="target_per_faction", value="1")
    await table.play("nordic: pass")
    assert "23 points win." in table.last.pictures[0].description
    assert "nobody's divisions change" in (await preview(table, moderator, "rule", rule="handicap", value="false")).text


async def test_the_handicap_follows_a_played_first_half(server):
    table = await server.first_half(ENDING + "\n[house_rules]\nhandicap = true\n")
    await table.play(SIXTH_STAR[0])
    await end_the_half(table)
    sheet = next(post.text for post in table.posts() if "wins the first half" in post.text)
    (more,) = map(int, re.findall(r"(\d+) for its handicap", sheet))

    plain = await server.first_half(ENDING, channel=server.guild.create_text_channel("plain"))
    await plain.play(SIXTH_STAR[0])
    await end_the_half(plain)
    states = [await one.state() for one in (table, plain)]
    pools = [sum(army.deployment_pool for army in state.public.armies.values()) for state in states]
    assert pools[0] == pools[1] + more
