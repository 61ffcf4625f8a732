"""Whatever happens to the database, the disk or the clock, a good backup is left and the host is told."""

import asyncio
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import bot
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import stand_in
from bot.cli.main import app
from tests.bot.driver import DAY, running
from tests.bot.fakes import no_pace
from tests.bot.loopback.conftest import bytecode  # noqa: F401 (a fixture)
from tests.bot.wars import FRONT

RELEASED = Path(__file__).parent / "releases" / "0.1.0.sqlite"
SPARE = 10_000_000


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The database in the working folder. No token is set, so the doctor connects to nothing."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("ALLOUT_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    return tmp_path / "allout.db"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def kept(path):
    return sorted(file.stem.removeprefix("allout-") for file in (path.parent / "backups").iterdir())


async def allout(*words):
    result = await asyncio.to_thread(CliRunner().invoke, app, words, catch_exceptions=False)
    return result.exit_code, result.output


async def problems():
    return [
        line for line in (await allout("doctor"))[1].splitlines() if line.startswith("problem") and "TOKEN" not in line
    ]


async def pass_days(server, days, step=1):
    for _ in range(days):
        server.clock.now += step * DAY
        await server.bot.housekeeper.do_chores()


async def week_of_backups(server):
    """From the 6th of January to the 12th."""
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    await pass_days(server, 7)
    return table


