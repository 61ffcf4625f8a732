import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from bot.chat.delivery import schedules
from bot.chat.delivery.schedules import FIRST_SECONDS, ROUND_SECONDS
from bot.store import backups, migrate
from bot.store.database import Database
from bot.store.lock import in_use, sole_use
from bot.store.migrate import StorageError
from tests.bot.driver import DAY
from tests.bot.store.test_database import open_and_close, run
from tests.bot.wars import ATTACK, FRONT


@pytest.fixture
def path(tmp_path):
    return tmp_path / "allout.db"


def names(path):
    return sorted(file.name for file in backups.folder(path).glob("*"))


async def test_a_restored_game_goes_on_from_the_backup_with_the_time_that_was_left(server, path, tmp_path):
    table = await server.table(FRONT)
    await table.play(*ATTACK, "rusviet: bid 3")
    state, deadline = await table.state(), await table.deadline("saxony")
    await backups.copy(path, copy := tmp_path / "elsewhere" / "copy.db")
    await table.play("saxony: bid 1")

    await server.bot.services.database.close()
    for file in tmp_path.glob("allout.db*"):
        file.unlink()
    shutil.copy(copy, path)
    server.clock.now += 3 * DAY
    await server.restart()

    assert (await table.state(), await table.deadline("saxony")) == (state, deadline + 3 * DAY)
    await table.play("saxony: bid 2")
    assert await table.state() != state


async def test_a_copy_is_one_private_file_and_one_moment_while_writes_go_on(path, tmp_path):
    await (database := Database(path)).open()

    async def write(pairs):
        for number in pairs:
            async with database.transaction() as db:
                await db.execute_fetchall("INSERT INTO servers VALUES (?, '{}')", (number,))
                await db.execute_fetchall("INSERT INTO departures VALUES (?, 0)", (number,))

    await write(range(3))
    await asyncio.gather(write(range(3, 30)), backups.copy(path, copy := tmp_path / "out" / "copy.db"))
    await database.close()
    assert list(copy.parent.iterdir()) == [copy]
    assert os.name == "nt" or copy.stat().st_mode & 0o077 == 0
    assert run(copy, "SELECT count(*) FROM servers") == run(copy, "SELECT count(*) FROM departures") >= [(3,)]


async def test_the_bot_makes_one_backup_a_day_and_deletes_only_its_own_old_ones(server, path):
    backups.folder(path).mkdir()
    theirs = ["allout-2020-01-01.db.gpg", "allout-test-2020-01-01.db", "notes.txt"]
    for name in (*theirs, "allout-2026-01-01-schema2.db", "allout-2026-01-04.db.x1_y.part"):
        (backups.folder(path) / name).touch()
    await server.wait(FIRST_SECONDS)
    assert set(names(path)) == {*theirs, "allout-2026-01-01-schema2.db", "allout-2026-01-05.db"}
    for days in (1, 0, 2, 4):
        server.clock.now += days * DAY
        await server.bot.housekeeper.do_chores()
    assert set(names(path)) == {*theirs, "allout-2026-01-06.db", "allout-2026-01-08.db", "allout-2026-01-12.db"}


async def test_nothing_waits_for_the_first_chores_and_later_ones_come_less_often(server, path, monkeypatch):
    monkeypatch.setattr(schedules, "FIRST_SECONDS", 2)  # SimCord would sit out a plain sleep that is so near its end
    await server.restart()
    assert names(path) == []
    await server.wait(2)
    server.clock.now += DAY
    await server.wait(10)
    assert names(path) == ["allout-2026-01-05.db"]
    await server.wait(ROUND_SECONDS)
    assert len(names(path)) == 2


async def test_a_migration_is_preceded_by_a_backup_and_does_not_run_without_one(path, monkeypatch):
    for _ in range(2):
        await open_and_close(path)
    assert names(path) == []
    known = migrate.scripts()
    monkeypatch.setattr(migrate, "scripts", lambda: [*known, "CREATE TABLE added (a);"])
    backups.folder(path).touch()
    with pytest.raises(StorageError, match="needs a backup first"):
        await open_and_close(path)
    backups.folder(path).unlink()
    await open_and_close(path)
    (backup,) = backups.folder(path).iterdir()
    assert backup.name.endswith(f"-schema{len(known)}.db")
    assert [run(file, "PRAGMA user_version") for file in (backup, path)] == [[(len(known),)], [(len(known) + 1,)]]


async def test_a_damaged_database_leaves_no_backup(path, tmp_path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE filled (a); INSERT INTO filled VALUES (zeroblob(20000));")
    path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 20480)
    with pytest.raises(backups.BackupError, match="malformed"):
        await backups.copy(path, tmp_path / "out" / "copy.db")
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_database_has_one_user_under_any_name(path, tmp_path):
    (link := tmp_path / "link.db").symlink_to(path)
    with sole_use(path), sole_use(tmp_path / "another.db"):
        assert in_use(link)
        with pytest.raises(StorageError, match="Another copy"), sole_use(link):
            pass
    assert not in_use(path)


@pytest.mark.parametrize("gently", [True, False])
async def test_a_gentle_copy_rests_as_it_goes_and_is_as_complete_as_any(path, tmp_path, monkeypatch, gently):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE rows (number)")
        db.executemany("INSERT INTO rows VALUES (?)", [(number,) for number in range(5000)])
    rests = []
    monkeypatch.setattr(backups, "time", SimpleNamespace(monotonic=count().__next__, sleep=rests.append))
    await backups.copy(path, copy := tmp_path / "copy.db", gently=gently)
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT count(*) FROM rows").fetchone() == (5000,)
    assert bool(rests) == gently
