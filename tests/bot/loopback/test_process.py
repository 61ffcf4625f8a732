"""How the real `allout run` ends: by SIGKILL, by SIGTERM, or by not starting beside another copy."""

import os

import pytest

from bot.cli.bench import crashing
from bot.cli.bench.loopback.process import BotProcess
from bot.cli.bench.loopback.stand_in import stand_in
from bot.cli.bench.rehearsal import rehearsal
from bot.store import outbox
from tests.bot.loopback.venue import PATIENCE, Venue, until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")


async def test_nothing_is_lost_or_doubled_by_a_few_kills(tmp_path, bytecode):
    (tmp_path / "bytecode").symlink_to(bytecode)
    tally = await crashing.crash(tmp_path, kills=2, seed=1)
    assert {name: tally[name] for name in crashing.FAILURES} == dict.fromkeys(crashing.FAILURES, 0)
    assert tally["kills"] == 2
    assert tally["orders_confirmed"] >= tally["games"]
    assert tally["posts"] > tally["games"]


async def test_a_second_copy_is_refused_and_sigterm_finishes_the_order_in_hand(tmp_path, bytecode):
    path = tmp_path / "allout.db"
    async with stand_in() as discord, BotProcess(discord, path, bytecode=bytecode) as bot, rehearsal(path) as stage:
        discord.patience = PATIENCE
        await bot.start()
        async with BotProcess(discord, path, bytecode=bytecode) as second:
            await second.launch()
            (line,) = await second.last_words()
        assert (second.process.returncode, "Another copy" in line) == (1, True)

        venue = Venue(discord, stage, bot)
        stuck, war = await venue.war(), await venue.war()
        venue.fail(stuck.posting, delay=2 * PATIENCE)
        await stuck.play("rusviet: pass")
        await until(lambda: stuck.attempts)
        discord.faults.on_request = bot.process.terminate  # as the acknowledgement arrives, before the order is played
        order = await war.send("rusviet", "war order", text="corps 1 E5 D6")
        await until(lambda: order.acknowledged_at)
        discord.faults.on_request = lambda: None
        await bot.last_words()  # which waits for its workers too
        assert (bot.process.returncode, bot.errors) == (0, [])
        assert "D6" in order.text
        assert await war.orders() == 1
        assert await outbox.games_owed(stage.database.reader) == [(await stage.game(stuck.place)).id]
