"""What 0.1.0 stored opens whole and plays on, seen only through Discord and the command line."""

import asyncio
import json
import shutil

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.driver import DAY, HOUR, MINUTE
from tests.bot.store.releases.replaying import FOLDER, Release

pytestmark = pytest.mark.usefixtures("inline_sql")

STORED, WITH_BUTTONS = FOLDER / "0.1.0.sqlite", FOLDER / "0.1.0-buttons.sqlite"
PLANNED = "a plan, quiet hours and a request to undo"
BATTLE = ["rusviet: corps 4 E5 E4", "rusviet: fight E4"]
GUNS = ["nordic: mech E5+3 E4", "nordic: fight E4"]
TALKS = [
    *("rusviet: truce offer saxony G1 rounds 2", "saxony: truce accept rusviet"),
    *("polania: truce offer saxony D2 rounds 1", "saxony: stalemate yes", "rusviet: bolster cards"),
]
# For each running game: orders that it holds, and orders with which it goes on.
PLAYED = {
    "exchange": ([], ["saxony: exchange G1 F3", "saxony: deploy G2=21"]),
    "deployment, one sealed": (["saxony: exchange G1 F3", "saxony: deploy G2=21"], ["rusviet: deploy D7=20"]),
    "turn, with a truce, an offer and a vote": (TALKS, ["saxony: truce accept polania", "saxony: pass"]),
    "move": (BATTLE[:1], [BATTLE[1], "rusviet: bid 1", "saxony: bid 1"]),
    "artillery": (GUNS, ["nordic: artillery fire"]),
    "bids, one sealed": ([*BATTLE, "saxony: bid 2 cards 4"], ["rusviet: bid 1 cards 5"]),
    "press": ([*BATTLE, "saxony: bid 0", "rusviet: bid 1"], ["rusviet: retreat", "rusviet: end"]),
    "ship combat": (["nordic: airship E5 E4", "nordic: engage saxony"], ["nordic: bid 2", "saxony: bid 1"]),
    "posts owed": ([*BATTLE, "rusviet: bid 7", "saxony: bid 0", "rusviet: end"], ["saxony: pass"]),
}


@pytest.fixture
def opened(server, tmp_path):
    async def open_(database=STORED):
        await (release := Release(server, database, tmp_path)).open()
        return release

    return open_


def allout(*arguments, **environment):
    result = CliRunner().invoke(app, list(map(str, arguments)), env=environment)
    assert result.exit_code == 0, result.output
    return result.stdout


def told(table):
    return "\n".join(post.text for post in table.posts())


@pytest.mark.parametrize("title", PLAYED)
async def test_a_war_plays_on_and_its_whole_log_replays(opened, tmp_path, title):
    release, (before, after) = await opened(), PLAYED[title]
    await (table := release.tables[title]).play(*after)
    logged = iter(await release.orders(table))
    assert all(line in logged for line in before + after)  # in this order, with forced ones between
    (file := tmp_path / "war.toml").write_bytes(await release.export(table))
    assert json.loads(allout("judge", file, "--json"))["refused"] == []


async def test_the_posts_that_were_owed_arrive_in_order_and_once(opened):
    table = (await opened()).tables["posts owed"]
    await table.server.restart()
    battle, turn = [post for post in table.posts() if post.pictures]
    assert ("Battle at E4" in battle.text, "- Rusviet marched" in turn.text) == (True, True)
    assert (len(turn.pictures), turn.pinged) == (1, table.ids("saxony"))
    assert "🚫" not in (await table.tap("saxony", turn, "Bolster")).text


@pytest.mark.parametrize("downtime", [0, 30 * DAY])
async def test_a_deadline_and_its_reminder_fall_when_they_were_due_with_downtime_given_back(server, opened, downtime):
    server.clock.now += downtime
    table = (await opened()).tables["move"]
    await server.pass_time(18 * HOUR - MINUTE)
    assert not table.posts()
    await server.pass_time(MINUTE)
    assert [post.pinged for post in table.posts()] == [table.ids("rusviet")]
    await server.pass_time(6 * HOUR - MINUTE)
    assert len(table.posts()) == 1
    await server.pass_time(MINUTE)
    assert "ran out of time" in told(table)


