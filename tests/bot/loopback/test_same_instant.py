"""Taps that overlap, through the gateway and the real client, which SimCord cannot send."""

import asyncio

import pytest

from bot.app import build_services
from bot.store import audit, timers
from rules import validate
from tests.bot.driver import DAY
from tests.bot.loopback import test_outages
from tests.bot.loopback.venue import PATIENCE
from tests.bot.wars import ATTACK

clock, venue = test_outages.clock, test_outages.venue


async def tap(war, faction, message, label):
    return await war.venue.discord.tap(war.channel, war.user(faction), message, label)


async def screen(war, faction, command, *labels, **options):
    exchange = await war.send(faction, command, **options)
    for label in labels:
        await exchange.reply(PATIENCE)
        exchange = await tap(war, faction, exchange.answers[-1], label)
    await exchange.reply(PATIENCE)
    return exchange.answers[-1]


@pytest.mark.parametrize("overdue", [False, True])
async def test_both_bids_double_taps_a_timeout_and_an_override_each_act_at_most_once(venue, clock, overdue):
    war, database = await venue.war(), venue.bot.services.database
    await war.play(*ATTACK)
    bids = {one: await screen(war, one, "play", "Bid by hand", "2", "No card") for one in ("rusviet", "saxony")}
    preview = await screen(war, "rusviet", "gm pause", reason="Why not")
    clock.now += DAY if overdue else 0
    async with database.transaction() as db:
        await timers.mark_up(db, clock.now)

    taps = [("rusviet", preview, "Confirm"), *((one, bids[one], "Seal the bid") for one in bids)] * 2
    sent = [await tap(war, *one) for one in (taps[::-1] if overdue else taps)]
    venue.bot.ticker.wake()
    answers = await asyncio.gather(*(one.reply(PATIENCE) for one in sent))
    await test_outages.tick(venue)
    await war.settle()

    game = (await venue.stage.game(war.place)).id
    line = await build_services(database).log(database.reader, game).line_to()
    played = [link.faction for link in line[3:] if link.source == "player"]
    stale, ruled = (sum(words in answer for answer in answers) for words in ("earlier moment", "is made"))
    assert len(played) == len(set(played)) == 4 - stale
    assert await audit.last_number(database.reader, game) == ruled <= 1
    assert overdue or (len(played), ruled) == (2, 1)
    validate(await venue.stage.state(war.place))
