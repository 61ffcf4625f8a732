"""An attack is one visit, in both halves."""

import pytest

from bot.games.session.deadlines import PLAN_DELAY
from tests.bot.chat.battles.positions import WAR, WAR_MOVES, bids_of, moved, orders_of, turn_of
from tests.bot.chat.standard.tapping import ATTACK, crowded
from tests.bot.driver import HOUR
from tests.bot.moderating import overrule
from tests.bot.wars import ASSAULT, SIEGE, SKIRMISH

ATTACK_AND_END = ("Plan my attack", "Attack, then end my turn")
ANSWER = ("Answer both battles", "Use this defence")


async def test_two_battles_and_the_turns_end_take_one_visit_of_each_side_across_a_restart(server, half):
    table = await moved(server, half)
    before = len(table.posts())
    await table.tap("rusviet", None, *ATTACK_AND_END)
    await server.restart()
    await server.pass_time(HOUR)
    assert [post.pinged for post in table.posts()[before:]] == [table.ids("saxony")]
    await table.tap("saxony", table.last, table.last.labels[0], *ANSWER)

    public = (await table.state()).public
    assert (public.turn, public.control["E4"], public.control["F6"]) == ("saxony", "rusviet", "rusviet")
    assert [post.pinged for post in table.posts()[before + 1 :] if post.pinged] == [table.ids("saxony")]
    assert ("raze F6" in await orders_of(table, "rusviet")) == (half == "war")
    assert "Your plan ended your turn" in (await table.panel("rusviet")).text


@pytest.mark.slow
async def test_each_battle_can_have_its_own_plan_and_place_in_the_order(server, half):
    table = await moved(server, half)
    own = ("F6: fight it first", "F6: All in", "E4: adjust…", "Always bid the same", "Bid 2 power", "Add no", "Done")
    await table.tap("rusviet", None, "Plan my attack", *own, "Attack, then end")
    await table.say("saxony", "battle defend", plan="0 power")
    given = [one for one in await orders_of(table, "rusviet") if one.startswith(("fight", "bid"))]
    assert (given[0], given[1].startswith("bid 7 cards"), given[2:4]) == ("fight F6", True, ["fight E4", "bid 2"])


async def test_just_enough_is_the_least_that_no_bid_could_beat(server):
    table = await moved(server, "scythe")
    await table.tap("rusviet", None, *ATTACK_AND_END)
    await table.play("saxony: bid 4 cards 3")
    assert (await bids_of(table, "rusviet"))[0] == "bid 4 cards 5"  # their 4 power and an unseen 5; a tie wins


async def test_round_1_can_be_fought_differently(server):
    table = await server.table(SIEGE)
    await table.play(ASSAULT[0])
    later = ("Plan: Thrifty", "Plan: adjust…", "Keep no power", "Round 1…", "Bid 4 power in round 1", "Done")
    await table.tap("rusviet", None, "Plan my attack", *later, "Attack, then end")
    await table.say("saxony", "battle plan", plan="0 power")
    assert (await bids_of(table, "rusviet"))[:3] == ["bid 4", "bid 1", "bid 1"]


@pytest.mark.slow
async def test_an_attack_can_spare_a_structure_and_leave_the_turn_open(server):
    table = await server.table(WAR)
    await table.play(*WAR_MOVES)
    await table.tap("rusviet", None, "Plan my attack", "Raze nothing", "Attack, and keep my turn open")
    await table.tap("saxony", None, *ANSWER)
    assert table.last.pinged == table.ids("rusviet")
    assert {"Raze", "End turn"} <= set((await table.panel("rusviet")).labels)


@pytest.mark.slow
async def test_a_ship_combat_is_part_of_an_attack(server):
    table = await server.table(SKIRMISH)
    await table.play("nordic: airship E5 E4")
    await table.tap("nordic", None, "Plan my attack", "Attack Saxony's airship", "Attack, then end")
    await table.tap("saxony", None, "Plan: Thrifty", "Use this plan")
    assert (await orders_of(table, "nordic"))[1] == "engage saxony"
    assert await turn_of(table) == "saxony"


async def test_the_turn_can_end_after_a_bid_by_hand(server, half):
    table = await moved(server, half)
    await table.play("rusviet: fight E4", "rusviet: bid 7 cards 5", "saxony: bid 0")
    await table.play("rusviet: bid 7 cards 5")
    assert "end your turn" in (await table.tap("rusviet", None, "Then ")).text
    await table.play("saxony: bid 0")
    assert await turn_of(table) == "saxony"


@pytest.mark.slow
async def test_the_end_of_the_turn_can_be_called_off_while_the_plans_stay(server, half):
    table = await moved(server, half)
    await table.tap("rusviet", None, *ATTACK_AND_END, "Keep my turn open")
    await table.tap("saxony", None, *ANSWER)
    assert len(await bids_of(table, "rusviet")) == 2
    assert list(await table.waiting()) == ["rusviet"]