@pytest.mark.parametrize(("title", "host"), [("lobby", "nordic"), ("lobby, from a file", "rusviet")])
async def test_a_lobby_starts_with_its_players(opened, title, host):
    table = (await opened()).tables[title]
    assert "has begun" in await table.say(host, "game start")
    for faction in table.players:
        assert faction.title() in await table.say(faction, "status")
    if "file" in title:
        await table.play(*BATTLE, "rusviet: bid 0 cards 5", "saxony: bid 0 cards 4")


async def test_a_guided_start_keeps_its_entries_and_its_confirmation(opened):
    release = await opened()
    table = release.tables["All Out War"]
    assert "has begun" in (await table.tap("togawa", None, "Check and confirm", "Confirm")).text
    assert "score = 63" in (await release.export(table)).decode()


async def test_a_plan_fights_and_its_owner_keeps_their_quiet_hours(opened):
    release = await opened()
    table = release.tables[PLANNED]
    assert "22:00 to 6:00 (Europe/Warsaw)" in await table.say("saxony", "me settings")
    await table.play("rusviet: bid 0")
    assert {"saxony: bid 3 cards 3", "rusviet: bid 0"} <= set(await release.orders(table))


async def test_a_request_to_undo_is_answered(opened):
    release = await opened()
    await (table := release.tables[PLANNED]).tap("saxony", None, "Let Rusviet undo")
    assert await release.orders(table) == BATTLE[:1]


async def test_a_queued_order_is_played_in_its_turn(server, opened):
    release = await opened(WITH_BUTTONS)
    await (table := release.tables["a queued order and a standing plan"]).play("rusviet: pass")
    await server.pass_time(10 * MINUTE)
    assert await release.orders(table) == ["rusviet: pass", "saxony: bolster power"]


async def test_a_standing_plan_defends(server, opened):
    release = await opened(WITH_BUTTONS)
    await (table := release.tables["a queued order and a standing plan"]).play(*BATTLE, "rusviet: bid 0")
    await server.pass_time(10 * MINUTE)
    assert "saxony: bid 3 cards 3" in await release.orders(table)


async def test_a_dispute_still_stops_the_clock_and_the_overrides_stand(server, opened):
    release = await opened()
    table = release.tables["rewound, reseated and disputed"]
    assert "Too few coins" in await table.say(release.moderator, "gm log")
    await server.pass_time(2 * DAY)
    assert not table.posts()
    assert await release.orders(table) == ["gm: set saxony coins 33"]


async def test_a_dispute_can_be_withdrawn_by_the_player_who_opened_it(opened):
    table = (await opened()).tables["rewound, reseated and disputed"]
    assert "Withdraw my complaint" not in (await table.panel("rusviet")).labels
    assert "is withdrawn" in (await table.tap("saxony", None, "Withdraw my complaint")).text
    assert "Withdraw my complaint" not in (await table.panel("saxony")).labels


async def test_the_computer_plays_on_in_a_solo_war(server, opened):
    release = await opened()
    table = release.tables["Against the computer"]
    await server.pass_time(MINUTE)
    assert {line.partition(": ")[0] for line in await release.orders(table) if "deploy" in line} - {"rusviet"}


async def test_a_finished_war_keeps_its_log_and_its_record(opened, tmp_path):
    release = await opened()
    table = release.tables["over"]
    assert await release.orders(table) == ["rusviet: pass", "saxony: resign"]
    (file := tmp_path / "war.toml").write_bytes(await release.export(table))
    assert json.loads(allout("judge", file, "--json"))["winner"] == "rusviet"
    records = await table.say("rusviet", "game records")
    assert records.index("rusviet player") < records.index("saxony player")


async def test_a_server_keeps_its_moderator_role(opened):
    release = await opened()
    assert "<@&1456074443980800020>" in await release.tables["move"].say(release.moderator, "gm settings")


async def test_a_backup_of_the_old_database_opens(opened, tmp_path):
    await asyncio.to_thread(
        allout,
        "backup",
        backup := tmp_path / "backup.db",
        ALLOUT_DATABASE=str(shutil.copy(STORED, tmp_path / "old.db")),
    )
    await (await opened(backup)).tables["move"].play(BATTLE[1])
