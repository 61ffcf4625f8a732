import re

import pytest

from tests.bot.driver import DAY, HOUR
from tests.bot.late_taps import tap_late
from tests.bot.wars import ASSAULT, ATTACK, FINISHED_GAME, FRONT, SIEGE, THREE


async def test_own_steps_are_taken_back_one_by_one_and_the_channel_hears_nothing(server):
    table = await server.table(FRONT)
    start, posts = await table.state(), len(table.posts())
    await table.play("rusviet: corps 2 E5 D6", "rusviet: character home E7")

    screen = await table.tap("rusviet", None, "Undo")
    assert "You took back your last order.\n-# ~~Rusviet's character moved D8 → E7.~~" in screen.text
    screen = await table.tap("rusviet", screen, "Undo")
    assert "Undo" not in screen.labels
    assert (await table.state(), len(table.posts())) == (start, posts)
    assert "no order that could be taken back" in await table.say("rusviet", "war undo")

    await table.play("rusviet: pass")
    assert "marched" not in table.last.text + re.sub("~~.*~~", "", await table.say("saxony", "log"))


async def test_a_posted_turn_is_taken_back_in_public_and_told_whole_when_it_ends_again(server, scenes):
    table = await server.table(FRONT)
    await server.pass_time(HOUR)
    await table.play("rusviet: corps 2 E5 D6", "rusviet: end")
    prompt = table.last
    await table.say("rusviet", "war undo")

    assert "Rusviet took back its last order" in table.last.text
    assert (scenes[-1].public.turn, len(table.last.pictures)) == ("rusviet", 1)
    assert await table.deadline("rusviet") == server.clock.now + DAY - HOUR
    await table.play("rusviet: character home E7", "rusviet: end")
    assert "marched 2 divisions E5 → D6.\n- Rusviet's character moved" in table.last.text
    assert "earlier moment" in (await tap_late(table, "saxony", prompt, "Move")).text


@pytest.mark.parametrize(
    ("war", "orders", "why"),
    [
        (FRONT, ["rusviet: bolster cards"], "revealed or drawn"),
        (FRONT + '[factions.togawa]\ntraps = { D6 = "popularity" }', ["rusviet: corps 1 E5 D6"], "revealed or drawn"),
        (FRONT, ["rusviet: pass", "saxony: corps 1 E4 D4"], "other orders have followed"),
        (FRONT, ATTACK, "is final"),
        (FRONT, [*ATTACK, "rusviet: bid 1"], "is final"),
        (FINISHED_GAME, ["saxony: exchange G1 F3", "rusviet: deploy F3=20"], "is final"),
    ],
    ids=["draw", "trap", "another", "fight", "bid", "deployment"],
)
async def test_free_undo_stops(server, war, orders, why):
    table = await server.table(war)
    await table.play(*orders)
    before = await table.state()
    assert "Undo" not in (await table.panel("rusviet")).labels
    assert why in await table.say("rusviet", "war undo")
    assert await table.state() == before


async def ask(table):
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    return table.last


async def test_past_that_it_takes_everybodys_consent_and_the_deck_is_shuffled(server):
    table = await server.table(THREE)
    start = await table.state()
    await table.play("rusviet: bolster cards", "saxony: pass")
    request = await ask(table)
    assert "and all since" in request.text
    assert request.pinged == table.ids("saxony", "polania")

    assert "no seat" in (await table.tap(server.member("onlooker"), request, "Agree")).text
    await table.tap("rusviet", request, "Agree")
    await table.tap("saxony", request, "Agree")
    assert list(await table.waiting()) == ["polania"]
    await table.tap("polania", None, "Let Rusviet undo")

    now = await table.state()
    assert (now.public, now.secrets.hands) == (start.public, start.secrets.hands)
    assert now.secrets.deck != start.secrets.deck
    assert sorted(now.secrets.deck) == sorted(start.secrets.deck)
    assert "By consent" in table.last.text


@pytest.mark.parametrize("end", ["refusal", "order"])
async def test_a_request_ends_with_a_refusal_or_the_next_order(server, end):
    table = await server.table(THREE)
    await table.play("rusviet: bolster cards")
    request = await ask(table)
    await table.tap("polania", request, "Agree")
    if end == "refusal":
        await table.tap("saxony", request, "Refuse")
        assert "Saxony said no" in table.last.text
    else:
        await table.play("saxony: corps 1 E4 D4")
    assert "earlier moment" in (await tap_late(table, "saxony", request, "Agree")).text
    assert list(await table.waiting()) == ["saxony"]


@pytest.mark.parametrize("empty", ["minded", "vacant"])
async def test_a_computer_or_vacant_seat_never_blocks_consent(server, empty):
    table = await server.table(THREE)
    await table.play("rusviet: bolster cards")
    if empty == "minded":
        await table.say("polania", "game leave")
    else:
        async with server.bot.services.database.transaction() as db:
            await db.execute_fetchall("DELETE FROM members WHERE faction = 'polania'")
    await table.tap("saxony", await ask(table), "Agree")
    assert list(await table.waiting()) == ["rusviet"]


async def test_a_battle_that_is_rewound_gets_a_new_post_without_the_undone_round(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK, "saxony: bid 2", "rusviet: bid 1")
    await table.tap("saxony", await ask(table), "Agree")
    old, new = [post.text for post in table.posts() if "Battle at E4" in post.text]
    assert "Rusviet bid 1" in old
    assert "Rusviet bid" not in new
    assert list(await table.waiting()) == ["rusviet", "saxony"]  # Saxony's bid was seen, so it bids anew


async def test_undoing_a_retreat_keeps_the_battles_plans_and_time(server):
    table = await server.table(SIEGE)
    await table.play(*ASSAULT, "rusviet: bid 0")
    await table.tap("saxony", None, "Plan: Thrifty", "Use this plan")
    await server.pass_time(20 * HOUR)
    await table.play("rusviet: retreat")
    await table.tap("rusviet", None, "Undo")
    assert await table.deadline("rusviet") == server.clock.now + 4 * HOUR
    assert "Your plan: each round" in (await table.panel("saxony")).text


async def test_undoing_a_turn_does_not_play_the_plan_for_the_next(server):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    await table.tap("rusviet", None, "Next: Bolster?")
    assert "was dropped: the turn before it was taken back" in (await table.tap("rusviet", None, "Undo")).text
    assert list(await table.waiting()) == ["rusviet"]


async def test_an_owner_whose_faction_comes_back_to_life_can_reclaim_it(server):
    table = await server.table(THREE)
    await table.play("rusviet: pass", "saxony: resign")
    await table.say("rusviet", "game leave")
    await table.say("saxony", "game join")
    await table.say("rusviet", "game join")
    await table.say("rusviet", "game pause")
    await table.say("polania", "game pause")
    await table.tap("polania", await ask(table), "Agree")
    assert "You play **Saxony**" in await table.say("saxony", "game join")