async def stopped_after_a_week(path, fakes):
    """SimCord keeps the bot's files open, so it runs in a folder of its own, and its files are copied."""
    fakes.pace = no_pace
    async with running(own := path.parent / "ran" / path.name, fakes) as server:
        await week_of_backups(server)
    sql(own, "PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(own, path)
    shutil.copytree(own.parent / "backups", path.parent / "backups")


def wipe_table(path, table):
    """Overwrite its first page, as a failing disk might."""
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    ((page,),) = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


MISHAPS = {
    "cut to nothing": (lambda path: path.write_bytes(b""), "empty or missing"),
    "deleted": (Path.unlink, "empty or missing"),
    "cut in half": (lambda path: os.truncate(path, path.stat().st_size // 2), "is damaged"),
    "a page overwritten": (lambda path: wipe_table(path, "timers"), "is damaged"),
}


@pytest.mark.usefixtures("scenes")
@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.sampled
async def test_a_ruined_database_is_refused_in_one_sentence_and_its_backup_restores_it(path, fakes, bytecode, mishap):  # noqa: F811
    await stopped_after_a_week(path, fakes)
    ruin, words = MISHAPS[mishap]
    ruin(path)
    before = kept(path)

    async with stand_in() as discord, BotProcess(discord, path, bytecode=bytecode) as process:
        await process.launch()
        (line,) = await process.last_words()
    assert (process.process.returncode, words in line, "Restore a backup" in line) == (1, True, True)
    (problem,) = await problems()
    assert words in problem
    assert (await allout("backup", "copy.db"))[0] == 1
    assert kept(path) == before

    newest = re.search(r"newest good backup is from 2026-01-12: (.*)\.", (await allout("doctor"))[1])[1]
    for file in path.parent.glob("allout.db*"):
        file.unlink()
    shutil.copy(newest, path)
    assert "is sound. Games: 0 in the lobby, 1 on" in (await allout("doctor"))[1]


async def test_an_empty_file_with_no_backup_is_a_new_database_and_is_not_called_sound(path, fakes, scenes):
    path.touch()
    printed = (await allout("doctor"))[1]
    assert ("is empty" in printed, "is sound" in printed) == (True, False)
    async with running(path, fakes) as server:
        await server.table(FRONT)


async def test_the_write_ahead_log_of_an_emptied_database_is_left_for_its_host(path):
    path.touch()
    (log := path.with_name("allout.db-wal")).write_bytes(b"the latest orders")
    assert "-wal is left" in (await problems())[0]
    assert log.read_bytes() == b"the latest orders"


async def test_a_database_that_is_deleted_under_the_running_bot_replaces_no_backup(server, path, logged_errors):
    await week_of_backups(server)
    before = kept(path)
    path.unlink()
    await pass_days(server, 8)
    assert kept(path) == before
    assert all("empty or missing" in logged_errors.pop().getMessage() for _ in range(8))


async def test_a_clock_a_year_ahead_costs_one_backup_and_leaves_none_behind_for_a_year(server, path):
    await week_of_backups(server)
    await pass_days(server, 1, step=365)
    assert kept(path) == [*(f"2026-01-{day:02}" for day in range(7, 13)), "2027-01-12"]
    await pass_days(server, 1, step=-364)
    assert kept(path) == [f"2026-01-{day:02}" for day in range(7, 14)]


async def test_a_clock_a_year_behind_costs_one_backup(server, path):
    await week_of_backups(server)
    await pass_days(server, 1, step=-365)
    assert kept(path) == ["2025-01-12", *(f"2026-01-{day:02}" for day in range(7, 13))]


def limit_disk(monkeypatch, path, copies):
    """Leave room for that many copies of the database in all, counting those that are there."""
    size = max(file.stat().st_size for file in (path.parent / "backups").iterdir())

    def usage(folder):
        used = sum(file.stat().st_size for file in (path.parent / "backups").iterdir())
        return SimpleNamespace(free=SPARE + path.stat().st_size + int((copies - 1) * size) - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)


async def test_on_a_small_disk_the_oldest_backups_make_room_for_a_new_one(server, path, monkeypatch):
    await week_of_backups(server)
    limit_disk(monkeypatch, path, copies=3.5)
    await pass_days(server, 2)
    assert kept(path) == ["2026-01-12", "2026-01-13", "2026-01-14"]


async def test_on_a_full_disk_backups_expire_but_for_the_last_good_one(server, path, monkeypatch, logged_errors):
    await week_of_backups(server)
    wipe_table(path.parent / "backups" / "allout-2026-01-12.db", "snapshots")
    limit_disk(monkeypatch, path, copies=0)
    await pass_days(server, 1)
    assert kept(path) == [f"2026-01-{day:02}" for day in range(7, 13)]
    await pass_days(server, 1, step=30)
    assert kept(path) == ["2026-01-11"]
    assert all("no room" in logged_errors.pop().getMessage() for _ in range(2))


async def test_a_second_migration_on_one_day_keeps_the_copy_of_the_first(path, scenes):
    for mark in ("first", "second", "second"):
        for file in path.parent.glob("allout.db*"):
            file.unlink()
        shutil.copy(RELEASED, path)
        sql(path, f"UPDATE games SET title = '{mark}'")
        async with running(path):
            pass
    copies = (path.parent / "backups").iterdir()
    assert sorted(sql(copy, "SELECT title FROM games")[0][0] for copy in copies) == ["first", "second"]


async def test_a_damaged_position_is_reported_and_holds_the_last_good_backup_until_it_is_mended(
    server, path, logged_errors
):
    table = await week_of_backups(server)
    await table.play("saxony: pass")
    sql(path, "UPDATE snapshots SET state = substr(state, 1, 99) WHERE step = (SELECT max(step) FROM snapshots)")
    assert "position is damaged in game 1" in (await problems())[0]
    status, printed = await allout("backup", "copy.db")
    assert (status, "damaged in game 1" in printed, Path("copy.db").exists()) == (1, True, True)  # noqa: ASYNC240

    await pass_days(server, 9)
    assert kept(path) == ["2026-01-12", *(f"2026-01-{day}-damaged" for day in range(15, 22))]
    assert all("allout-2026-01-12.db, is kept" in logged_errors.pop().getMessage() for _ in range(9))
    assert "newest good backup is from 2026-01-12" in (await allout("doctor"))[1]

    moderator = server.member("moderator", manage_guild=True)
    shown = await server.use(moderator, table.channel, "gm rewind", to="start", reason="Damage")
    await table.tap(moderator, shown, "Confirm")
    await pass_days(server, 1)
    assert (kept(path)[0], kept(path)[-1]) == ("2026-01-16-damaged", "2026-01-22")
    assert not await problems()
    assert "An earlier step is damaged in game 1" in (await allout("doctor"))[1]


@pytest.mark.parametrize(("command", "options"), [("status", {}), ("war pass", {}), ("game list", {})])
async def test_a_player_who_meets_a_damaged_page_is_not_told_to_try_again(
    server, path, logged_errors, command, options
):
    table = await server.table(FRONT)
    wipe_table(path, "members")
    sql(path, "CREATE TABLE nudge (a)")  # so that the bot's connections drop the pages that they hold
    answer = await table.say("rusviet", command, **options)
    assert "database is damaged" in answer
    assert "restore a backup" in answer
    assert all("Restore a backup" in record.getMessage() for record in logged_errors)
    logged_errors.clear()
    assert server.errors()


async def test_an_sqlite_that_is_too_old_is_named(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    assert "needs SQLite 3.30 or newer" in (await problems())[0]


def test_no_sql_is_newer_than_the_oldest_sqlite_that_is_accepted():
    newer = re.compile(r"\bRETURNING\b|\bDROP COLUMN\b|\bMATERIALIZED\b|\) STRICT|->>|\b(?:iif|unixepoch|concat)\(")
    root = Path(bot.__file__).parent
    files = [*(root / "store").rglob("*.py"), *(root.parent / "migrations").glob("*.sql")]
    assert [file.name for file in files if newer.search(file.read_text(encoding="utf-8"))] == []


DAMAGE = {
    "games.books": "UPDATE games SET books = substr(books, 1, 40)",
    "games.setup": "UPDATE games SET setup = '{x'",
    "timers.schedule": "UPDATE timers SET schedule = '{x'",
    "outbox.post": "INSERT INTO outbox (game_id, nonce, post) VALUES (1, 'n', '{x')",
}


@pytest.mark.parametrize("part", DAMAGE)
@pytest.mark.sampled
async def test_damage_beside_the_snapshot_is_reported_and_keeps_the_last_good_backup(server, path, logged_errors, part):
    table = await week_of_backups(server)
    sql(path, DAMAGE[part])
    assert f"{part} in game 1 cannot be read" in (await problems())[0]
    assert (await allout("backup", "copy.db"))[0] == 1
    if part != "games.setup":  # an order does not read that
        assert "restore a backup" in await table.say("saxony", "war pass")
    await pass_days(server, 9)
    assert kept(path) == ["2026-01-12", *(f"2026-01-{day}-damaged" for day in range(15, 22))]
    assert "newest good backup is from 2026-01-12" in (await allout("doctor"))[1]
    logged_errors.clear()
    server.errors()
