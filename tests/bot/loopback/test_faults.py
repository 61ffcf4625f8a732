"""One real `allout run` meets each fault in turn, each in a game of its own."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
import pytest_asyncio

from bot.bench.loopback import payloads
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import stand_in
from bot.bench.offline import offline_games, place_of
from bot.chat.connection.rates import COSTLY_A_MINUTE
from bot.games.lobby.setup import Setup
from bot.store import outbox
from rules import Faction
from tests.bot.loopback.venue import PATIENCE, Venue, until
from tests.bot.wars import ATTACK

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory, bytecode):
    path = tmp_path_factory.mktemp("host") / "allout.db"
    async with stand_in() as discord, BotProcess(discord, path, bytecode=bytecode) as bot, offline_games(path) as stage:
        discord.patience = PATIENCE
        yield Venue(discord, stage, bot)


@pytest_asyncio.fixture(loop_scope="module")
async def venue(running):
    """An error in the bot's log fails the test, unless the test takes it out."""
    if not running.discord.gateway.connected.is_set():
        await running.bot.start()
    yield running
    running.mend()
    errors, log = running.bot.errors, "\n".join(running.bot.log)
    running.bot.log.clear()
    assert not errors, log
    assert running.bot.process.returncode in (None, 0)


async def excuse(venue, words):
    await until(lambda: any(words in line for line in venue.bot.log))
    venue.bot.log[:] = [line for line in venue.bot.log if words not in line]


async def announce(venue, event, data):
    await venue.discord.gateway.dispatch(event, data)


async def announce_server(war):
    await announce(war.venue, "GUILD_CREATE", payloads.guild(war.place.guild_id, [war.channel]))


async def another_game_goes_on(venue):
    other = await venue.war()
    await other.play("rusviet: pass")
    await other.settle()
    assert other.turns == ["rusviet"]


async def test_an_order_given_while_the_gateway_is_down_is_played_once_after_the_resume(venue):
    war, gateway = await venue.war(), venue.discord.gateway
    logins = len(gateway.identified_at)
    await gateway.drop()
    await war.play("rusviet: pass")
    await war.settle()
    assert (gateway.resumes, len(gateway.identified_at)) == (1, logins)
    assert (await war.orders(), war.turns) == (1, ["rusviet"])
    assert war.posts[0].pings == {war.user("saxony")}
    assert [size > 10_000 for size in war.posts[0].files.values()] == [True]


@pytest.mark.parametrize(("status", "carried_out"), [(429, False), (500, True)])
async def test_a_post_is_repeated_after_a_pause_and_arrives_once(venue, status, carried_out):
    war = await venue.war()
    venue.fail(war.posting, status, times=1, carried_out=carried_out)
    await war.play("rusviet: pass")
    await war.settle()
    first, second = venue.discord.faults.matching(war.posting)
    assert second.at - first.at >= 0.3
    assert war.turns == ["rusviet"]


async def test_a_503_stops_that_games_clock_alone_until_its_post_is_out(venue):
    war = await venue.war()
    venue.fail(war.posting, 503)
    await war.play("rusviet: pass")
    await until(war.is_stalled)
    await another_game_goes_on(venue)
    assert await war.deadline("saxony") is None
    venue.mend()
    await war.play("saxony: pass")
    await war.settle()
    assert war.turns == ["rusviet", "saxony"]
    assert await war.deadline("rusviet")


async def test_a_deleted_prompt_costs_nothing(venue):
    war = await venue.war()
    await war.play(*ATTACK)
    await war.settle()
    war.channel.messages.clear()
    panel = await war.send("saxony", "play")
    assert "E4" in await panel.reply(PATIENCE)
    assert panel.answers[-1].body["components"]
    await war.play("rusviet: bid 1", "saxony: bid 0")
    await war.settle()
    assert sum("Battle at E4" in post.text for post in war.posts) == 1


async def test_an_archived_thread_is_opened_by_a_new_post(venue):
    war = await venue.war()
    await war.play(*ATTACK, "rusviet: bid 1")
    await war.settle()
    war.channel.archived = True
    await war.play("saxony: bid 0")
    await war.settle()
    assert not war.channel.archived
    assert sum("Battle at E4" in post.text for post in war.posts) == 2


async def test_a_locked_thread_pauses_the_game_until_it_is_unlocked(venue):
    war = await venue.war()
    await announce_server(war)
    war.channel.locked = True
    await announce(venue, "THREAD_UPDATE", payloads.channel(war.channel))
    assert "This thread is locked" in await war.say("rusviet", "war pass")
    await until(war.is_stalled)
    war.channel.locked = False
    await announce(venue, "THREAD_UPDATE", payloads.channel(war.channel))
    await war.settle()
    assert (war.attempts, war.turns) == ([403, 403, 200], ["rusviet"])
    assert await war.deadline("saxony")


