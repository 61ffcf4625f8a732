"""The faults that take minutes or hours: the real client on the stand-in, in this process and on a clock of its own."""

import asyncio
import threading
import time
from collections import Counter
from random import Random

import discord
import pytest

from bot.bench.crash.players import AUDITED, GamePlayers
from bot.bench.load.games import create_games
from bot.bench.load.players import LoadPlayers
from bot.bench.loopback.stand_in import stand_in
from bot.bench.loopback.world import TOKEN
from bot.bench.offline import OfflineGames, offline_games, place_of
from bot.bench.random_play.war import random_order
from bot.chat.connection import monitor as line
from bot.chat.delivery import outbox_sender as courier
from bot.cli.launch import addresses
from bot.games.lobby.setup import Setup
from bot.settings import Settings
from bot.store import backups, outbox, timers
from bot.store.faults import UnavailableError
from rules import Faction
from rules.war.orders import Pass
from tests.bot.driver import DAY, HOUR, MINUTE
from tests.bot.loopback.venue import PATIENCE, Venue, War, until
from tests.bot.wars import FRONT


@pytest.fixture
def clock(fakes):
    fakes.clock.now = int(time.time())
    return fakes.clock


@pytest.fixture
async def venue(tmp_path, monkeypatch, fakes, clock, scenes):
    async def no_pause(*_, **__):
        pass

    monkeypatch.setattr(discord.Client, "before_identify_hook", no_pause)
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0.05)
    async with stand_in() as stand:
        stand.patience = PATIENCE
        for owner, name, address in addresses(stand.port):
            monkeypatch.setattr(owner, name, address)
        async with fakes.bot(Settings.model_construct(database=tmp_path / "allout.db")) as bot:
            await bot.login(TOKEN)
            serving = asyncio.create_task(bot.connect())
            await until(lambda: bot.monitor.up)
            yield Venue(stand, OfflineGames(bot.services.database, bot.services.clock), bot)
            while serving.cancel():
                await asyncio.wait((serving,), timeout=0.1)


async def tick(venue):
    venue.bot.ticker.wake()
    await until(lambda: venue.bot.ticker._ticking is None or venue.bot.ticker._ticking.done())


async def pass_time(venue, clock, seconds):
    """In steps too short to be taken for a machine that slept."""
    for _ in range(seconds // MINUTE):
        clock.now += MINUTE
        await tick(venue)


async def test_an_hour_in_which_only_rest_is_down_is_given_back_and_costs_few_requests(venue, clock):
    idle, busy = await venue.war(pace="live"), await venue.war()
    venue.fail("/channels/|/users/", 503)
    await busy.play("rusviet: pass")
    await until(lambda: not venue.bot.monitor.up)
    await pass_time(venue, clock, HOUR)
    assert len(busy.attempts) <= len(courier.RETRY_SECONDS)
    venue.mend()
    venue.bot.monitor.check()
    await busy.settle()
    await tick(venue)
    assert (idle.posts, await idle.deadline("rusviet")) == ([], clock.now + 5 * MINUTE)
    assert (busy.turns, await busy.deadline("saxony")) == (["rusviet"], clock.now + DAY)
    assert f"<t:{clock.now + DAY}:R>" in busy.posts[0].text


async def test_an_outage_is_noticed_with_nobody_playing_even_if_requests_just_hang(venue, monkeypatch):
    monkeypatch.setattr(line, "_PROBE_SECONDS", 0.01)
    venue.fail("/users/", delay=PATIENCE)
    venue.bot.ticker._poll.change_interval(seconds=0.01)
    venue.bot.ticker._poll.restart()
    await until(lambda: not venue.bot.monitor.up)
    assert venue.bot.services.downtime.ongoing


@pytest.mark.parametrize(("seconds", "resumable"), [(MINUTE, True), (HOUR, False)])
async def test_the_time_without_a_gateway_is_given_back(venue, clock, logged_errors, seconds, resumable):
    war, gateway = await venue.war(pace="live"), venue.discord.gateway
    await pass_time(venue, clock, MINUTE)
    gateway.accepting = False
    await gateway.drop(resumable=resumable)
    await until(lambda: not venue.bot.monitor.up)
    await pass_time(venue, clock, seconds)
    gateway.accepting = True
    await until(lambda: venue.bot.monitor.up)
    await tick(venue)
    assert (war.posts, await war.deadline("rusviet")) == ([], clock.now + 4 * MINUTE)
    assert len(gateway.identified_at) == (1 if resumable else 2)
    await war.play("rusviet: pass")
    logged_errors[:] = [one for one in logged_errors if "Attempting a reconnect" not in one.getMessage()]


async def test_a_post_whose_answer_never_comes_is_repeated_and_arrives_once(venue, monkeypatch):
    war, other = await venue.war(), await venue.war()
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0.01,))
    monkeypatch.setattr(line, "REQUEST_SECONDS", 0.5)
    line.limit_waiting(venue.bot)
    venue.fail(war.posting, times=1, delay=2 * PATIENCE, carried_out=True)
    for one in (war, other):
        await venue.stage.play(one.place, Pass(Faction.RUSVIET))
    await venue.bot.outbox_sender.resume()
    await war.settle()
    await other.settle()
    assert war.turns == other.turns == ["rusviet"]
    assert len(war.attempts) >= 2


@pytest.mark.slow
async def test_a_backlog_of_many_games_stays_under_the_global_rate_limit(venue):
    wars = [await venue.war() for _ in range(20)]
    for war in wars:
        war.channel.denied = {"attach_files"}  # so that each post takes several requests
        await venue.stage.play(war.place, Pass(Faction.RUSVIET))
    await venue.bot.outbox_sender.resume()
    for war in wars:
        await war.settle()
    assert len(venue.discord.faults.matching("POST /channels/")) > 50
    assert 429 not in {request.status for request in venue.discord.faults.requests}


