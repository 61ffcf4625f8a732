"""Both bids, a double tap, a timeout and an override, all at the same instant."""

import asyncio
from itertools import permutations

import pytest

from bot.games.errors import StaleError
from bot.games.moderation.action import Moderator
from bot.games.moderation.position import Alter
from bot.games.moderation.service import Ruling
from bot.games.play.orders import Receipt, Ticket
from bot.games.play.undo import written
from bot.store import audit, timers
from rules import Faction, read_order, validate
from rules.files.verdict import play_line
from rules.war.notation import read_line
from rules.war.overrides.notation import read_override
from tests.bot.driver import DAY
from tests.bot.games.mixer import GAME, HERE, Mixer
from tests.bot.wars import ATTACK, FRONT

MODERATOR = Moderator(99, moderator=True)
ORDERINGS = [order for order in permutations(("rusviet", "saxony", "timeout", "override")) if order[0] != "saxony"]


@pytest.mark.parametrize("ordering", ORDERINGS, ids="-".join)
async def test_what_is_confirmed_is_played_once_and_the_rest_is_refused(database, ordering):
    table = Mixer(database, 0)
    await table.begin(FRONT, "daily")
    for line in ATTACK:
        await table.give(read_line(line))
    await table.read()
    table.knows.add(table.books.seats[Faction.RUSVIET].decision)  # it was there, and needed no ping
    await table.settle()
    moderation = table.services.moderation
    proposal = await moderation.propose(table.game, MODERATOR, Alter(read_override("set saxony coins 33")), "Why not")
    table.now += DAY
    async with database.transaction() as db:
        await timers.mark_up(db, table.now)

    def tap(faction):
        ticket, bid = Ticket(decision=table.books.seats[faction].decision), read_order(faction, "bid 2")
        return table.services.orders.submit(HERE, table.game.seats[faction].id, next(table.ids), lambda _: bid, ticket)

    rivals = {
        "rusviet": [tap(Faction.RUSVIET), tap(Faction.RUSVIET)],
        "saxony": [tap(Faction.SAXONY)],
        "timeout": [table.services.timekeeper.tick()],
        "override": [moderation.confirm(proposal.token, HERE.guild_id, MODERATOR)],
    }
    names = [name for name in ordering for _ in rivals[name]]
    answers = await asyncio.gather(*(one for name in ordering for one in rivals[name]), return_exceptions=True)
    await table.read()
    table.knows |= {seat.decision for seat in table.books.seats.values()}  # who was pinged is not in question here
    await table.settle()

    assert not [one for one in answers if isinstance(one, Exception) and not isinstance(one, StaleError)]
    line = await (log := table.services.log(database.reader, GAME)).line_to()
    confirmed = sorted(name for name, answer in zip(names, answers, strict=True) if isinstance(answer, Receipt))
    assert sorted(link.faction for link in line[3:] if link.source == "player") == confirmed == sorted(set(confirmed))
    ruled = sum(isinstance(answer, Ruling) for answer in answers)
    assert sum(link.source == "moderator" for link in line) == await audit.last_number(database.reader, GAME) == ruled
    assert confirmed or ruled or any(link.source == "computer" for link in line)
    state = (await log.snapshot(0)).state
    for order in filter(None, map(written, line)):
        state = play_line(state, order).state
    assert state == table.state
    validate(state)
