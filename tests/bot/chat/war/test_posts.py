"""What the channel is told, and what it is not."""

import re

import pytest

from tests.bot.chat.standard.test_posts import DUE, call, posts_after
from tests.bot.driver import DAY, HOUR, START
from tests.bot.moderating import overrule
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, SKIRMISH


async def test_a_turn_is_one_post_with_a_ping_then_the_story_and_the_points_in_its_map(server, scenes):
    table = await server.table(FRONT)
    before = len(table.posts())
    await table.play("rusviet: corps 2 E5 D6", "rusviet: character home E7")
    assert len(table.posts()) == before
    await table.play("rusviet: end")

    (post,) = table.posts()[before:]
    assert post.text.splitlines() == [
        f"{call(table, 'saxony')}: it is your turn. {DUE}",
        "Last turn (round 1):",
        "- Rusviet marched 2 divisions E5 → D6.",
        "- Rusviet's character moved D8 → E7.",
    ]
    assert "Rusviet (rusviet player): 5 points" in post.pictures[0].description
    assert post.pinged == table.ids("saxony")
    assert len(post.pictures) == 1
    assert scenes[-1].public.turn == "saxony"


BUSY = """
start = "war"
turn = "rusviet"
[house_rules]
gain_coins = true
[factions.rusviet]
coins = 20
power = 9
upgrades = ["move"]
mechs = ["E5"]
airship = "E5"
divisions = { E5 = 9, D7 = 1 }
[factions.saxony]
divisions = { E4 = 4, G1 = 1 }
[factions.polania]
divisions = { D2 = 3 }
"""
PLAIN_TURNS = ["pass", "bolster power", "bolster cards", "produce D7=5", "gain"]
PLAIN_TURNS += ["corps 2 E5 D6; mech E5+2 F6; airship E5 E4 bombard; end", "airship E5+2 D6 drop 2; end"]


@pytest.mark.parametrize("turn", PLAIN_TURNS)
async def test_every_plain_turn_takes_five_lines_at_most_whatever_is_agreed(server, turn):
    table = await server.table(BUSY)
    await table.play("saxony: truce offer polania D2 rounds 5", "polania: truce accept saxony", "saxony: stalemate yes")
    (post,) = await posts_after(table, *(f"rusviet: {order}" for order in turn.split("; ")))
    lead, title, *told = post.text.splitlines()
    assert (lead, title) == (f"{call(table, 'saxony')}: it is your turn. {DUE}", "Last turn (round 1):")
    assert 1 <= len(told) <= 3, post.text


async def test_all_that_runs_out_with_a_turn_adds_one_line(server):
    table = await server.table(BUSY)
    await table.play("rusviet: truce offer polania D7 rounds 1", "polania: truce accept rusviet")
    await table.play("rusviet: truce offer saxony G1 rounds 1")
    posts = await posts_after(table, *[f"{one}: pass" for one in ("rusviet", "saxony", "polania")] * 2)
    assert max(len(post.text.splitlines()) for post in posts) == 4
    assert any("over D7 is over" in post.text for post in posts)


async def test_a_post_whose_map_fails_gives_the_standings_and_the_truces_in_words(server, fakes, logged_errors):
    table = await server.table(FRONT)
    await table.play("saxony: truce offer rusviet E4 rounds 2", "rusviet: truce accept saxony")
    fakes.pictures["map"] = lambda scene: 1 / 0
    _, board = await posts_after(table, "rusviet: bolster power")
    assert "Round 1: 25 points win.\nTruce between Rusviet and Saxony over E4" in board.text
    assert "**Saxony** (saxony player): **6 points**\n20 coins, 6 power, 2 cards" in board.text
    logged_errors.clear()


