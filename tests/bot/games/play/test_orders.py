"""Running games without Discord."""

import asyncio
import itertools
import secrets

import pytest

from bot.app import build_services
from bot.games.errors import GameError, NoGameError
from bot.games.lobby.setup import Setup
from bot.games.seeds import new_seed
from bot.store.database import Database
from bot.store.games import Person, Place
from rules import Decision, Faction, IllegalOrderError, pending
from rules.war import engine
from rules.war.events import Whisper
from rules.war.notation import read_line
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT

HERE = Place(guild_id=1, channel_id=2)
USERS = {Faction.RUSVIET: 111_111_111, Faction.SAXONY: 222_222_222}
PENNILESS = FRONT.replace("power = 6\ncards = [3, 4]", "")


class Game:
    def __init__(self, database):
        self.database, self.ids = database, itertools.count(1)
        self.services = build_services(database, lambda: 0, new_seed=itertools.count(1).__next__)

    async def begin(self, war):
        host = Person(USERS[Faction.RUSVIET], "the host")
        await self.services.lobbies.open(HERE, host, "A war", Setup.from_file(war.encode()))
        for faction, user in USERS.items():
            await self.services.lobbies.join(HERE, Person(user, f"{faction} player"), faction)
        await self.services.lobbies.start(HERE, host.id, manager=False)

    async def play(self, *lines, interaction=None):
        for order in map(read_line, lines):
            receipt = await self.services.orders.submit(
                HERE, USERS[order.faction], interaction or next(self.ids), lambda _, o=order: o
            )
        return receipt

    async def rows(self, query):
        return list(await self.database.reader.execute_fetchall(query))

    async def waiting(self):
        return pending((await self.services.queries.player_view(HERE, 0)).public)


@pytest.fixture
async def game(tmp_path):
    database = Database(tmp_path / "allout.db")
    await database.open()
    yield Game(database)
    await database.close()


def test_a_live_seed_is_128_bits_from_secrets(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", lambda bits: bits)
    assert new_seed() == 128


async def test_two_bids_at_the_same_instant_are_both_played(game):
    await game.begin(FRONT)
    await game.play(*ATTACK)
    await asyncio.gather(game.play("rusviet: bid 1"), game.play("saxony: bid 0"))
    assert await game.waiting() == {"rusviet": Decision.PRESS}


async def test_the_same_order_twice_at_the_same_instant_is_played_once(game):
    await game.begin(FRONT)
    results = await asyncio.gather(*(game.play("rusviet: bolster power") for _ in range(2)), return_exceptions=True)
    assert [isinstance(result, IllegalOrderError) for result in results] == [False, True]


async def test_an_interaction_is_played_once(game):
    await game.begin(FRONT)
    await game.play("rusviet: corps 1 E5 D6", interaction=77)
    with pytest.raises(GameError, match="already been played"):
        await game.play("rusviet: corps 1 E5 D6", interaction=77)


async def test_a_game_is_not_found_from_another_server(game):
    await game.begin(FRONT)
    with pytest.raises(NoGameError) as caught:
        await game.services.queries.seat_view(Place(guild_id=9, channel_id=HERE.channel_id), USERS[Faction.RUSVIET])
    assert caught.value.elsewhere == []


@pytest.mark.parametrize("table", ["steps", "snapshots", "outbox", "timers"])
async def test_the_log_the_snapshot_and_the_outbox_are_stored_together_or_not_at_all(game, table):
    await game.begin(FRONT)
    async with game.database.transaction() as db:
        await db.execute_fetchall(f"CREATE TRIGGER full BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'full'); END")
    counts = "SELECT (SELECT count(*) FROM steps), (SELECT count(*) FROM snapshots), (SELECT count(*) FROM outbox)"
    counts += ", (SELECT faction FROM timers), (SELECT books FROM games)"
    before = await game.rows(counts)
    with pytest.raises(Exception, match="full"):
        await game.play("rusviet: pass")
    assert await game.rows(counts) == before


async def test_loading_reads_the_snapshot_and_never_replays_the_log(game):
    await game.begin(FRONT)
    await game.play("rusviet: bolster power")
    async with game.database.transaction() as db:
        await db.execute_fetchall("UPDATE steps SET notation = 'nonsense'")
    assert (await game.services.queries.seat_view(HERE, USERS[Faction.RUSVIET])).army.power == 13


async def test_a_bid_with_no_power_and_no_card_is_given_at_once(game):
    await game.begin(PENNILESS)
    await game.play(*ATTACK)
    assert await game.waiting() == {"rusviet": Decision.BID}
    assert (await game.rows("SELECT source, faction, notation FROM steps"))[-1] == ("forced", "saxony", "bid 0")


async def test_a_last_battle_is_opened_but_never_a_first_and_the_turn_is_never_ended(game):
    await game.begin(PENNILESS.replace("E5 = 5", "E5 = 8"))
    await game.play("rusviet: corps 4 E5 E4", "rusviet: corps 3 E5 F6")
    assert await game.waiting() == {"rusviet": Decision.MOVE}
    receipt = await game.play("rusviet: fight E4", "rusviet: bid 4")
    assert receipt.forced == (read_line("rusviet: fight F6"),)
    await game.play("rusviet: bid 1")
    assert await game.waiting() == {"rusviet": Decision.MOVE}


async def test_an_exchange_with_one_answer_is_given_at_once(game):
    await game.begin(FINISHED_GAME.replace('"F3", ', ""))
    assert set((await game.waiting()).values()) == {Decision.DEPLOY}
    assert await game.rows(
        "SELECT json_extract(post, '$.kind'), json_extract(post, '$.step') AS step FROM outbox WHERE step NOTNULL"
    ) == [("opening", 0), ("board", 1)]


async def test_a_receipt_holds_only_its_own_whispers_and_the_log_holds_all(game):
    await game.begin(FRONT)
    receipt = await game.play(*ATTACK, "saxony: bid 1", "rusviet: bid 2")
    assert receipt.whispers == ()
    (events,) = (await game.rows("SELECT events FROM steps"))[-1]
    assert [whisper.faction for whisper in engine.load_whispers(events)] == ["saxony"]
    assert not any(isinstance(event, Whisper) for event in engine.load_events(events))


async def test_a_finished_war_keeps_its_log_and_the_start_of_each_turn_once_its_posts_are_out(game):
    await game.begin(FRONT)
    await game.play(*ATTACK, "rusviet: bid 7", "saxony: bid 0", "rusviet: end", "saxony: resign")
    assert len(await game.rows("SELECT step FROM snapshots")) == 7
    mail = game.services.outbox
    while letter := await mail.next_post(1):
        await mail.delivered(letter)
    assert await game.rows("SELECT step FROM snapshots") == [(0,), (5,), (6,)]
    assert len(await game.rows("SELECT number FROM steps")) == 7


async def test_people_are_named_only_in_tables_of_their_own(game):
    await game.begin(FRONT)
    await game.play(*ATTACK)
    transactions = [name for (name,) in await game.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    dumps = {table: str(await game.rows(f"SELECT * FROM {table}")) for table in transactions}
    named = ["members", "addressees"]  # the host is still to be told that the lobby was full
    assert [table for table, dump in dumps.items() if "111111111" in dump or "rusviet player" in dump] == named
