"""The computer answers an offer while the writer is free, and the answer is never lost."""

import asyncio
import threading
from contextlib import suppress

import pytest

from bot.app import build_halves, build_services
from bot.computer.players import Level
from bot.games.lobby.setup import Setup
from bot.store.games import Person, Place
from rules import Faction, read_order
from rules.war import events, orders
from tests.bot.wars import FRONT

HERE = Place(1, 2)
OFFER = "truce offer saxony E4 rounds 2"


class Talks:
    """Rusviet against a computer that accepts any truce, once the test lets it go on."""

    def __init__(self, database):
        self.now, self.thinking, self.go = 0, threading.Event(), threading.Event()
        self.services = build_services(database, lambda: self.now, halves=build_halves(negotiate=self.negotiate))
        self.log = self.services.log(database.reader, 1)

    def negotiate(self, level, view, seed, talks):
        self.thinking.set()
        assert self.go.wait(10)
        return next((orders.AcceptTruce(view.faction, offer.by) for offer in view.public.offers), None)

    async def give(self, text):
        return await self.services.orders.submit(HERE, 1, hash(text), lambda view: read_order(view.faction, text))

    async def offer(self):
        task = asyncio.create_task(self.give(OFFER))
        assert await asyncio.to_thread(self.thinking.wait, 10)
        return task


@pytest.fixture
async def talks(database):
    talks = Talks(database)
    setup, lobbies = Setup.from_file(FRONT.encode()).but(computers={Faction.SAXONY: Level.EASY}), talks.services.lobbies
    await lobbies.open(HERE, Person(1, "host"), "A war", setup)
    await lobbies.join(HERE, Person(1, "host"), Faction.RUSVIET)
    await lobbies.start(HERE, 1, manager=False)
    yield talks
    talks.go.set()


async def test_others_write_while_the_computer_thinks_and_its_answer_is_in_the_reply(talks):
    offering = await talks.offer()
    await asyncio.wait_for(talks.services.lobbies.open(Place(1, 3), Person(2, "other"), "Another", Setup()), 5)
    assert not offering.done()
    talks.go.set()
    assert [type(event) for event in (await offering).events] == [events.TruceOffered, events.TruceAccepted]


async def test_an_offer_that_is_withdrawn_while_the_computer_thinks_is_not_accepted(talks):
    offering = await talks.offer()
    withdrawing = asyncio.create_task(talks.give("truce withdraw saxony"))
    async with asyncio.timeout(5):
        while (await talks.log.latest()).public.offers:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    talks.go.set()
    await asyncio.gather(offering, withdrawing)
    assert not (await talks.log.latest()).public.truces


async def test_an_answer_that_was_cut_off_is_given_by_the_timer(talks):
    (offering := await talks.offer()).cancel()
    with suppress(asyncio.CancelledError):
        await offering
    talks.go.set()
    assert (await talks.log.latest()).public.offers
    talks.now += 10
    await talks.services.timekeeper.tick()
    assert (await talks.log.latest()).public.truces
