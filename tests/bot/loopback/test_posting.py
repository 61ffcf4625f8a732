"""What Discord shows when it refuses, delays or loses a post, and whom a post notifies."""

import asyncio
import re
import threading
from contextlib import contextmanager

import pytest

from bot.bench.loopback import payloads
from tests.bot.driver import HOUR
from tests.bot.loopback.test_outages import clock, venue  # noqa: F401
from tests.bot.loopback.venue import PATIENCE, until
from tests.bot.wars import ATTACK

# ruff: noqa: F811 (the fixtures are imported)


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.outbox_sender.RETRY_SECONDS", (0.05,))


def sends(war):
    return war.venue.discord.faults.matching(war.posting)


async def passed(war):
    await war.play("rusviet: pass")
    await war.settle()


async def wants_direct_messages(war, faction):
    await war.say(faction, "me settings", dms=True)
    return war.venue.discord.world.add_channel(war.user(faction), None)


@pytest.mark.parametrize(
    ("status", "code"), [(400, 160006), (400, 40004), (403, 40333), (403, 0), (403, 160005), (400, 50083), (404, 0)]
)
@pytest.mark.sampled
async def test_a_post_outlasts_a_passing_refusal_and_is_retried_with_nobody_there(venue, status, code):
    war = await venue.war()
    venue.fail(war.posting, status, code)
    await war.play("rusviet: pass")
    await until(lambda: len(sends(war)) >= 6)
    assert (war.posts, await war.deadline("saxony")) == ([], None)
    venue.mend()
    await war.settle()
    assert (war.turns, war.posts[0].pings) == (["rusviet"], {war.user("saxony")})
    assert await war.deadline("saxony")


async def test_a_post_is_retried_while_its_server_is_unavailable(venue):
    war, gateway = await venue.war(), venue.discord.gateway
    await gateway.dispatch("GUILD_CREATE", payloads.guild(war.place.guild_id, [war.channel]))
    venue.fail(war.posting, 403, 50001, delay=0.2)
    await war.play("rusviet: pass")
    await gateway.dispatch("GUILD_DELETE", {"id": str(war.place.guild_id), "unavailable": True})
    await until(lambda: len(sends(war)) >= 3)
    venue.mend()
    await war.settle()
    assert war.turns == ["rusviet"]


async def test_a_long_rate_limit_is_kept_to_and_the_post_then_shows_a_true_deadline(venue, clock):
    war = await venue.war(pace="live")
    assert venue.bot.http.max_ratelimit_timeout == 30
    venue.bot.http.max_ratelimit_timeout = 0.5  # so that the test need not wait for half a minute
    venue.fail(war.posting, 429, times=1, retry_after=1.5)
    await war.play("rusviet: pass")
    await until(war.is_stalled)
    clock.now += HOUR
    await war.say("saxony", "hand")
    await war.settle()
    refused, taken = sends(war)
    assert taken.at - refused.at >= 1.5
    assert await war.deadline("saxony") > clock.now
    assert f"<t:{await war.deadline('saxony')}:R>" in taken.body["content"]


async def test_no_game_sends_into_a_long_rate_limit_on_the_whole_bot(venue):
    wars = [await venue.war() for _ in range(5)]
    venue.bot.http.max_ratelimit_timeout = 0.5
    venue.fail("POST /channels/", 429, retry_after=3)
    for war in wars:
        await war.play("rusviet: pass")
        await until(war.is_stalled)
    venue.mend()
    for war in wars:
        await war.settle()
    assert [[one.status for one in sends(war)] for war in wars] == [[429, 200]] * 3 + [[200]] * 2


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (403, 0), (403, 50013), (413, 40005), (400, 50035)])
async def test_a_refused_picture_gives_way_to_a_new_message_with_the_board_in_words(venue, status, code):
    war = await venue.war()
    venue.fail(war.posting, status, code, times=1)
    await passed(war)
    refused, turn, board = sends(war)
    assert (bool(refused.files), turn.files, board.files) == (True, {}, {})
    assert refused.body["nonce"] != turn.body["nonce"]
    assert [(post.pings, post.silent) for post in war.posts] == [({war.user("saxony")}, False), (set(), True)]
    assert "Divisions: E4 4" in war.posts[1].text
    assert await war.deadline("saxony")


async def test_a_notice_is_a_new_message_and_leaves_the_post_that_could_not_be_edited(venue, logged_errors):
    war = await venue.war()
    await war.play(*ATTACK)
    await war.settle()
    battle, before = war.posts[0], war.posts[0].text
    venue.fail(f"PATCH /channels/{war.channel.id}/messages/{battle.id}", 400, 200000)
    await war.play("rusviet: bid 1", "saxony: bid 0")
    await war.settle()
    assert battle.text == before
    assert sum("could not be posted" in post.text for post in war.posts) == 1
    assert logged_errors.pop()


@pytest.mark.parametrize("carried_out", [True, False])
async def test_a_retry_after_the_nonce_is_forgotten_looks_whether_the_post_arrived(venue, carried_out):
    """The same words were posted just before, and must not be taken for it."""
    war = await venue.war()
    war.channel.nonce_seconds = 0
    await war.say("saxony", "game away", days=1)
    await war.settle()
    venue.fail(war.posting, 503, times=1, carried_out=carried_out)
    await war.say("saxony", "game away", days=2)
    await war.settle()
    assert ["Saxony is away" in post.text for post in war.posts] == [True, True]

    venue.fail(war.posting, 503, times=1, carried_out=carried_out)
    await passed(war)
    assert war.turns == ["rusviet"]
    assert war.posts[-1].files