@pytest.mark.parametrize("first", ["rusviet", "saxony"])
async def test_a_battles_post_calls_on_whoever_has_yet_to_bid_and_has_the_button(server, first):
    table, (second,) = await server.table(FRONT), {"rusviet", "saxony"} - {first}
    (post,) = await posts_after(table, *ATTACK)

    def now():
        return next(one for one in table.posts() if one.id == post.id)

    def calls():
        return re.findall(r"\((\w+)\): (.*) Due <t:(\d+)", now().text.partition("###")[0])

    assert post.text.startswith(f"{call(table, 'saxony')}: bid for round 1 at E4. {DUE}\nrusviet player (Rusviet): bid")
    assert (post.pinged, post.labels) == (table.ids("saxony"), ["Plan or bid"])
    assert "Bid by hand" in (await table.tap("saxony", post, "Plan or bid")).labels
    assert not await posts_after(table, f"{first}: bid 1")
    await overrule(table, server.member("moderator", manage_guild=True), "extend", faction=second, by="1h")
    assert calls() == [(second.title(), "bid for round 1 at E4.", str(START + DAY + HOUR))]
    await table.play(f"{second}: bid 1")
    assert [one[:2] for one in calls()] == [("Rusviet", "press on at E4, or retreat.")]
    assert now().labels == ["Press on or retreat"]
    await table.play("rusviet: press")
    assert ([one[0] for one in calls()], now().labels) == (["Rusviet", "Saxony"], ["Plan or bid"])


async def test_a_battle_is_one_post_edited_round_by_round_with_short_pings(server):
    table = await server.table(FRONT)
    before = len(table.posts())
    await table.play(*ATTACK, "rusviet: bid 1 cards 2", "saxony: bid 2", "rusviet: press")
    await table.play("saxony: bid 4 cards 4", "rusviet: bid 0")

    battle, *pings = table.posts()[before:]
    assert [ping.pinged for ping in pings] == [*map(table.ids, ("rusviet", "saxony", "rusviet"))]
    assert all(len(ping.text.splitlines()) == 1 for ping in pings)
    assert (battle.text.startswith("### ⚔️ Battle at E4"), battle.labels) == (True, [])
    assert battle.text.endswith(
        "**Round 1**\n"
        "Rusviet bid 1 power + card 2 = 3.\nSaxony bid 2 power.\nRusviet wins by 3 − 2 = 1.\n"
        "Rusviet loses 1 division (1 attrition). Left: 3 divisions.\n"
        "Saxony loses 2 divisions (1 defeat + 1 margin). Left: 2 divisions.\n"
        "Saxony draws a card (lost bid).\n\n"
        "**Round 2**\n"
        "Rusviet bid 0 power.\nSaxony bid 4 power + card 4 = 8.\nSaxony wins by 8 − 0 = 8.\n"
        "Rusviet loses 3 divisions (1 defeat + 8 margin + 1 attrition = 10, but it had only 3). Left: nothing.\n"
        "Saxony loses no division or mech. Left: 2 divisions.\n\n"
        "**Saxony wins at E4.**"
    )
    await table.play("rusviet: end")
    assert "and was beaten after 2 rounds. Rusviet lost 4 divisions; Saxony lost 2" in table.posts()[-1].text


async def test_a_long_battle_runs_on_in_further_messages(server):
    table = await server.table(FRONT.replace("E5 = 5", "E5 = 40").replace("E4 = 4", "E4 = 40"))
    await table.play("rusviet: corps 39 E5 E4", "rusviet: fight E4")
    for _ in range(14):
        await table.play("rusviet: bid 0", "saxony: bid 0", "rusviet: press")

    parts = [post.text for post in table.posts() if "**Round " in post.text]
    assert len(parts) > 1
    assert [sum(part.count(f"**Round {number}**") for part in parts) for number in range(1, 16)] == [1] * 15
    assert sum("Rusviet has" in part for part in parts) == 1
    asking = [post for post in table.posts() if post.labels and "**Round " in post.text]
    assert [(post.text, "bid for round 15" in post.text) for post in asking] == [(parts[-1], True)]


async def test_ship_combat_shows_its_bids_and_its_loser(server):
    table = await server.table(SKIRMISH)
    await table.play(
        "nordic: airship E5+2 E4", "nordic: engage saxony", "nordic: bid 0", "saxony: bid 5", "nordic: end"
    )
    combat = next(post.text for post in table.posts() if "Ship combat over E4" in post.text)
    assert "Nordic's airship is destroyed (a margin of 5 or more), and loses the 2 divisions aboard." in combat
    assert "Saxony's airship destroyed Nordic's over E4." in table.posts()[-1].text