@pytest.mark.parametrize("thread", [True, False])
async def test_a_deleted_thread_or_channel_pauses_the_game_at_once_and_is_tried_once(venue, thread):
    war = await venue.war(thread=thread)
    await announce_server(war)
    war.channel.deleted = True
    await announce(venue, "THREAD_DELETE" if thread else "CHANNEL_DELETE", payloads.channel(war.channel))
    await until(war.is_stalled)
    await another_game_goes_on(venue)
    assert (war.attempts, await war.deadline("rusviet")) == ([404], None)


async def test_a_lobby_is_cancelled_with_its_thread(venue):
    war = await venue.war()
    await announce_server(war)
    place = place_of(war.place.channel_id % 10**9 + 1)
    await venue.stage.open_lobby(place, [Faction.RUSVIET], Setup())
    thread = venue.discord.world.add_channel(place.channel_id, place.guild_id, thread=True)
    await announce(venue, "THREAD_DELETE", payloads.channel(thread))

    async def cancelled():
        return (await venue.stage.game(place)).status == "cancelled"

    await until(cancelled)
    assert (await war.is_stalled(), war.attempts) == (False, [])


async def test_a_game_waits_while_the_bot_is_out_of_its_server(venue):
    war, guilds = await venue.war(), venue.discord.world.guilds
    await announce_server(war)
    guilds.remove(war.place.guild_id)
    await announce(venue, "GUILD_DELETE", {"id": str(war.place.guild_id)})
    await until(war.is_stalled)
    assert await war.deadline("rusviet") is None
    guilds.add(war.place.guild_id)
    await announce_server(war)
    await war.settle()
    assert war.attempts == [403, 200]
    assert war.posts[0].pings == {war.user("rusviet")}
    assert await war.deadline("rusviet")


@pytest.mark.parametrize("name", ["View Channel", "Send Messages", "Send Messages in Threads"])
async def test_without_a_permission_to_post_the_game_pauses_and_the_permission_is_named(venue, name):
    war = await venue.war(thread="Threads" in name)
    await announce_server(war)
    war.channel.denied = {name.lower().replace(" ", "_")}
    assert f"I need {name}." in await war.say("rusviet", "war pass")
    await until(war.is_stalled)
    assert (war.turns, await war.deadline("saxony")) == ([], None)
    war.channel.denied = set()
    role = {"id": str(war.place.guild_id), "name": "@everyone", "permissions": str(war.channel.permissions)}
    await announce(venue, "GUILD_ROLE_UPDATE", {"guild_id": str(war.place.guild_id), "role": role})
    await war.settle()
    assert war.turns == ["rusviet"]
    assert len(war.attempts) <= 3
    assert await war.deadline("saxony")


@pytest.mark.parametrize("name", ["Attach Files", "Embed Links", "Read Message History"])
async def test_without_a_lesser_permission_the_game_goes_on_and_the_permission_is_named(venue, name):
    war = await venue.war()
    war.channel.denied = {name.lower().replace(" ", "_")}
    assert f"I need {name}." in await war.say("rusviet", "war pass")
    await war.settle()
    assert war.turns == ["rusviet"]
    assert any("Divisions: E4 4" in post.text for post in war.posts) == (name == "Attach Files")
    war.channel.denied = set()
    assert "I need" not in await war.say("saxony", "war pass")
    await war.settle()
    assert war.posts[-1].files


async def test_a_new_game_names_a_missing_permission_to_open_its_thread(venue):
    war = await venue.war(thread=False)
    war.channel.denied, channels = {"create_public_threads"}, len(venue.discord.world.channels)
    assert "I need Create Public Threads." in await war.say("rusviet", "game new")
    war.channel.denied = set()
    assert "🚫" not in await war.say("rusviet", "game new")
    assert len(venue.discord.world.channels) == channels + 1
    await until(lambda: list(venue.discord.world.channels.values())[-1].messages)


@pytest.mark.parametrize("closed", [False, True])
async def test_somebody_whose_direct_messages_are_closed_is_pinged_in_the_channel(venue, closed):
    war = await venue.war()
    await venue.stage.services.people.change(war.user("saxony"), dms=True)
    direct = venue.discord.world.add_channel(war.user("saxony"), None)
    direct.denied = {"send_messages"} if closed else set()
    await war.play("rusviet: pass")
    await war.settle()
    assert len(direct.messages) == (not closed)
    assert [post.pings for post in war.posts] == [set(), *[{war.user("saxony")}] * closed]


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_an_order_whose_reply_is_lost_stands_and_the_channel_says_so_without_its_secret(venue, status, code):
    war = await venue.war()
    await war.play(*ATTACK)
    await war.settle()
    venue.fail("PATCH /webhooks/", status, code)
    before = len(war.posts)
    await war.send("rusviet", "war order", text="bid 7 cards 5")
    await until(lambda: war.posts[before:])
    (notice,) = war.posts[before:]
    assert notice.pings == {war.user("rusviet")}
    assert "done and stored" in notice.text
    assert not any(digit in notice.text.partition(" ")[2] for digit in "75")
    assert await war.orders() == 3