async def test_without_the_history_a_retry_still_goes_out(venue):
    war = await venue.war()
    venue.fail(war.posting, 503, times=1)
    venue.fail(f"GET /channels/{war.channel.id}/messages", 403, 50001)
    await passed(war)
    assert war.turns == ["rusviet"]


async def test_a_direct_message_follows_its_post(venue):
    war = await venue.war()
    direct = await wants_direct_messages(war, "saxony")
    venue.fail(war.posting, 400, 40004)
    await war.play("rusviet: pass")
    await until(lambda: len(sends(war)) >= 2)
    assert not direct.messages
    venue.mend()
    await war.settle()
    (post,), (message,) = war.posts, direct.messages.values()
    assert (post.at < message.at, post.silent, message.silent, "<@" in post.text) == (True, True, False, False)


async def test_a_post_is_silent_unless_it_pings_and_mentions_only_whom_it_pings(venue):
    war = await venue.war()
    await war.say("saxony", "game away", days=1)
    await war.play(*ATTACK, "rusviet: bid 1", "saxony: bid 0", "rusviet: retreat", "rusviet: end")
    await war.settle()
    assert {post.silent for post in war.posts} == {True, False}
    for sent in sends(war):
        mentioned = re.findall(r"<@(\d+)>", sent.body["content"])
        assert set(mentioned) == set(map(str, sent.body["allowed_mentions"].get("users", ())))
    assert all(post.silent == (not post.pings) for post in war.posts)
    name = payloads.user(war.user("saxony"))["username"]
    assert any(f"{name} (Saxony): it is your turn" in post.text for post in war.posts)


async def test_a_name_follows_a_change_of_nickname_on_that_server(venue, monkeypatch):
    war, as_before = await venue.war(), payloads.interaction

    def renamed(*details):
        event = as_before(*details)
        return event | {"member": event["member"] | {"nick": "**Ada** @everyone"}}

    with monkeypatch.context() as patch:
        patch.setattr(payloads, "interaction", renamed)
        await war.say("saxony", "game away", days=1)
    await passed(war)
    assert "\\*\\*Ada\\*\\* @\u200beveryone (Saxony): it is your turn" in war.posts[-1].text
    assert payloads.user(war.user("saxony"))["username"] not in war.posts[-1].text


@contextmanager
def maps_hang(fakes):
    go_on, started = threading.Event(), []

    def draw(*_, **__):
        started.append(True)
        go_on.wait(PATIENCE)
        return b"a map"

    fakes.pictures["map"] = draw
    try:
        yield started
    finally:
        go_on.set()


@pytest.mark.parametrize("outage", [False, True])
async def test_a_battle_does_not_wait_for_busy_workers_and_gets_its_newest_picture_by_an_edit(
    venue, fakes, monkeypatch, outage
):
    monkeypatch.setattr("bot.chat.delivery.post_editor._PAUSES", (0, 0.05))
    fakes.pictures["battle"] = lambda scene: b"x" * len(scene.events)
    orders = (*ATTACK, "rusviet: bid 1", "saxony: bid 0")
    unhurried, war, *others = [await venue.war() for _ in range(6)]
    await unhurried.play(*orders)
    await unhurried.settle()
    with maps_hang(fakes) as started:
        for other in others:
            await other.play("rusviet: pass")
        await until(lambda: len(started) == 3)
        for order in orders:
            await war.play(order)
            await war.settle()
        battle, said = war.posts[0], war.posts[0].text
        assert (said.split("###")[1], battle.files) == (unhurried.posts[0].text.split("###")[1], {})
        venue.fail(f"PATCH /channels/{war.channel.id}/messages/{battle.id}", 503, times=outage)
    await until(lambda: battle.files == unhurried.posts[0].files)
    assert battle.text == said
    assert len([one for one in venue.discord.faults.matching(f"PATCH .*/{battle.id}") if one.files]) <= 2 + outage


async def test_a_turn_does_not_wait_long_for_a_hung_map_which_then_comes_by_an_edit(venue, fakes, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.post_sender.PICTURE_SECONDS", 0.1)
    war = await venue.war()
    with maps_hang(fakes):
        await passed(war)
        turn, board = war.posts
        assert (turn.pings, turn.files, "Divisions: E4 4" in board.text) == ({war.user("saxony")}, {}, True)
    await until(lambda: turn.files)
    assert turn.pings == {war.user("saxony")}


async def test_a_queued_edit_that_drops_a_call_never_overwrites_the_battles_result(venue, monkeypatch):
    war, editor = await venue.war(), venue.bot.outbox_sender._editor
    await war.play(*ATTACK)
    await war.settle()
    await until(lambda: not editor.tasks)
    (battle,) = [post for post in war.posts if "Battle at E4" in post.text]
    waiting, go_on = asyncio.Event(), asyncio.Event()

    async def queue():
        waiting.set()
        await go_on.wait()

    monkeypatch.setattr(editor, "_pace", queue)
    await war.play("saxony: bid 6")
    await until(waiting.is_set)
    await war.play("rusviet: bid 0")
    await war.settle()
    go_on.set()
    await until(lambda: not editor.tasks)
    assert "Saxony wins at E4" in battle.text
