"""A post that is owed arrives once, in order, whatever happens in between."""

import re

import pytest

from bot.chat.connection.rates import COSTLY_A_MINUTE
from bot.chat.delivery.outbox_sender import RETRY_SECONDS
from bot.chat.registry import PRESENTERS
from bot.chat.war.presenter import WarPresenter
from tests.bot.driver import DAY
from tests.bot.wars import ATTACK, FRONT


def messages_of(table):
    return f"/channels/{table.channel.id}/messages"


def titles(table, skip=3):
    """Name each turn's post by its round and by who played, and any other post by its first line."""
    told = [(re.search(r"Last turn \(round (\d+)\):\n- (\w+)", post.text), post.text) for post in table.posts()[skip:]]
    return [f"Round {turn[1]}: {turn[2]}" if turn else text.splitlines()[0] for turn, text in told]


def sends(table):
    return [one.json for one in table.server.requests if (one.method, one.path) == ("POST", messages_of(table))]


async def test_posts_that_were_owed_at_a_restart_arrive_in_order_with_the_board_of_their_time(server, scenes):
    table = await server.table(FRONT)
    server.fail("POST", messages_of(table), status=503, times=None)
    await table.play("rusviet: pass", "saxony: pass")
    failed = sends(table)[-1]
    assert titles(table) == []

    server.mend()
    await server.restart()

    assert titles(table) == ["Round 1: Rusviet", "Round 1: Saxony"]
    assert [scene.public.turn for scene in scenes[-2:]] == ["saxony", "rusviet"]
    assert sends(table)[-2]["nonce"] == failed["nonce"] != sends(table)[-1]["nonce"]
    assert all(body["enforce_nonce"] and len(body["nonce"]) <= 25 for body in sends(table))


async def test_a_post_that_was_sent_but_not_ticked_off_is_not_sent_again(server, monkeypatch):
    table = await server.table(FRONT)
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.outbox.remove", None)
        await table.play("rusviet: pass")
    await server.restart()
    assert titles(table) == ["Round 1: Rusviet"]


async def test_an_outage_is_retried_with_growing_pauses_and_delays_no_other_game(server):
    table = await server.table(FRONT)
    other = await server.table(FRONT, channel=server.guild.create_text_channel("other"))
    server.fail("POST", messages_of(table), status=503, times=2)
    await table.play("rusviet: pass")
    await other.play("rusviet: pass")
    assert titles(other) == ["Round 1: Rusviet"]

    await server.wait(2 * RETRY_SECONDS[0] + 1)
    assert titles(table) == []
    await server.wait(RETRY_SECONDS[1])
    assert titles(table) == ["Round 1: Rusviet"]


async def test_a_closed_channel_is_tried_again_only_when_somebody_is_there(server, depth):
    table = await server.table(FRONT)
    server.fail("POST", messages_of(table), status=403, code=50013, times=None)
    await table.play("rusviet: pass")
    tries = len(sends(table))
    await server.wait(depth(700, 3600))  # longer than any pause between retries
    assert len(sends(table)) == tries

    server.mend()
    await table.say("saxony", "hand")
    assert titles(table) == ["Round 1: Rusviet"]


@pytest.mark.parametrize("fault", ["drawing", "upload"])
async def test_the_text_board_goes_in_place_of_a_failed_map(server, logged_errors, fault):
    table = await server.table(FRONT)
    if fault == "drawing":
        server.fakes.pictures |= {"map": None, "private_map": None}
        assert "Divisions: D7 1, E5 5." in await table.say("saxony", "map")
    else:
        server.fail("POST", messages_of(table), status=413, code=40005)
    await table.play("rusviet: pass")

    turn, board = table.posts()[3:]
    assert turn.pinged == table.ids("saxony")
    assert not turn.pictures
    assert "Divisions: E4 4, F6 1, G1 1." in board.text
    assert bool(logged_errors) == (fault == "drawing")
    logged_errors.clear()