@pytest.mark.slow
async def test_a_turn_of_scythe_stays_open_for_a_bottom_action(server):
    table = await server.first_half(crowded())
    await table.play(*ATTACK[:2])
    await table.tap("nordic", None, *ATTACK_AND_END)
    await table.play("saxony: bid 0")
    assert (await turn_of(table), table.last.pinged) == ("nordic", table.ids("nordic"))
    assert "still something to decide" in (await table.panel("nordic")).text


@pytest.mark.slow
async def test_a_sixth_star_is_shown_before_an_attack_is_given(server):
    table = await server.first_half(crowded(saxony=f"stars = {['combat'] * 5}"))
    await table.play(*ATTACK[:2])
    assert "If Saxony wins here, a sixth star ends Scythe" in (await table.tap("nordic", None, "Plan my attack")).text


async def test_an_attack_is_played_once_and_not_in_a_later_turn(server):
    table = await server.table(WAR.replace("G1 = 1", "G1 = 1, F3 = 1").replace("power = 14", "power = 16"))
    await table.play(*WAR_MOVES)
    draft = await table.tap("rusviet", None, "Plan my attack", "Every battle: Thrifty")
    _, commit, _ = draft.find("Attack, then end")
    await table.tap("rusviet", draft, "Attack, then end")
    assert "earlier moment" in (await server.forge(table.players["rusviet"], table.channel, draft, commit)).text
    assert await bids_of(table, "rusviet") == ["bid 1"]

    await table.say("saxony", "battle defend", plan="0 power")
    await table.play("saxony: pass", "polania: pass", "rusviet: pass", "saxony: pass", "polania: pass")
    given = await bids_of(table, "rusviet"), await bids_of(table, "saxony")
    await table.play("rusviet: corps 2 F6 F3")
    assert "earlier moment" in (await server.forge(table.players["rusviet"], table.channel, draft, commit)).text
    await table.play("rusviet: fight F3")
    await server.pass_time(PLAN_DELAY[1])
    assert given == (await bids_of(table, "rusviet"), await bids_of(table, "saxony"))
    assert set(await table.waiting()) == {"rusviet", "saxony"}


async def test_an_agreed_undo_drops_the_attack_and_its_answers(server, half):
    table = await moved(server, half)
    await table.tap("rusviet", None, *ATTACK_AND_END)
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    for other in ("saxony", "polania"):
        await table.tap(other, None, "Let Rusviet undo")
    given = await orders_of(table, "rusviet")
    await server.pass_time(PLAN_DELAY[1])
    assert await orders_of(table, "rusviet") == given
    assert "rusviet" in await table.waiting()
    assert "plans for this turn's battles were dropped" in (await table.panel("rusviet")).text


@pytest.mark.slow
async def test_an_end_that_is_taken_back_is_not_played_again(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT, "rusviet: bid 0", "saxony: bid 0")
    await table.tap("rusviet", None, "Then end my turn", "Retreat")
    assert await turn_of(table) == "saxony"
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    await table.tap("saxony", None, "Let Rusviet undo")
    await server.pass_time(PLAN_DELAY[1])
    assert list(await table.waiting()) == ["rusviet"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "options", "stands"),
    [("set", {"faction": "saxony", "what": "coins", "value": "3"}, True), ("cancel", {"territory": "F6"}, False)],
)
async def test_an_override_drops_an_attack_only_if_it_changes_the_battles(server, command, options, stands):
    table = await moved(server, "war")
    await table.tap("rusviet", None, *ATTACK_AND_END)
    await overrule(table, server.member("mod", manage_guild=True), command, **options)
    assert ("since an override changed those" not in (await table.panel("rusviet")).text) == stands
    await table.tap("saxony", None, "Plan: Thrifty", "Use this plan")
    assert (await table.waiting() == {"rusviet": "move"}) != stands


async def test_a_plan_for_one_battle_is_dropped_with_a_notice(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT)
    await table.say("saxony", "battle plan", plan="steady")
    await table.play("rusviet: bid 0")
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    seen = await table.tap("saxony", None, "Let Rusviet undo")
    assert "Your plan for this battle was dropped." in seen.text + (await table.panel("saxony")).text


async def test_an_override_of_another_battle_says_that_the_open_one_keeps_its_plan(server):
    table = await moved(server, "war")
    await table.tap("rusviet", None, *ATTACK_AND_END)
    moderator = server.member("moderator", manage_guild=True)
    await overrule(table, moderator, "set", faction="saxony", what="divisions", value="F6=0")
    assert "The plan for the open battle stays." in (await table.panel("rusviet")).text
    await table.say("saxony", "battle plan", plan="0 power")
    assert (await table.state()).public.control["E4"] == "rusviet"
