"""The clock, quiet hours, away days, seats and the computer in the first half. The clock begins at noon in UTC."""

import pytest

from bot.computer.players import Level
from tests.bot.driver import DAY, HOUR, MINUTE, START
from tests.bot.games.standard.positions import AT_HOME, ATTACK, BORDER, THREE, TO_AN_ENCOUNTER, TO_THE_FACTORY, turn
from tests.bot.moderating import overrule

pytestmark = pytest.mark.usefixtures("inline_sql")


def count_posts(table, words):
    return sum(words in post.text for post in table.posts())


async def test_a_whole_turn_has_one_budget_and_one_reminder_and_then_the_computer_ends_it(server):
    table = await server.first_half(BORDER)
    for text in (table.last.text, (await table.panel("rusviet")).text, await table.say("saxony", "status")):
        assert f"<t:{START + DAY}:R>" in text
    await server.pass_time(18 * HOUR)
    assert table.last.pinged == table.ids("rusviet")
    await table.play("rusviet: choose bolster", "rusviet: forgo cards", "rusviet: give saxony 1")
    assert await table.deadline("rusviet") == START + DAY
    await server.pass_time(6 * HOUR)
    assert (count_posts(table, "⏰"), count_posts(table, "The computer decides the rest of this turn")) == (1, 1)
    assert (table.last.pinged, await table.deadline("saxony")) == (table.ids("saxony"), START + 2 * DAY)
    await table.play(*turn("saxony"))
    assert await table.waiting() == {"rusviet": "column"}


@pytest.mark.parametrize(
    ("file", "orders", "owed"),
    [
        (BORDER, ATTACK[:2], "move"),
        (AT_HOME, TO_AN_ENCOUNTER, "encounter"),
        (AT_HOME, (*TO_AN_ENCOUNTER, "rusviet: encounter 3"), "owed"),
        (BORDER, TO_THE_FACTORY, "factory_card"),
    ],
    ids=["moving", "an encounter", "a structure owed", "the Factory"],
)
@pytest.mark.parametrize("computer", ["working", "broken"])
@pytest.mark.slow
async def test_a_turn_that_runs_out_anywhere_is_played_to_its_end(server, logged_errors, computer, file, orders, owed):
    table = await server.first_half(file)
    await table.play(*orders)
    assert await table.waiting() == {"rusviet": owed}
    if computer == "broken":
        server.fakes.decide = None
    await server.pass_time(DAY)
    assert list(await table.waiting()) == ["saxony"]  # for its turn, or its bid
    assert table.last.pinged == table.ids("saxony")
    assert bool(logged_errors) == (computer == "broken")
    logged_errors.clear()


async def test_a_combat_has_a_budget_for_each_side_and_the_turns_clock_stands_meanwhile(server):
    table = await server.first_half(BORDER)
    await server.pass_time(2 * HOUR)
    await table.play(*ATTACK)
    assert table.last.pinged == table.ids("saxony")
    assert [await table.deadline(side) for side in table.players] == [server.clock.now + DAY] * 2
    await table.play("rusviet: bid 5 cards 5")
    await server.pass_time(DAY)
    assert count_posts(table, "ran out of time") == 1
    assert (await table.waiting(), table.last.pinged) == ({"rusviet": "action"}, table.ids("rusviet"))
    assert await table.deadline("rusviet") == server.clock.now + 22 * HOUR
    await table.play("rusviet: end")
    assert await table.deadline("saxony") == server.clock.now + DAY  # a missed bid does not cost it its turn


@pytest.mark.slow
async def test_no_time_is_gained_by_taking_back_a_step_or_the_end_of_a_turn(server):
    table = await server.first_half(BORDER)
    for orders in (turn("rusviet")[:1], turn("rusviet")):
        await table.play(*orders)
        await server.pass_time(5 * HOUR)
        await table.say("rusviet", "scythe undo")
        assert await table.deadline("rusviet") == START + DAY
    await table.play("rusviet: end")
    await server.pass_time(15 * HOUR)
    assert "has run out since" in await table.say("rusviet", "scythe undo")