async def test_a_post_that_discord_will_never_take_does_not_block_the_rest(server, logged_errors):
    table = await server.table(FRONT)
    server.fail("POST", messages_of(table), status=400, code=50035, times=2)
    await table.play("rusviet: pass", "saxony: pass")

    fallback, turn = table.posts()[3:]
    assert "could not be posted" in fallback.text
    assert fallback.pinged == table.ids("saxony")
    assert "- Saxony passed" in turn.text
    assert logged_errors.pop()


async def test_a_deleted_battle_post_is_posted_anew(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK)
    server.delete(table.channel, table.posts()[3])
    await table.play("rusviet: bid 1", "saxony: bid 0", "rusviet: retreat")
    (battle,) = [post.text for post in table.posts() if "Battle at E4" in post.text]
    assert "Rusviet retreats: 3 divisions to E5." in battle


async def test_a_post_is_given_up_if_even_its_notice_is_refused(server, logged_errors):
    table = await server.table(FRONT)
    server.fail("POST", messages_of(table), status=400, code=200000, times=3)
    await table.play("rusviet: pass", "saxony: pass")
    assert titles(table) == ["Round 1: Saxony"]
    assert len(logged_errors) == 2
    logged_errors.clear()


class WordlessAtStepOne(WarPresenter):
    def post(self, context, public):
        return super().post(context, public) if context.post.step != 1 else 1 / 0


@pytest.mark.parametrize("fault", ["words", "snapshot"])
async def test_a_notice_goes_in_place_of_a_post_that_cannot_be_made(server, monkeypatch, logged_errors, fault):
    table = await server.table(FRONT)
    server.fail("POST", messages_of(table), status=403, code=50001, times=None)
    await table.play("rusviet: pass", "saxony: pass", "rusviet: pass")
    if fault == "words":
        monkeypatch.setitem(PRESENTERS, "war", WordlessAtStepOne())
    else:
        async with server.bot.services.database.transaction() as db:
            await db.execute_fetchall("UPDATE snapshots SET state = x'00' WHERE step = 1")
    server.mend()
    await table.say("saxony", "hand")

    assert "could not be posted" in table.posts()[3].text
    assert table.posts()[3].pinged == table.ids("saxony")
    assert titles(table)[-1] == "Round 2: Rusviet"
    assert logged_errors
    logged_errors.clear()


async def test_a_flood_of_taps_for_the_map_is_slowed_for_a_minute(server):
    table = await server.table(FRONT)
    await server.pass_time(61)  # opening the game was costly too
    panel = await table.panel("rusviet")
    answers = [await table.tap("rusviet", panel, "Map") for _ in range(COSTLY_A_MINUTE + 1)]
    assert [bool(answer.pictures) for answer in answers] == [True] * COSTLY_A_MINUTE + [False]
    assert "Try again in 60 seconds" in answers[-1].text
    await server.pass_time(61)
    assert (await table.tap("rusviet", panel, "Map")).pictures


async def test_owed_posts_follow_a_game_out_of_a_deleted_channel_and_its_clock_runs_again(server):
    table, elsewhere = await server.table(FRONT), server.guild.create_text_channel("elsewhere")
    server.fail("POST", messages_of(table), status=404, code=10003, times=None)
    await table.play("rusviet: pass")
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE games SET channel_id = ?", (elsewhere.id,))
    table.channel = elsewhere
    await table.play("saxony: pass")
    assert titles(table, skip=0) == ["Round 1: Rusviet", "Round 1: Saxony"]
    assert await table.deadline("rusviet")


async def test_a_post_that_was_owed_through_a_stop_shows_the_deadline_with_that_time_given_back(server):
    table = await server.table(FRONT)
    await server.bot.outbox_sender.close()
    await table.play("rusviet: pass")
    server.clock.now += 3 * DAY
    await server.restart()
    assert f"<t:{server.clock.now + DAY}:R>" in table.last.text
