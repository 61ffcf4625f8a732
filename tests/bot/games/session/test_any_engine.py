"""The first half's engine runs through the session, the log, undo and the clock, with only an adapter added."""

import itertools
from functools import partial

import pytest

from bot.computer import players
from bot.games.errors import GameError
from bot.games.outbox import Outbox
from bot.games.play.orders import OrderService
from bot.games.play.timekeeper import Timekeeper
from bot.games.play.undo import Undoing, go_back, snapshot_after
from bot.games.session.half import Half, Halves, Opening, Question
from bot.games.session.state import Seat, SessionState
from bot.games.session.transactions import GameTransactions
from bot.games.stored_records import COLUMNS
from bot.games.war.half import WarHalf
from bot.store import games, health, servers, timers
from bot.store.games import Person, Place
from bot.store.log import Source
from bot.store.outbox import Kind
from bot.store.timers import Alarm
from rules import Faction
from rules.files.standard.handover import hand_over
from rules.files.standard.position import begin_standard
from rules.files.verdict import read_any_file
from rules.standard.engine import STANDARD
from tests.bot.driver import DAY, START

pytestmark = pytest.mark.usefixtures("inline_sql")

HERE, RUSVIET, SAXONY = Place(1, 2), Faction.RUSVIET, Faction.SAXONY
USERS = {RUSVIET: 1, SAXONY: 2}
FILE = """
start = "standard"
seed = 7
[factions.rusviet]
mat = "industrial"
[factions.saxony]
mat = "agricultural"
"""


class FirstHalf(Half):
    engine = STANDARD

    def ask_computer(self, level, view, seed):
        return Question(partial(players.decide, level, view, seed), partial(players.harmless, view, seed))


class BeforeTheWar(FirstHalf):
    def next_opening(self, session):
        return Opening("war", hand_over(session.state), "")


class Table:
    def __init__(self, database, half):
        self.database, self.now, self.ids = database, START, itertools.count(1)
        self.transactions = GameTransactions(
            database, Halves(half, WarHalf()), lambda: self.now, lambda _: None, new_seed=itertools.count(1).__next__
        )
        self.undoing, self.timekeeper = Undoing(self.transactions), Timekeeper(self.transactions)
        self.log = self.transactions.log(database.reader, 1)

    async def begin(self):
        async with self.database.transaction() as db:
            await games.create(db, HERE, "A game", "{}", Person(1, "host"))
            for faction, user in USERS.items():
                await games.seat(db, 1, Person(user, "player"), faction, owner=True)
            await games.set_status(db, 1, games.Status.RUNNING)
            data = SessionState(pace=DAY, seats={faction: Seat() for faction in USERS})
            opening = Opening(STANDARD.name, begin_standard(read_any_file(FILE)), FILE)
            await self.transactions.begin(db, await games.by_id(db, 1), data, opening)
        return self

    async def give(self, order):
        await OrderService(self.transactions).submit(HERE, USERS[order.faction], next(self.ids), lambda _: order)

    async def play(self, faction, *texts):
        for text in texts:
            await self.give(STANDARD.read_order(faction, text))

    async def play_out(self):
        """Play the first half to its end, with the easy player's orders given in person."""
        while (latest := await self.log.latest()).engine is STANDARD and not latest.status.over:
            view = STANDARD.seat_view(latest.state, next(iter(latest.status.clocks)))
            await self.give(players.decide("easy", view, latest.step))

    async def posts(self):
        outbox, found = Outbox(self.transactions), []
        while context := await outbox.next_post(1):
            found.append((context.post.kind, context.engine, *(one.faction for one in context.post.calls)))
            await outbox.delivered(context)
        return found

    async def deadlines(self):
        due = await timers.of_game(self.database.reader, 1)
        return {faction: timer.due_at for (faction, alarm), timer in due.items() if alarm is Alarm.DEADLINE}


@pytest.fixture
async def table(database):
    table = await Table(database, FirstHalf()).begin()
    assert await table.posts() == [(Kind.OPENING, "standard"), (Kind.BOARD, "standard", RUSVIET)]
    return table


