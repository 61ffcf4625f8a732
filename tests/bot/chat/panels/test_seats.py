"""The computer minding a seat, taking it over and back, the pause, and sleep."""

import pytest

from rules.war import orders
from tests.bot.driver import DAY, HOUR
from tests.bot.moderating import overrule
from tests.bot.wars import FRONT, THREE


@pytest.fixture(autouse=True)
def passive_computer(fakes):
    fakes.decide = lambda level, view, seed: orders.Pass(view.faction)


async def test_two_misses_in_a_row_hand_the_seat_to_the_computer_and_an_order_between_does_not(server):
    table = await server.table(FRONT)
    await server.pass_time(DAY)
    await table.play("saxony: pass", "rusviet: pass", "saxony: pass")
    await server.pass_time(DAY)
    await table.play("saxony: pass")
    assert table.last.pinged == table.ids("rusviet")

    await server.pass_time(DAY)
    assert "twice in a row" in table.posts()[-2].text
    await table.play("saxony: pass")
    assert [post.pinged for post in table.posts()[-2:]] == [set(), table.ids("saxony")]
    assert "The computer plays Rusviet" in await table.say("saxony", "status")


async def test_anybody_may_take_over_a_minded_seat_and_its_owner_may_reclaim_it(server):
    table = await server.table(THREE)
    guest, second = server.member("guest"), server.member("second guest")
    assert "no seat in it is open" in await table.say(guest, "game join")
    await table.tap("saxony", None, "More…", "Hand over to the computer", "Hand over")
    offer = table.last
    assert "No seat in this game is open" in (await table.tap("polania", offer, "Take a seat")).text

    panel = await table.tap(guest, offer, "Take a seat", "⬛ Saxony", "My panel")
    assert "cards 3, 4" in panel.text
    assert "no seat in it is open" in await table.say(second, "game join")
    await table.play("rusviet: pass")
    assert table.last.pinged == {guest.id}
    assert "Reclaim it" in await table.say("saxony", "war pass")
    ready = await table.tap(guest, None, "Pass")

    await table.tap("saxony", None, "Take a seat", "⬛ Saxony")
    assert "3, 4" not in (await table.tap(guest, ready, "Pass")).text
    assert await table.deadline("saxony") == server.clock.now + DAY
    await table.play("saxony: pass")
    await table.say("polania", "game leave")
    assert "no seat in it is open" in await table.say(guest, "game join", faction="polania")


async def test_an_owners_order_takes_the_seat_back(server):
    table = await server.table(FRONT)
    await table.say("saxony", "game leave")
    await table.play("saxony: truce offer rusviet E4 rounds 1", "rusviet: pass")
    assert list(await table.waiting()) == ["saxony"]


async def test_a_minded_seat_declines_truces_and_never_blocks_a_draw(server):
    table = await server.table(THREE)
    await table.say("polania", "game leave")
    assert "Polania declined" in await table.play("rusviet: truce offer polania E4 rounds 1")
    await table.play("rusviet: stalemate yes")
    assert table.last.pinged == table.ids("saxony")
    await table.say("saxony", "game leave")
    assert "The war is a draw" in table.last.text


async def test_a_majority_pauses_and_the_time_is_given_back(server):
    table = await server.table(THREE)
    await server.pass_time(5 * HOUR)
    await table.say("saxony", "game pause")
    assert table.last.pinged == table.ids("rusviet", "polania")
    await server.pass_time(HOUR)
    await table.tap("polania", table.last, "Vote to pause")
    assert "The game is paused" in table.last.text

    posts = table.posts()
    await server.pass_time(13 * DAY)
    assert table.posts() == posts
    assert "already paused" in await table.say("rusviet", "game pause")
    await table.tap("rusviet", table.last, "Vote to resume")
    await table.say("saxony", "game resume")
    assert table.last.pinged == table.ids("rusviet")
    assert await table.deadline("rusviet") == server.clock.now + 18 * HOUR


async def test_a_pause_vote_can_be_withdrawn_and_a_minded_seat_does_not_count(server):
    table = await server.table(FRONT)
    await table.say("rusviet", "game pause")
    await table.tap("rusviet", None, "More…", "Withdraw my pause vote")
    await table.say("saxony", "game pause")
    assert await table.deadline("rusviet")
    await table.say("rusviet", "game leave")
    assert "paused" in await table.say("saxony", "status")
    assert list(await table.waiting()) == ["rusviet"]
    await table.say("saxony", "game resume")
    assert list(await table.waiting()) == ["saxony"]


async def test_a_pause_follows_a_resignation_and_ends_by_itself(server):
    table = await server.table(FRONT + "[factions.polania]\n[factions.albion]")
    await table.say("saxony", "game pause")
    await table.say("polania", "game pause")
    await table.play("rusviet: resign")
    assert "The game is paused" in table.last.text
    await server.pass_time(14 * DAY)
    assert table.last.pinged == table.ids("saxony")
    assert await table.deadline("saxony") == server.clock.now + DAY


async def test_withdrawing_a_pause_vote_too_late_is_no_vote_to_resume(server):
    table = await server.table(THREE)
    await table.say("rusviet", "game pause")
    more = await table.tap("rusviet", None, "More…")
    await table.say("saxony", "game pause")
    await table.tap("rusviet", more, "Withdraw my pause vote")
    assert "The game is paused" in table.last.text


async def test_a_game_that_all_have_left_sleeps_until_somebody_returns(server):
    table = await server.table(FRONT)
    for _ in range(4):
        await server.pass_time(DAY)
    assert "the game sleeps" in table.last.text
    assert not await server.bot.services.database.reader.execute_fetchall("SELECT * FROM timers")
    posts = table.posts()
    await server.pass_time(100 * DAY)
    assert table.posts() == posts

    await table.tap("rusviet", table.last, "Take a seat", "🟥 Rusviet")
    assert table.last.pinged == table.ids("rusviet")
    assert await table.deadline("rusviet") == server.clock.now + DAY


@pytest.mark.parametrize("consent", ["stalemate yes", "truce offer rusviet E4 2"])
@pytest.mark.parametrize("by", ["rewind", "undo"])
async def test_going_back_does_not_bring_back_the_last_holders_consent(server, consent, by):
    table, mod = await server.table(FRONT), server.member("mod", manage_guild=True)
    await table.play("rusviet: pass", f"saxony: {consent}", "saxony: pass", "rusviet: corps 1 E5 D6")
    public = (await table.state()).public
    assert public.votes or public.offers
    table.players["saxony"] = server.member("newcomer")
    await overrule(table, mod, "seat", faction="saxony", player=table.players["saxony"])
    if by == "rewind":
        await overrule(table, mod, "rewind", to="round 2 rusviet")
    else:
        await table.tap("rusviet", None, "More…", "Undo", "Ask them")
        await table.tap("saxony", table.last, "Agree")
    public = (await table.state()).public
    assert (public.move, public.votes, public.offers) == (None, (), ())
