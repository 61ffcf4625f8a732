"""The databases of earlier releases open whole, and each of their games plays on."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest

from bot.chat.posts import word
from bot.chat.words.audit import announcement
from bot.games.archive import Archive
from bot.games.books import Books
from bot.games.clock.timekeeper import Timekeeper
from bot.games.entering import entries
from bot.games.lobbies import Lobbies
from bot.games.mail import Mail
from bot.games.ratings import leaderboard
from bot.games.readiness import unconfirmed
from bot.games.servers import settings_of
from bot.games.setup import setup_of
from bot.games.tables import Tables
from bot.games.wars import Wars
from bot.store import games, log
from bot.store.database import Database
from bot.store.games import Status
from rules import Decision, pending, validate
from rules.war import saving
from rules.war.random_play import random_order
from tests.bot.driver import DAY, START
from tests.rules.test_saving import holds

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sqlite"))
NEWEST_STATES = "SELECT game_id, state, max(step) FROM snapshots GROUP BY game_id"


def read(path, sql):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
async def opened(request, tmp_path):
    database = Database(shutil.copy(request.param, tmp_path / "allout.db"))
    await database.open()
    yield request.param, Tables(database, lambda: START + 30 * DAY, lambda game: None)
    await database.close()


def test_there_is_a_release_to_open():
    assert RELEASES


async def test_all_that_was_stored_is_still_there(opened):
    stored, tables = opened
    db, decisions = tables.database.reader, set()
    for game_id, state, _ in read(stored, NEWEST_STATES):
        _, loaded = await log.latest(db, game_id)
        validate(loaded)
        assert holds(json.loads(saving.dump_state(loaded)), json.loads(zlib.decompress(state)))
        decisions |= set(pending(loaded.public).values())
    assert decisions == set(Decision)
    for game_id, status, setup, books in read(stored, "SELECT id, status, setup, books FROM games"):
        game = await games.by_id(db, game_id)
        assert game.status == status
        assert holds(setup_of(game).model_dump(mode="json"), json.loads(setup))
        assert holds(
            Books.model_validate_json(await games.books(db, game_id)).model_dump(mode="json"), json.loads(books)
        )
        for record in await Archive(tables.database).audit(game, 100):
            assert record.entry.reason in "".join(announcement(record, game.place.guild_id))
    for (table,) in read(stored, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert await db.execute_fetchall(f"SELECT count(*) FROM {table}") == read(
            stored, f"SELECT count(*) FROM {table}"
        )
    assert (await settings_of(db, game.place.guild_id)).moderator_role
    assert [one.wins for one in await leaderboard(tables.database, game.place.guild_id)] == [1, 0]


async def begin(tables, game):
    lobbies = Lobbies(tables)
    if not (waiting := unconfirmed(game)):
        await lobbies.start(game.place, game.host.id, manager=False)
    for faction in waiting:
        async with lobbies.changing(game.place, user := game.seats[faction].id) as lobby:
            await entries.confirm(lobby, user, lobby.setup.revision)


async def test_each_game_plays_on(opened):
    stored, tables = opened
    db, mail, keeper, random, taps = tables.database.reader, Mail(tables), Timekeeper(tables), Random(1), count(1)
    await keeper.start()
    assert await mail.games_owed()
    for game_id, status in read(stored, "SELECT id, status FROM games WHERE status != 'cancelled'"):
        if status == Status.LOBBY:
            await begin(tables, await games.by_id(db, game_id))
        first = await log.last_step(db, game_id)
        for _ in range(5):
            await keeper.tick()
            while letter := await mail.next_letter(game_id):
                assert any(word(letter).blocks)
                await mail.delivered(letter)
            game, (_, state) = await games.by_id(db, game_id), await log.latest(db, game_id)
            validate(state)
            if game.is_open and (order := random_order(state, random)).faction in game.seats:
                await Wars(tables).submit(
                    game.place, game.seats[order.faction].id, next(taps), lambda _, one=order: one
                )
        assert (await log.last_step(db, game_id) > first) is (status != Status.OVER), game.title
        assert (await Archive(tables.database).export(await games.by_id(db, game_id))).war.factions
