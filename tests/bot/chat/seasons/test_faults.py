"""No table is opened twice or lost: by a crash, by a refusal of Discord's, or by the server's cap on games."""

import asyncio
from itertools import count

import pytest

from bot.chat.delivery.outbox_sender import RETRY_SECONDS
from tests.bot.chat.commands.test_privacy import forget, rows
from tests.bot.chat.seasons.league import League

THREADS, MESSAGES = "/channels/*/messages/*/threads", "/channels/*/messages"


def crash_at(server, steps, number):
    """From that many of these steps on, the season's work dies before its next write. Returns the steps so lost."""
    outbox, calls, lost = server.bot.services.season_outbox, count(), []

    def dying(name, step):
        async def run(*arguments, **options):
            if lost or (name in steps and next(calls) == number):
                lost.append(name)
                raise asyncio.CancelledError
            return await step(*arguments, **options)

        return run

    for name in ("update", "delivered", "table_post", "begin_table"):
        setattr(outbox, name, dying(name, getattr(outbox, name)))
    return lost


async def assert_opened_once(league, tables):
    opened = [table for table in (await league.state()).begun if table.game_id]
    assert len(opened) == len(league.threads()) == tables
    assert rows(league.server, "SELECT count(*) FROM games") == [(tables,)]
    assert [table.channel_id for table in opened] == [thread.id for thread in league.threads()]


def assert_posted_once(league):
    headings = [post.text.partition("\n")[0] for post in league.posts()]
    assert len(set(headings)) == len(headings), headings


@pytest.mark.parametrize(("step", "number"), [("delivered", 2), ("begin_table", 0)])
async def test_a_crash_between_a_tables_post_its_thread_and_its_game(server, step, number):
    league = await League.open(server, 2, start=False)
    lost = crash_at(server, [step], number)
    await league.start()
    assert (lost[0], len(league.posts("### Round 1")), rows(server, "SELECT id FROM games")) == (step, 1, [])
    await server.restart()
    await assert_opened_once(league, 1)
    assert_posted_once(league)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(28))
async def test_a_crash_before_any_write_of_a_season(server, number):
    league = await League.open(server, 4, start=False, table_size=2, rounds=1)
    lost, crashed = crash_at(server, ["update", "delivered", "table_post", "begin_table"], number), False
    for act in (league.start, *(lambda key=key: league.declare(key) for key in ("1.1", "1.2", "final"))):
        await act()
        if lost and not crashed:
            crashed = True
            await server.restart()
    await assert_opened_once(league, 3)
    assert_posted_once(league)
    assert len(league.posts()) == 10
    assert "is the champion" in league.posts()[-1].text
    assert crashed or number > 20
    assert not crashed or number < 27, "There are more writes than this test tries."


async def test_a_thread_that_cannot_be_made_is_announced_once_and_tried_again(server):
    league = await League.open(server, 2, start=False)
    server.fail("POST", THREADS, status=403, code=50013, times=None)
    await league.start()
    await server.wait(RETRY_SECONDS[0])
    assert (len(league.posts("cannot open yet")), league.threads()) == (1, [])
    assert "would not make its thread" in (await league.use("Bo", "status")).text
    server.mend()
    await server.wait(RETRY_SECONDS[1])
    await assert_opened_once(league, 1)
    assert_posted_once(league)


async def test_a_table_waits_for_room_under_the_servers_cap(server):
    league = await League.open(server, 4, start=False, table_size=2)
    await server.use(league.moderator, server.channel, "gm settings", max_games=1)
    await league.start()
    assert "as many open games as it allows" in league.posts()[-1].text
    await assert_opened_once(league, 1)
    await league.declare("1.1")
    await assert_opened_once(league, 2)
    assert len(league.posts("cannot open yet")) == 1


@pytest.mark.slow
async def test_a_table_whose_post_was_deleted_is_posted_anew(server):
    league = await League.open(server, 2, start=False)
    server.fail("POST", THREADS, status=503)
    await league.start()
    server.delete(server.channel, league.posts("### Round 1")[0])
    await server.restart()
    await server.wait(RETRY_SECONDS[0])
    await assert_opened_once(league, 1)


@pytest.mark.slow
async def test_a_season_whose_channel_is_closed_says_so_and_can_be_moved(server):
    league = await League.open(server, 2, start=False)
    server.fail("*", f"/channels/{server.channel.id}/*", status=403, code=50001, times=None)
    await league.start()
    league.channel = server.guild.create_text_channel("league")
    assert f"I cannot post in <#{server.channel.id}>" in (await league.use("Bo", "status")).text
    await league.overrule("move")
    await assert_opened_once(league, 1)
    assert league.threads()[0].parent_id == league.channel.id
    assert "cannot post" not in (await league.use("Bo", "status")).text


@pytest.mark.slow
async def test_standings_that_cannot_be_drawn_are_given_in_words(server, logged_errors):
    league = await League.open(server, 2)
    server.fakes.pictures["standings"] = lambda _: 1 / 0
    await league.declare("1.1", "Bo")
    assert "`1` **Bo** ⭐ · 12 points" in league.posts("round 2 of 3")[0].text
    assert "`1` **Bo** ⭐ · 12 points" in (await league.use("Ann", "standings")).text
    assert [record.getMessage() for record in logged_errors] == ["Season 1: a picture could not be drawn"] * 2
    logged_errors.clear()


async def damage(server, season_id):
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE seasons SET state = '{' WHERE id = ?", (season_id,))


async def test_a_damaged_season_of_the_past_holds_up_neither_the_next_nor_an_erasure(server):
    league = await League.open(server, 2, start=False)
    await league.overrule("cancel")
    assert "is open" in (await league.use("Ann", "new", title="Winter")).text
    await damage(server, 1)
    assert "Winter" in (await league.use("Ann", "status")).text
    await forget(server, league.member("Bo"))
    assert rows(server, "SELECT DISTINCT name FROM season_people WHERE name NOTNULL AND name != 'Mod'") == [("Ann",)]


async def test_a_damaged_open_season_is_not_mistaken_for_an_earlier_one(server, logged_errors):
    league = await League.open(server, 2, start=False)
    await league.overrule("cancel")
    await league.use("Ann", "new")
    await damage(server, 2)
    assert "backup" in (await league.use("Ann", "status")).text
    assert "Season 2 cannot be read" in logged_errors.pop().getMessage()
    assert len(server.errors()) == 1
