"""A clock runs only while its player has been told and can act. Each test is a 5-minute turn that meets a fault."""

import asyncio
import re
import threading

import pytest

from bot.bench.loopback import payloads
from bot.bench.loopback.faults import BANNED
from tests.bot.driver import MINUTE
from tests.bot.loopback import test_outages
from tests.bot.loopback.test_outages import pass_time, tick
from tests.bot.loopback.venue import PATIENCE, until
from tests.bot.wars import ASSAULT, SIEGE

clock, venue = test_outages.clock, test_outages.venue

PROBE = "GET /users/"
TOO_LONG = 8 * MINUTE


def deadline_in(text):
    found = re.search(r"[Dd]ue <t:(\d+):R>", text)
    return found and int(found[1])


async def due(war):
    """The first deadline that /status shows."""
    return deadline_in(await war.say("rusviet", "status"))


async def until_due(war, moment):
    async def shown():
        return await due(war) == moment

    await until(shown)


async def is_held(war):
    return await war.deadline("rusviet") is None


def said(war, words):
    return sum(words in post.text for post in war.posts)


async def announce_server(war):
    known = payloads.guild(war.place.guild_id, [war.channel]) | {"unavailable": False}
    await war.venue.discord.gateway.dispatch("GUILD_CREATE", known)
    await until(lambda: (guild := war.venue.bot.get_guild(war.place.guild_id)) and not guild.unavailable)


async def set_locked(war, *, locked):
    war.channel.locked = locked
    await war.venue.discord.gateway.dispatch("THREAD_UPDATE", payloads.channel(war.channel))


async def probe(venue):
    """What the bot does every few seconds."""
    venue.bot.monitor.check()
    await asyncio.sleep(0.05)


async def log_in_anew(venue):
    logins = len(venue.discord.gateway.identified_at)
    await venue.discord.gateway.drop(resumable=False)
    await until(lambda: len(venue.discord.gateway.identified_at) > logins)

    async def is_up():
        await probe(venue)
        return venue.bot.monitor.up

    await until(is_up)


async def has_five_minutes_and_then_runs_out(war, clock):
    await war.settle()

    async def runs():
        return await war.deadline("rusviet") or await war.deadline("saxony")

    await until(runs)
    await until_due(war, clock.now + 5 * MINUTE)
    await pass_time(war.venue, clock, 4 * MINUTE)
    await war.settle()
    assert not said(war, "ran out of time")
    await pass_time(war.venue, clock, MINUTE)
    await until(lambda: said(war, "ran out of time"))


@pytest.fixture
def hung_worker(fakes, scenes):
    """Maps are not drawn until this is set."""
    freed = threading.Event()
    fakes.pictures["map"] = lambda _: freed.wait(PATIENCE) and b"a map"
    yield freed
    freed.set()


async def test_a_turn_begins_when_its_post_arrives_however_long_a_worker_hangs(venue, clock, hung_worker):
    war = await venue.war(pace="live")
    await war.play("rusviet: pass")
    await pass_time(venue, clock, TOO_LONG)
    assert "Saxony: the clock stands" in await war.say("saxony", "status")
    hung_worker.set()
    await war.settle()
    await until(lambda: deadline_in(war.posts[0].text) == clock.now + 5 * MINUTE)
    await has_five_minutes_and_then_runs_out(war, clock)


async def test_a_post_that_is_a_moment_late_keeps_the_deadline_that_it_shows(venue, clock, hung_worker):
    war, passed = await venue.war(pace="live"), clock.now
    await war.play("rusviet: pass")
    await due(war)
    clock.now += 3
    hung_worker.set()
    await war.settle()
    assert await due(war) == deadline_in(war.posts[0].text) >= passed + 5 * MINUTE
    assert war.attempts == [200]


@pytest.mark.parametrize(
    ("status", "code", "retry_after"), [(429, 0, 1.5), (400, 160006, 0), (400, 40004, 0), (403, 40333, 0), (403, 0, 0)]
)
@pytest.mark.sampled
async def test_the_clock_waits_for_a_post_that_is_delayed_or_refused(venue, clock, status, code, retry_after):
    war = await venue.war(pace="live")
    venue.fail(war.posting, status, code, retry_after=retry_after)
    await war.play("rusviet: pass")
    await until(lambda: status in war.attempts)
    await pass_time(venue, clock, TOO_LONG)
    venue.mend()

    async def posted():
        await war.say("saxony", "status")  # any command makes the bot try again
        return war.turns

    await until(posted)
    await war.settle()
    await until(lambda: deadline_in(war.posts[0].text) == clock.now + 5 * MINUTE)
    await has_five_minutes_and_then_runs_out(war, clock)


async def test_a_plan_answers_no_sooner_than_a_person_who_has_been_asked_could(venue, clock):
    war = await venue.war(SIEGE, pace="live")
    await war.play(*ASSAULT)
    await war.settle()
    screen = await war.send("saxony", "play")
    for label in ("Plan: Thrifty", "Use this plan"):
        await screen.reply(PATIENCE)
        screen = await venue.discord.tap(war.channel, war.user("saxony"), screen.answers[-1], label)
    await screen.reply(PATIENCE)
    await war.play("rusviet: bid 0")
    await war.settle()

    async def awaited():
        await tick(venue)
        return "Saxony: " in "".join(re.findall("⏳.*", await war.say("rusviet", "status")))

    venue.fail(f"/channels/{war.channel.id}/", 403, 40333)
    await war.play("rusviet: press")
    await pass_time(venue, clock, TOO_LONG)
    assert await awaited()
    venue.mend()
    await war.say("rusviet", "status")
    await war.settle()
    assert await awaited()
    await pass_time(venue, clock, 2 * MINUTE)
    assert not await awaited()