async def test_a_turn_is_logged_and_posted_once_and_passes_the_clock_on(table):
    assert await table.deadlines() == {RUSVIET: START + DAY}
    await table.play(RUSVIET, "choose bolster", "bolster power")
    assert await table.posts() == []
    await table.play(RUSVIET, "end")
    assert await table.posts() == [(Kind.BOARD, "standard", SAXONY)]
    assert await table.deadlines() == {SAXONY: START + DAY}
    line = await table.log.line_to()
    assert [link.notation for link in line[1:]] == ["choose bolster", "bolster power", "end"]
    assert {link.engine for link in line} == {STANDARD}
    assert line[-1].begins.faction is SAXONY
    assert await health.find_damage(table.database.path, table.transactions.halves.engines, COLUMNS) == health.Damage(
        [], []
    )


async def test_a_snapshot_that_is_gone_is_replayed_by_its_own_engine(table):
    await table.play(RUSVIET, "choose bolster", "bolster power", "end")
    before = await table.log.latest()
    async with table.database.transaction() as db:
        await db.execute_fetchall("DELETE FROM snapshots WHERE step > 0")
    assert await snapshot_after(table.log, await table.log.line_to()) == before


async def test_an_undo_is_free_and_unposted_until_a_card_is_drawn(table):
    await table.play(RUSVIET, "choose bolster")
    start = (await table.log.latest()).state
    await table.play(RUSVIET, "bolster power")
    assert (await table.undoing.take_back(HERE, 1, None, ask=False))[1]
    assert (await table.log.latest()).state == start
    assert await table.posts() == []

    await table.play(RUSVIET, "bolster cards")
    last, undone = await table.undoing.take_back(HERE, 1, None, ask=True)
    assert (last.obstacle, undone) == ("something hidden was revealed or drawn", False)
    await table.undoing.answer(HERE, 2, (await SessionState.read(table.database.reader, 1)).undo.id, agree=True)
    assert (await table.log.latest()).public == start.public
    assert await table.posts() == [(Kind.UNDO_ASKED, "standard", SAXONY), (Kind.REWOUND, "standard", RUSVIET)]


async def test_the_computer_plays_the_turn_of_a_player_who_is_out_of_time(table):
    table.now += DAY
    async with table.database.transaction() as db:
        await timers.mark_up(db, table.now)
    await table.timekeeper.tick()
    assert await table.posts() == [(Kind.MISSED, "standard", RUSVIET), (Kind.BOARD, "standard", SAXONY)]
    assert {link.source for link in (await table.log.line_to())[1:]} - {Source.FORCED} == {Source.COMPUTER}
    assert await table.deadlines() == {SAXONY: table.now + DAY}


async def test_a_half_that_nothing_follows_ends_the_game_and_enters_the_records(table):
    await table.play_out()
    assert (await games.by_id(table.database.reader, 1)).status is games.Status.OVER
    placings = (await table.log.latest()).status.placings
    lines = await servers.records(table.database.reader, HERE.guild_id, games.GameKind.WAR)
    assert {line.person.id: line.placing for line in lines} == {USERS[one]: placings[one] for one in USERS}


async def test_the_handover_is_a_step_that_only_a_moderator_goes_back_across(database):
    table = await Table(database, BeforeTheWar()).begin()
    await table.play_out()
    line = await table.log.line_to()
    handover = next(link for link in line if link.engine is not STANDARD)
    assert (handover.engine.name, handover.source) == ("war", Source.START)
    assert (await games.by_id(database.reader, 1)).status is games.Status.RUNNING
    last_posts = [post[:2] for post in (await table.posts())[-3:]]
    assert last_posts == [(Kind.BOARD, "standard"), (Kind.OPENING, "war"), (Kind.BOARD, "war")]
    assert await table.deadlines() == dict.fromkeys((await table.log.latest()).status.clocks, START + DAY) != {}
    for user in USERS.values():
        with pytest.raises(GameError, match="The first half is over"):
            await table.undoing.take_back(HERE, user, None, ask=True)

    async with table.transactions.for_game(1) as session:
        await go_back(session, 0, Source.MODERATOR, reshuffle=True)
    await table.play(RUSVIET, "choose bolster", "bolster power")
    assert (await table.log.latest()).engine is STANDARD
