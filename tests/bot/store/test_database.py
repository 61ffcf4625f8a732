import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import migrate
from bot.store.database import Database
from bot.store.faults import UnavailableError
from bot.store.migrate import StorageError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder #1" / "allout.db"


async def open_and_close(path):
    database = Database(path)
    await database.open()
    await database.close()


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


async def test_a_new_database_is_migrated_private_and_durable(path):
    database = Database(path)
    await database.open()
    async with database.transaction() as db:
        pragmas = [
            (await db.execute_fetchall(f"PRAGMA {name}"))[0][0]
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await database.close()
    assert pragmas == ["wal", 2, 1]
    assert run(path, "PRAGMA user_version") == [(len(migrate.scripts()),)]
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


async def test_only_the_migrations_that_are_due_run_and_a_failing_one_leaves_no_trace(path, monkeypatch):
    await open_and_close(path)
    known = migrate.scripts()
    monkeypatch.setattr(
        migrate, "scripts", lambda: [*known, "CREATE TABLE kept (a);", "CREATE TABLE lost (a); nonsense;"]
    )
    with pytest.raises(StorageError, match="syntax error"):
        await open_and_close(path)
    assert run(path, "PRAGMA user_version") == [(len(known) + 1,)]
    assert run(path, "SELECT name FROM sqlite_master WHERE name IN ('kept', 'lost')") == [("kept",)]


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_database_from_a_newer_release_is_refused_untouched(path, crashed):
    await open_and_close(path)
    newer = path.with_name("newer.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA user_version = 999")
        if crashed:  # the new version is only in the write-ahead log
            shutil.copy(f"{path}-wal", f"{newer}-wal")
            shutil.copy(path, newer)
    if not crashed:
        shutil.copy(path, newer)
    before = {file: file.read_bytes() for file in path.parent.glob("newer*")}

    with pytest.raises(StorageError, match="from a newer release"):
        await open_and_close(newer)
    assert {file: file.read_bytes() for file in before} == before


async def test_another_programs_file_is_refused_untouched(tmp_path):
    theirs, text = tmp_path / "theirs.db", tmp_path / "notes.txt"
    run(theirs, "CREATE TABLE recipes (name)")
    text.write_text("not a database " * 20)
    for file, words in ((theirs, "another program"), (text, "not a database")):
        before = file.read_bytes()
        with pytest.raises(StorageError, match=words):
            await open_and_close(file)
        assert file.read_bytes() == before


async def test_a_cancelled_transaction_stores_nothing_and_frees_the_writer(path):
    database, written = Database(path), asyncio.Event()
    await database.open()

    async def write():
        async with database.transaction() as db:
            await db.execute_fetchall("CREATE TABLE half (a)")
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await written.wait()
    assert not await database.reader.execute_fetchall("SELECT 1 FROM sqlite_master WHERE name = 'half'")
    task.cancel()
    async with database.transaction() as db:
        assert not await db.execute_fetchall("SELECT 1 FROM sqlite_master WHERE name = 'half'")
    await database.close()


async def test_transactions_that_queue_behind_a_lock_do_not_each_wait_for_it(path, monkeypatch):
    monkeypatch.setattr("bot.store.database.LOCKED_SECONDS", 0.01)
    database, begun = Database(path), []
    await database.open()
    async with database.exclusive() as db:
        await db.set_trace_callback(begun.append)

    async def write():
        async with database.transaction() as db:
            await db.execute_fetchall("INSERT INTO uptime VALUES (1, 0)")

    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        ends = await asyncio.gather(*(write() for _ in range(5)), return_exceptions=True)
    assert [type(end) for end in ends] == [UnavailableError] * 5
    assert begun == ["BEGIN IMMEDIATE"]
    await write()
    with pytest.raises(sqlite3.IntegrityError):  # a bug is not passed off as the machine's fault
        await write()
    await database.close()


async def test_a_reading_sees_one_moment(path):
    database, count = Database(path), "SELECT count(*) FROM uptime"
    await database.open()
    async with database.reading() as reader:
        before = await reader.execute_fetchall(count)
        async with database.transaction() as db:
            await db.execute_fetchall("INSERT INTO uptime VALUES (1, 0)")
        assert await reader.execute_fetchall(count) == before == [(0,)]
    async with database.reading() as reader:
        assert await reader.execute_fetchall(count) == [(1,)]
    await database.close()