async def test_the_clock_stands_while_the_disk_has_room_for_heartbeats_but_not_for_orders(
    venue, clock, logged_errors, monkeypatch
):
    monkeypatch.setattr("bot.chat.delivery.outbox_sender.RETRY_SECONDS", (0.05,))
    war = await venue.war(pace="live")
    async with venue.bot.services.database.exclusive() as db:
        await db.executescript("VACUUM; PRAGMA max_page_count = 1;")
    waiting, other = "rusviet", "saxony"
    while "🚫" not in await war.say(waiting, "war pass"):  # the last pages may still have room
        waiting, other = other, waiting
    await pass_time(venue, clock, TOO_LONG)
    assert "the clock stands" in await war.say(waiting, "status")
    async with venue.bot.services.database.exclusive() as db:
        await db.executescript("PRAGMA max_page_count = 1000000;")
    await tick(venue)
    await has_five_minutes_and_then_runs_out(war, clock)
    assert any("every clock stands" in record.getMessage() for record in logged_errors)
    logged_errors.clear()


async def test_the_clock_stands_while_the_thread_is_locked(venue, clock):
    war, other = await venue.war(pace="live"), await venue.war(pace="live")
    await announce_server(war)
    await set_locked(war, locked=True)
    await until(lambda: is_held(war))
    await pass_time(venue, clock, TOO_LONG)
    await until(lambda: said(other, "⏰"))
    assert "Rusviet: the clock stands" in await war.say("rusviet", "status")
    assert war.attempts == []
    await set_locked(war, locked=False)
    await has_five_minutes_and_then_runs_out(war, clock)


@pytest.mark.parametrize("archived", [False, True])
async def test_a_lock_and_its_end_are_noticed_at_login(venue, clock, archived):
    war = await venue.war(pace="live")
    war.channel.locked = True
    await log_in_anew(venue)
    await until(lambda: is_held(war))
    await pass_time(venue, clock, TOO_LONG)
    war.channel.locked, war.channel.archived = False, archived
    await log_in_anew(venue)
    await has_five_minutes_and_then_runs_out(war, clock)


async def test_a_lock_that_is_lifted_at_once_stops_nothing(venue, clock):
    war, last = await venue.war(pace="live"), await venue.war()
    for one in (war, last):
        await announce_server(one)
    for one, locked in ((war, True), (war, False), (last, True)):
        await set_locked(one, locked=locked)
    await until(lambda: is_held(last))  # so the bot has heard all three
    await has_five_minutes_and_then_runs_out(war, clock)


@pytest.mark.parametrize("at_login", [False, True])
@pytest.mark.sampled
async def test_the_clock_stands_while_the_server_is_unavailable(venue, clock, monkeypatch, at_login):
    war, gateway = await venue.war(pace="live"), venue.discord.gateway
    gone = {"id": str(war.place.guild_id), "unavailable": True}
    if at_login:
        with monkeypatch.context() as patch:
            dispatch = gateway.dispatch
            patch.setattr(gateway, "dispatch", lambda name, data: dispatch(name, data if name == "READY" else gone))
            await log_in_anew(venue)
            await until(lambda: is_held(war))
    else:
        await announce_server(war)
        await gateway.dispatch("GUILD_DELETE", gone)
        await until(lambda: is_held(war))
    await pass_time(venue, clock, TOO_LONG)
    assert war.attempts == []
    await announce_server(war)
    await has_five_minutes_and_then_runs_out(war, clock)


async def test_the_clock_stands_while_every_request_gets_a_403(venue, clock):
    war = await venue.war(pace="live")
    venue.fail("/channels/|/users/|/interactions/", 403)
    await probe(venue)
    await until(lambda: not venue.bot.monitor.up)
    await pass_time(venue, clock, TOO_LONG)
    venue.mend()
    await probe(venue)
    await has_five_minutes_and_then_runs_out(war, clock)


@pytest.mark.parametrize(("code", "retry_after"), [(0, 600), (BANNED, 600), (BANNED, 1)])
@pytest.mark.sampled
async def test_no_probe_is_sent_before_retry_after(venue, code, retry_after):
    def probes():
        return venue.discord.faults.matching(PROBE + "42")

    venue.fail(PROBE, 429, code, retry_after=retry_after, times=1)
    await probe(venue)
    await until(lambda: not venue.bot.monitor.up)
    if retry_after > 1:
        for _ in range(5):
            await probe(venue)
        assert len(probes()) == 1
        return

    async def probed_again():
        await probe(venue)
        return venue.bot.monitor.up

    await until(probed_again)
    assert probes()[1].at - probes()[0].at >= retry_after


async def test_probes_stop_on_a_401_and_the_clock_stands_until_a_login_succeeds(venue, clock, logged_errors):
    war = await venue.war(pace="live")
    venue.fail("/channels/|/users/", 401)
    await probe(venue)
    await until(lambda: logged_errors)
    await war.say("rusviet", "status")  # an answer needs no token
    for _ in range(5):
        await probe(venue)
    await pass_time(venue, clock, TOO_LONG)
    assert len(venue.discord.faults.matching(PROBE + "42")) == 1
    assert "DISCORD_TOKEN" in logged_errors.pop().getMessage()
    venue.mend()
    await log_in_anew(venue)
    await has_five_minutes_and_then_runs_out(war, clock)
