"""The table setting by which every battle is fought by plans."""

import pytest

from tests.bot.chat.battles.positions import SCYTHE, SCYTHE_MOVES, WAR, WAR_MOVES, bids_of, moved, turn_of

ATTACK = ("Plan my attack", "Attack, then end")


async def test_the_lobby_offers_it_once_three_people_have_joined(server):
    table = await server.table(factions=["rusviet", "saxony"], start=False)
    await table.tap("rusviet", table.posts()[0], "Computers", "⬜ Polania: easy")
    assert "Bid once" not in table.posts()[0].text + str(table.posts()[0].labels)
    await table.say(server.member("third"), "game join", faction="nordic")
    assert "🚫" in (await table.tap("saxony", table.posts()[0], "Bid once")).text

    settings = await table.tap("rusviet", table.posts()[0], "Bid once")
    assert "**Bid once:** every battle" in table.posts()[0].text
    await table.tap("rusviet", settings, "Bid round by round")
    assert "**Bid once:**" not in table.posts()[0].text
    assert "**Bid once:**" in await table.say("rusviet", "game rules", bid_once=True)
    await table.say("rusviet", "game start")
    assert "**Bid once:**" in await table.details("saxony")


async def test_no_battle_is_opened_without_a_plan(server, half):
    table = await moved(server, half, bid_once=True)
    assert not [label for label in (await table.panel("rusviet")).labels if label.startswith("Fight")]
    assert "This table bids once" in await table.say("rusviet", "war order", text="fight E4")
    assert "each of your battles needs a plan" in await table.say("rusviet", "battle attack", at="E4: all in")
    assert (await table.snapshot()).status.battle is None


async def test_a_war_is_fought_by_plans_alone_at_one_visit_a_side(server):
    table = await moved(server, "war", bid_once=True)
    sealed = await table.tap("rusviet", None, "Plan my attack", "Every battle: Thrifty", "Attack, then end")
    assert "Drop plan" not in sealed.labels
    assert "not dropped" in await table.say("rusviet", "battle plan", plan="drop")
    assert "Bid by hand" not in (await table.panel("saxony")).labels
    assert "This table bids once" in await table.say("saxony", "war bid", power=1)
    await table.tap("saxony", None, "Answer both", "Every battle: Thrifty", "Use this defence")
    assert len(await bids_of(table, "saxony")) > 2
    assert await turn_of(table) == "saxony"


@pytest.mark.parametrize(("power", "asked"), [(0, False), (1, True)])
@pytest.mark.slow
async def test_an_attacker_who_cannot_lose_a_combat_spends_nothing(server, power, asked):
    position = SCYTHE.replace("power = 4\ncards = [3]", f"power = {power}\ncards = []").replace("[1, 2]", "[]")
    table = await server.first_half(position, bid_once=True)
    await table.play(*SCYTHE_MOVES[:2])
    await table.say("rusviet", "battle attack", plan="all in", end=True)
    assert await bids_of(table, "rusviet") == ["bid 7 cards 5" if asked else "bid 0"]
    assert ("saxony" in await table.waiting() and await turn_of(table) == "rusviet") == asked


@pytest.mark.parametrize("bid_once", [True, False])
async def test_a_defender_whose_bid_could_change_nothing_is_not_asked(server, bid_once):
    position = WAR.replace("power = 14\ncards = [2, 5, 5]", "power = 0\ncards = []")
    table = await server.table(position, bid_once=bid_once)
    await table.play(WAR_MOVES[0].replace("11", "1"))
    await table.say("rusviet", "battle attack", plan="all in", end=True)
    assert (await bids_of(table, "saxony"), await turn_of(table)) == (
        (["bid 0"], "saxony") if bid_once else ([], "rusviet")
    )
    assert ("Nothing that you could spend would matter" in (await table.panel("saxony")).text) == bid_once