async def test_an_offer_pings_the_other_party_and_its_answer_the_first(server):
    table = await server.table(FRONT)
    await table.play("saxony: truce offer rusviet E4 rounds 2")
    assert table.posts()[-1].pinged == table.ids("rusviet")
    await table.play("rusviet: truce accept saxony")
    assert table.posts()[-1].pinged == table.ids("saxony")
    posts = len(table.posts())
    assert "already vote" in await table.play("saxony: stalemate no")
    await table.play("rusviet: pass")
    (turn,) = table.posts()[posts:]
    assert "Truce: Rusviet and Saxony, to round 3" in turn.pictures[0].description
    assert "accepted" not in turn.text


async def hear(server, war, orders, listener):
    """All that the channel and one player can learn, with the ids of people left out."""
    table = await server.table(war, channel=server.guild.create_text_channel("secrets"))
    await table.play(*orders)
    private = [await table.say(listener, command) for command in ("hand", "status", "map")]
    private.append(await table.details(listener))
    offered = [await table.suggested(listener, "war bid", option) for option in ("power", "cards")]
    return [re.sub(r"<@\d+>", "@", post.text) for post in table.posts()], private, offered


async def test_nothing_that_others_see_depends_on_a_hand_a_draw_or_a_sealed_bid(server, scenes):
    heard = []
    for hand, bid in (("[2, 5]", "bid 7 cards 5"), ("[4, 4]", "bid 0")):
        orders = ("rusviet: bolster cards", "saxony: pass", *ATTACK, f"rusviet: {bid}")
        heard.append((await hear(server, FRONT.replace("[2, 5]", hand), orders, "saxony"), scenes[-1]))
    assert heard[0] == heard[1]


async def test_nothing_that_others_see_depends_on_a_sealed_deployment(server):
    heard = [
        await hear(server, FINISHED_GAME, ("saxony: exchange G1 F3", f"saxony: deploy {placement}"), "rusviet")
        for placement in ("G1=21", "G2=20 H2=1")
    ]
    assert heard[0] == heard[1]


async def test_only_togawa_is_told_its_traps_and_only_the_drawer_its_card(server):
    table = await server.table(FRONT + '[factions.togawa]\ntraps = { G6 = "popularity" }')
    assert "G6 (popularity)" in await table.say("togawa", "hand")
    answer = await table.play("rusviet: bolster cards")
    assert "You gained a" in answer
    elsewhere = [await table.say("saxony", "hand"), await table.details("togawa"), answer]
    assert not any("popularity" in text for text in [*elsewhere, *(post.text for post in table.posts())])
    assert not any("You gained" in post.text for post in table.posts())


async def test_names_and_titles_stay_text(server):
    victim = server.member("bystander")
    table = await server.table(FRONT, start=False, title=f"@everyone\n# **war** <@{victim.id}> [a](https://b.example)")
    await table.say("saxony", "game leave")
    table.players["saxony"] = server.member("||`@here`||_~~x")
    await table.say("saxony", "game join")
    await table.say("rusviet", "game start")

    texts = "\n".join([*(post.text for post in table.posts()), await table.say("saxony", "status")])
    assert f"## @\u200beveryone \\# \\*\\*war\\*\\* \\<@\u200b{victim.id}\\> \\[a\\](https:\\//b.example)\n" in texts
    assert "(\\|\\|\\`@\u200bhere\\`\\|\\|\\_\\~\\~x)" in texts
    assert "@\u200beveryone" in await table.say("saxony", "war order", text="corps 1 @everyone E4")
    assert all(post.pinged <= table.ids("rusviet") for post in table.posts())
    sent = [request.json for request in server.requests if request.path.endswith("/messages")]
    assert sent
    assert all(body["allowed_mentions"]["parse"] == [] for body in sent)


async def test_a_battles_post_tells_of_the_bombardment_since_the_last_map(server):
    table = await server.table(FRONT.replace("cards = [2, 5]", 'cards = [2, 5]\nairship = "E5"'))
    seen = len(table.posts())
    await table.play("rusviet: corps 4 E5 E4")
    assert "🚫" not in await table.say("rusviet", "war airship", to="E4", bombard="yes")
    await table.play("rusviet: fight E4")
    assert any("bombard" in post.text for post in table.posts()[seen:])
