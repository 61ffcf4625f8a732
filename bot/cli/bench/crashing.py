"""Killing the real bot again and again while wars are played, and comparing them with wars that nobody disturbed."""

import asyncio
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from bot.cli.bench.crash_table import CrashTable
from bot.cli.bench.loopback.process import BotProcess
from bot.cli.bench.loopback.stand_in import StandIn, stand_in
from bot.cli.bench.rehearsal import place_of, rehearsal
from bot.games.setup import Setup
from bot.store import outbox
from bot.store.backups import read_only
from rules import Faction, HouseRules

FAILURES = ("orders_lost", "orders_doubled", "posts_missing", "posts_doubled", "games_astray", "errors_logged")
_AT_ONCE = 3
_MOST_REQUESTS = 70
_LATEST_KILL = 0.02  # seconds after a request
_LONGEST_LIFE = 30
_CATCHING_UP_SECONDS = 120


async def crash(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Counts what happened. Each of `FAILURES` should be 0."""
    random, tally = Random(seed), Counter[str]()
    real, twin, places = folder / "real.db", folder / "twin.db", [place_of(n) for n in range(_AT_ONCE + kills // 20)]
    async with rehearsal(real) as stage:
        for number, place in enumerate(places):
            setup = Setup(house_rules=HouseRules(round_limit=10 if number >= _AT_ONCE and number % 2 else 0))
            await stage.begin(place, random.sample(list(Faction), random.randint(2, 5)), setup)
    shutil.copy(real, twin)
    async with stand_in() as discord, BotProcess(discord, real) as bot, rehearsal(twin) as undisturbed:
        discord.patience = _LONGEST_LIFE  # speed is not measured here
        tables = [CrashTable(discord, undisturbed, place, Random(random.random()), tally) for place in places]
        for _ in range(kills):
            await _restart(bot, tables)
            await _play_until_killed(
                discord, bot, [one for one in tables if not one.over][::-1][:_AT_ONCE], random, tally
            )
        await _restart(bot, tables)
        await _go_on(bot, tables)
        async with read_only(real) as db:
            for table in tables:
                await table.audit(db)
        tally["errors_logged"] += len(bot.errors)
    return tally


async def _restart(bot: BotProcess, tables: list[CrashTable]) -> None:
    """The bot is the first to open the database after a kill, so that recovering it is its own work."""
    await bot.start()
    async with read_only(bot.database) as db:
        for table in tables:
            await table.look(db)


async def _play_until_killed(
    discord: StandIn, bot: BotProcess, tables: list[CrashTable], random: Random, tally: Counter[str]
) -> None:
    """The moment follows a random request, since that is when the bot has something to lose."""
    last = len(discord.faults.requests) + random.randint(1, _MOST_REQUESTS)
    doomed, dead = asyncio.Event(), asyncio.Event()
    discord.faults.on_request = lambda: doomed.set() if len(discord.faults.requests) >= last else None
    async with asyncio.TaskGroup() as players:
        for table in tables:
            players.create_task(table.play_until(dead))
        with suppress(TimeoutError):
            await asyncio.wait_for(doomed.wait(), _LONGEST_LIFE)
        await asyncio.sleep(random.choice((0, random.uniform(0, _LATEST_KILL))))
        tally["errors_logged"] += bot.process.returncode is not None  # it must not end by itself
        await bot.kill()
        tally["kills"] += 1
        dead.set()


async def _go_on(bot: BotProcess, tables: list[CrashTable]) -> None:
    """Each war takes one more order, and all posts get their time to arrive."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_CATCHING_UP_SECONDS):
            for table in tables:
                await table.give_order(asyncio.Event())
            async with read_only(bot.database) as db:
                while await outbox.games_owed(db):  # noqa: ASYNC110 (another process empties it)
                    await asyncio.sleep(0.05)
