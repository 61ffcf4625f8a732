"""How the real `allout run` starts, refuses to start, and is killed."""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.bench.crash import run
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import stand_in
from bot.bench.loopback.world import TOKEN


@pytest.mark.parametrize(
    ("token", "schema", "words"),
    [
        ("", 0, "DISCORD_TOKEN is not set"),
        ("a.bad.token", 0, "does not accept this DISCORD_TOKEN"),
        (TOKEN, 999, "from a newer release"),
    ],
)
@pytest.mark.sampled
async def test_a_bot_that_cannot_start_says_why_in_one_sentence(tmp_path, bytecode, token, schema, words):
    with closing(sqlite3.connect(path := tmp_path / "allout.db")) as db:
        db.execute(f"PRAGMA user_version = {schema}")
    async with stand_in() as discord, BotProcess(discord, path, token, bytecode) as bot:
        await bot.launch()
        (line,) = await bot.last_words()
    assert bot.process.returncode == 1
    assert words in line
    assert not token or token not in line


async def test_a_first_start_logs_the_invite_link_and_says_so_if_there_is_no_gateway(tmp_path, bytecode):
    async with stand_in() as discord, BotProcess(discord, tmp_path / "war.db", bytecode=bytecode) as bot:
        discord.gateway.accepting = False
        await bot.launch()
        log = await bot.last_words()
    assert "oauth2/authorize?client_id=42&scope=bot+applications.commands&permissions=309237763072" in log[0]
    assert (bot.process.returncode, log[-1]) == (1, "Discord cannot be reached: its gateway does not answer.")
    assert {file.name for file in tmp_path.iterdir()} - {"war.db.lock"} == {"war.db"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
@pytest.mark.slow
async def test_nothing_is_lost_or_doubled_by_a_few_kills(tmp_path, bytecode):
    (tmp_path / "bytecode").symlink_to(bytecode)
    tally = await run.crash(tmp_path, kills=3, seed=1)
    assert {name: tally[name] for name in run.FAILURES} == dict.fromkeys(run.FAILURES, 0)
    assert tally["kills"] == 3
    assert tally["first_half_orders"] > tally["handovers"] > 0
    assert tally["orders_confirmed"] >= tally["games"]
    assert tally["posts"] > tally["games"]


async def test_a_bot_in_too_many_servers_says_so(tmp_path, bytecode, monkeypatch):
    async with stand_in() as discord, BotProcess(discord, tmp_path / "war.db", bytecode=bytecode) as bot:
        monkeypatch.setattr(discord.gateway, "_identify", lambda socket: socket.close(code=4011))
        await bot.launch()
        log = await bot.last_words()
    assert bot.process.returncode == 1
    assert log[-1].startswith("The bot is in 2,500 servers or more")