@pytest.mark.parametrize("fault", ["PRAGMA query_only = ON", "PRAGMA max_page_count = 1"], ids=["read-only", "full"])
async def test_an_order_is_not_taken_while_sqlite_finds_the_disk_read_only_or_full(venue, logged_errors, fault):
    war = await venue.war(pace="live")
    async with venue.bot.services.database.exclusive() as db:
        await db.executescript(f"VACUUM; {fault};")
    faction, taken = "rusviet", 0
    while "🚫" not in (answer := await war.say(faction, "war pass")):  # the last pages may still have room
        faction, taken = "saxony" if faction == "rusviet" else "rusviet", taken + 1
    assert answer.startswith("🚫 That was not taken: I cannot write")
    assert await war.orders() == taken
    async with venue.bot.services.database.exclusive() as db:
        await db.executescript("PRAGMA query_only = OFF; PRAGMA max_page_count = 1000000;")
    await war.play(f"{faction}: pass")
    assert logged_errors
    logged_errors.clear()


async def test_a_post_that_could_not_be_ticked_off_is_not_doubled_after_the_nonce_has_lapsed(venue, monkeypatch):
    async def full(*_):
        raise UnavailableError("database or disk is full")

    war = await venue.war()
    war.channel.nonce_seconds = 0
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0.01,))
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "remember", full)
        await war.play("rusviet: pass")
        await until(lambda: len(war.attempts) >= 2)
    await war.settle()
    assert war.turns == ["rusviet"]


async def test_the_computers_thinking_holds_up_no_other_games_clock(venue, clock, fakes):
    began, done = threading.Event(), threading.Event()

    def decide(level, view, seed):
        began.set()
        done.wait(PATIENCE)
        return Pass(view.faction)

    fakes.decide = decide
    slow, other = await venue.war(), await venue.war(pace="live")
    await slow.say("rusviet", "game leave")
    await until(began.is_set)
    try:
        for _ in range(4):
            clock.now += MINUTE
            await until(lambda: beaten(venue, clock))
        await until(lambda: other.posts)
        assert "⏰" in other.posts[0].text
        assert not slow.turns
    finally:
        done.set()
    await until(lambda: slow.turns)


async def beaten(venue, clock):
    return await timers.last_up(venue.bot.services.database.reader) == clock.now


@pytest.mark.parametrize("harm", [None, "posts_missing", "posts_doubled", "orders_lost", "orders_doubled"])
async def test_the_crash_benchmarks_audit_finds_each_kind_of_harm(venue, tmp_path, harm):
    place, tally, database = place_of(1), Counter(), venue.bot.services.database
    await venue.stage.begin(place, [Faction.RUSVIET, Faction.SAXONY], Setup.from_file(FRONT.encode()))
    await backups.copy(database.path, tmp_path / "twin.db")
    async with offline_games(tmp_path / "twin.db") as twin:
        table = GamePlayers(venue.discord, twin, place, Random(0), tally)
        await table.give_order(asyncio.Event())
        await War(venue, place, table.channel).settle()
        if harm == "posts_missing":
            table.channel.messages.popitem()
        elif harm == "posts_doubled":
            table.channel.messages[0] = list(table.channel.messages.values())[-1]
        elif harm == "orders_lost":
            async with database.transaction() as db:
                await db.executescript("DELETE FROM steps WHERE number > 0; DELETE FROM snapshots WHERE step > 0;")
        elif harm == "orders_doubled":
            await venue.stage.play(place, random_order(await venue.stage.state(place), Random(0)))
        await table.audit(database.reader)
    found = {name for name in AUDITED if tally[name]}
    assert found == ({harm, "games_astray"} if harm and "orders" in harm else {harm} - {None})


async def test_the_crash_benchmarks_audit_takes_the_words_for_a_slow_map_once(venue, fakes, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.post_sender.PICTURE_SECONDS", 0.05)
    place, database, drawn = place_of(1), venue.bot.services.database, threading.Event()
    fakes.pictures["map"] = lambda *_: drawn.wait(PATIENCE) and b"a map"
    await venue.stage.begin(place, [Faction.RUSVIET, Faction.SAXONY], Setup.from_file(FRONT.encode()))
    await backups.copy(database.path, tmp_path / "twin.db")
    async with offline_games(tmp_path / "twin.db") as twin:
        table = GamePlayers(venue.discord, twin, place, Random(0), Counter())

        async def audited():
            table.tally.clear()
            await table.audit(database.reader)
            return [table.tally[name] for name in ("posts_missing", "posts_doubled", "pages_in_place_of_pictures")]

        try:
            venue.bot.outbox_sender.call((await venue.stage.game(place)).id)
            await War(venue, place, table.channel).settle()
            before_the_map = await audited()
        finally:
            drawn.set()
        *_, turn, board = table.channel.messages.values()
        await until(lambda: turn.files)
        assert before_the_map == await audited() == [0, 0, 1]
        table.channel.messages[0] = board
        assert await audited() == [0, 1, 1]


async def test_the_load_benchmarks_orders_are_legal_and_it_misses_posts_without_a_map(venue, monkeypatch):
    monkeypatch.setattr("bot.bench.load.players._DRAIN_SECONDS", PATIENCE)
    players = LoadPlayers(venue.discord, await create_games(venue.stage, 20, Random(0)), Random(0))
    traffic = await players.play(rate=80, seconds=0.1)
    assert (len(traffic.orders), len(traffic.taps), len(traffic.turns), traffic.is_over()) == (8, 8, 2, True)
    for post in traffic.turns[0].channel.messages.values():
        post.files = {}
    assert not traffic.is_over()