@pytest.mark.parametrize(("status", "code", "words"), [(404, 10062, "not be answered"), (400, 40060, "another copy")])
async def test_an_order_that_could_not_be_acknowledged_is_not_played(venue, status, code, words):
    war = await venue.war()
    venue.fail("/callback", status, code, times=1)
    await war.send("rusviet", "war pass")
    await excuse(venue, words)
    assert (await war.orders(), war.posts) == (0, [])


async def refused_then_taken(venue, war, mend):
    try:
        answers = await asyncio.gather(*(war.say("rusviet", "war pass") for _ in range(5)))
        assert "Your hand: **2, 5**" in await war.say("rusviet", "hand")
    finally:
        mend()
    assert all(answer.startswith("🚫 That was not taken: I cannot write") for answer in answers)
    await war.play("rusviet: pass")
    await war.settle()
    assert (await war.orders(), war.turns) == (1, ["rusviet"])
    game_id = (await venue.stage.game(war.place)).id
    assert any(f"Game {game_id}: /war pass failed" in line for line in venue.bot.errors)
    venue.bot.log.clear()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process's files")
async def test_an_order_is_not_taken_while_the_disk_takes_no_byte(venue):
    war, bot = await venue.war(), venue.bot.family()[0]
    limits = bot.rlimit(psutil.RLIMIT_FSIZE)
    bot.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    await refused_then_taken(venue, war, lambda: bot.rlimit(psutil.RLIMIT_FSIZE, limits))


async def test_an_order_is_not_taken_while_another_program_locks_the_database(venue):
    war = await venue.war()
    with closing(sqlite3.connect(venue.bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused_then_taken(venue, war, other.rollback)


async def test_a_corrupt_snapshot_stops_its_own_game_only(venue):
    war = await venue.war()
    game_id = (await venue.stage.game(war.place)).id
    async with venue.stage.database.transaction() as db:
        await db.execute_fetchall("UPDATE snapshots SET state = substr(state, 1, 99) WHERE game_id = ?", (game_id,))
    assert (await war.say("rusviet", "war pass")).startswith("🚫 That was not taken: this game's stored position")
    await excuse(venue, f"Game {game_id}: the position after step 0 cannot be read")
    assert f"<#{war.channel.id}>" in await war.say("rusviet", "game list")
    await another_game_goes_on(venue)


async def test_dead_workers_are_replaced_and_the_map_still_comes(venue):
    await another_game_goes_on(venue)
    workers = [one for one in venue.bot.family()[1:] if "spawn_main" in " ".join(one.cmdline())]
    assert workers
    for worker in workers:
        worker.kill()
    war = await venue.war()
    await war.play("rusviet: pass")
    await war.settle()
    assert war.posts[0].files
    await excuse(venue, "A worker process died")


async def test_a_flood_of_maps_is_slowed_and_takes_nothing_from_orders_or_other_people(venue):
    war = await venue.war()
    flood = [await war.send("rusviet", "map") for _ in range(COSTLY_A_MINUTE + 20)]
    await war.play("rusviet: pass")
    others = await war.send("saxony", "map")
    answers = [await one.reply(PATIENCE) for one in (*flood, others)]
    assert sum(bool(one.answers[0].files) for one in flood) == COSTLY_A_MINUTE
    assert sum("Try again in" in answer for answer in answers) == 20
    assert others.answers[0].files
    await war.settle()


async def test_a_second_copy_on_the_same_database_refuses_to_start(venue, bytecode):
    async with BotProcess(venue.discord, venue.bot.database, bytecode=bytecode) as second:
        await second.launch()
        (line,) = await second.last_words()
    assert (second.process.returncode, "Another copy" in line) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_sigterm_finishes_the_order_in_hand_and_keeps_a_post_that_hangs(venue):
    stuck, war, faults = await venue.war(), await venue.war(), venue.discord.faults
    venue.fail(stuck.posting, delay=2 * PATIENCE)
    await stuck.play("rusviet: pass")
    await until(lambda: stuck.attempts)

    def stop_before_the_order_is_played():
        if faults.requests[-1].matches("/callback"):
            venue.bot.process.terminate()

    faults.on_request = stop_before_the_order_is_played
    order = await war.send("rusviet", "war order", text="corps 1 E5 D6")
    await venue.bot.last_words()  # which waits for its workers too
    faults.on_request = lambda: None
    assert (venue.bot.process.returncode, await war.orders()) == (0, 1)
    assert "D6" in order.text
    assert (await venue.stage.game(stuck.place)).id in await outbox.games_owed(venue.stage.database.reader)