@pytest.mark.slow
async def test_a_last_moment_order_earns_one_more_minute_once(server):
    table = await server.first_half(BORDER, pace="live")
    for wait, order, left in ((290, "choose bolster", 60), (50, "bolster power", 10)):
        await server.pass_time(wait)
        await table.play(f"rusviet: {order}")
        assert await table.deadline("rusviet") == server.clock.now + left


@pytest.mark.parametrize("orders", [turn("rusviet"), ATTACK], ids=["a turn", "a bid"])
async def test_in_quiet_hours_the_clock_stands_and_the_ping_waits_for_the_morning(server, orders):
    table = await server.first_half(BORDER, pace="4 hours")
    await table.say("saxony", "me settings", quiet_from=6, quiet_hours=8)
    await table.play(*orders)
    assert (table.last.pinged, await table.deadline("saxony")) == (set(), START + 6 * HOUR)
    await server.pass_time(2 * HOUR)
    assert table.last.pinged == table.ids("saxony")


async def test_away_days_and_downtime_stop_the_clock(server):
    table = await server.first_half(BORDER)
    await server.pass_time(4 * HOUR)
    assert "2 away days left" in (await table.tap("rusviet", None, "More…", "Away days", "5 days")).text
    assert await table.deadline("rusviet") == server.clock.now + 5 * DAY + 20 * HOUR
    await table.say("rusviet", "me away", days=0)
    server.clock.now += 3 * DAY
    await server.restart()
    assert await table.deadline("rusviet") == server.clock.now + 20 * HOUR


@pytest.mark.slow
async def test_a_dispute_names_the_last_order_and_stops_the_clock_until_a_moderator_resumes(server):
    table, moderator = await server.first_half(BORDER), server.member("moderator", manage_guild=True)
    await table.play(*ATTACK, "rusviet: bid 4 cards 5")
    await server.pass_time(HOUR)
    await table.say("saxony", "game dispute", reason="That step crossed a river")
    assert 'Rusviet\'s "bid"' in table.last.text
    await server.pass_time(3 * DAY)
    await overrule(table, moderator, "resume")
    assert await table.deadline("saxony") == server.clock.now + 23 * HOUR


async def test_two_misses_hand_the_seat_to_the_computer_and_a_guest_or_its_owner_takes_it(server):
    table, guest = await server.first_half(THREE), server.member("guest")
    server.fakes.play_passively()
    await server.pass_time(DAY)
    await table.play(*turn("saxony"), *turn("polania"))
    await server.pass_time(DAY)
    assert count_posts(table, "twice in a row") == 1
    await table.play(*turn("saxony", "move"))
    assert "You play" in await table.say(guest, "game join")
    assert "2, 5" in await table.say(guest, "hand")
    await table.play(*turn("polania", "move"))
    assert table.last.pinged == {guest.id}
    await table.say("rusviet", "game join")
    assert "2, 5" not in await table.say(guest, "hand")


@pytest.mark.slow
async def test_nobody_can_resign_but_they_are_told_how_to_leave_and_the_computer_plays_on(server):
    table = await server.first_half(BORDER)
    assert "/game leave" in await table.say("rusviet", "war resign")
    assert "/game leave" in await table.say("rusviet", "scythe order", text="resign")
    await table.say("rusviet", "game leave")
    assert list(await table.waiting()) == ["saxony"]
    await table.say("saxony", "game leave")
    assert "the game sleeps" in table.last.text


@pytest.mark.parametrize("level", Level)
@pytest.mark.slow
async def test_the_computer_plays_a_seat_at_every_level(server, level):
    table = await server.table(THREE.replace('character = "F6"', ""), start=False)
    game, lobbies, host = await table.game(), server.bot.services.lobbies, table.players["rusviet"].id
    for faction in list(table.players)[1:]:
        await table.say(faction, "game leave")
        await lobbies.add_computer(game.place, host, faction, level, manager=False)
    await table.say("rusviet", "game start")
    for column in ("trade", "bolster"):
        await table.play(*turn("rusviet", column))
        await server.pass_time(MINUTE)
        assert (await table.waiting(), table.last.pinged) == ({"rusviet": "column"}, table.ids("rusviet"))
    assert (await table.state()).public.round == 3
