"""A defence is no visit, or one, in both halves."""

from datetime import UTC, datetime

import pytest

from bot.games.session.deadlines import PLAN_DELAY
from tests.bot.chat.battles.positions import (
    SCYTHE,
    SCYTHE_MOVES,
    TWO_DEFENDERS,
    WAR,
    WAR_MOVES,
    begin,
    bids_of,
    moved,
    turn_of,
)

SUGGESTED = ("Standing defence", "Use the suggested defence")
ATTACK = ("Plan my attack", "Attack, then end")


async def test_a_standing_defence_is_offered_at_deployment_until_there_is_one(server):
    table = await server.table(factions=["rusviet", "saxony"])
    assert {"Deploy", "Standing defence"} <= set((await table.panel("saxony")).labels)
    assert "Standing defence" not in (await table.tap("saxony", None, *SUGGESTED, "Done")).labels


async def test_it_is_offered_on_going_away_and_then_answers_an_attacker_who_bids_by_hand(server, half):
    table, moves = await begin(server, half)
    await table.tap("saxony", None, "Standing defence", "Anything else: All in")
    away = await table.tap("saxony", None, "More…", "Away days", "3 days")
    assert "would hold up the table while you are away" in away.text
    await table.tap("saxony", away, "Standing defence", "Act while I am away")
    await server.restart()
    await table.play(*moves, "rusviet: fight E4", "rusviet: bid 0")
    assert await bids_of(table, "saxony") == []
    await server.pass_time(PLAN_DELAY[1])
    assert (await bids_of(table, "saxony"))[0] == "bid 4 cards 3"


@pytest.mark.parametrize("always", [True, False])
@pytest.mark.slow
async def test_it_acts_in_quiet_hours_only_if_that_was_chosen(server, half, always):
    table, moves = await begin(server, half)
    hour = datetime.fromtimestamp(server.clock.now, UTC).hour
    await table.say("saxony", "me settings", time_zone="UTC", quiet_from=hour, quiet_hours=8)
    await table.say("saxony", "battle standing", rest="1 power", always=always)
    await table.play(*moves)
    await table.tap("rusviet", None, *ATTACK)
    await server.pass_time(PLAN_DELAY[1])
    assert await turn_of(table) == ("saxony" if always else "rusviet")


@pytest.mark.parametrize(
    ("move", "bid"), [("E5 E4", "bid 2"), ("G2 G1", "bid 3"), ("E5 F6", "bid 1"), ("E5 D6", "bid 0")]
)
async def test_it_goes_by_what_is_at_stake_in_the_war(server, move, bid):
    table = await server.table(WAR.replace("E5 = 17", "E5 = 9, G2 = 9").replace("G1 = 1", "G1 = 1, D6 = 2"))
    await table.say("saxony", "battle standing", gate="3 power", factory="2 power", lone="1 power", rest="0 power")
    await table.play(f"rusviet: corps 8 {move}")
    await table.say("rusviet", "battle attack", plan="all in")
    assert await bids_of(table, "saxony") == [bid]


async def test_it_goes_by_what_is_at_stake_in_scythe(server):
    table = await server.first_half(SCYTHE + "[resources]\nF6 = { oil = 2 }")
    await table.say("saxony", "battle standing", factory="2 power", goods="1 power", star="all in", rest="0 power")
    await table.play(*SCYTHE_MOVES)
    await table.tap("rusviet", None, *ATTACK)
    assert await bids_of(table, "saxony") == ["bid 2", "bid 1"]


@pytest.mark.slow
async def test_a_stake_can_call_its_owner_while_the_rest_is_answered(server, half):
    table, moves = await begin(server, half)
    await table.tap("saxony", None, *SUGGESTED, "The Factory: call me")
    await table.play(*moves)
    await table.tap("rusviet", None, "Plan my attack", "F6: fight it first", "Attack, then end")
    await server.pass_time(PLAN_DELAY[1])
    assert len(await bids_of(table, "saxony")) == 1
    assert (list(await table.waiting()), "E4" in table.last.text) == (["saxony"], True)
    assert table.ids("saxony") <= table.last.pinged


@pytest.mark.slow
async def test_one_set_in_mid_battle_is_used_there_only_on_request(server, half):
    table = await moved(server, half)
    await table.tap("rusviet", None, *ATTACK)
    screen = await server.use(table.players["saxony"], table.channel, "battle standing", rest="all in")
    await server.pass_time(PLAN_DELAY[1])
    assert await bids_of(table, "saxony") == []
    await table.tap("saxony", screen, "Use it at E4 now")
    assert await turn_of(table) == "saxony"


async def test_a_second_defender_is_called_at_once_and_answers_before_its_battle_opens(server):
    table = await server.table(TWO_DEFENDERS)
    await table.play(*WAR_MOVES)
    await table.tap("rusviet", None, *ATTACK)
    (call,) = [post for post in table.posts() if "attacks you too" in post.text]
    assert call.pinged == table.ids("polania")
    await table.tap("polania", call, "My panel", "Answer it now", "Plan: All in", "Use this defence")
    assert await bids_of(table, "polania") == []
    await table.tap("saxony", None, "Plan: Thrifty", "Use this plan")
    assert (len(await bids_of(table, "polania")), await turn_of(table)) == (1, "saxony")


@pytest.mark.slow
async def test_the_answer_to_an_attack_begins_from_the_standing_defence(server):
    table = await moved(server, "war")
    await table.say("saxony", "battle standing", lone="thrifty")
    await table.tap("rusviet", None, *ATTACK)
    assert "**F6**, Rusviet: Thrifty." in (await table.tap("saxony", None, "Answer both")).text


@pytest.mark.parametrize("ceiling", ["", ", 2 power, no cards"])
async def test_a_bid_by_the_odds_stakes_less_than_all_on_a_weak_enemy_and_keeps_its_ceiling(server, half, ceiling):
    table, moves = await begin(server, half)
    await table.play(*(move for move in moves if not move.endswith("E4")))
    await table.say("rusviet", "battle attack", plan=f"by the odds{ceiling}")
    _, power, *cards = (await bids_of(table, "rusviet"))[0].split()
    if ceiling:
        assert (int(power) <= 2, cards) == (True, [])
    else:
        assert 2 < int(power) + sum(map(int, cards[1:])) < 7 + 5
