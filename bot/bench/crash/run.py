"""Kill the real bot again and again while wars are played, and compare them with wars that nobody disturbed."""

import asyncio
import secrets
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from bot.bench.crash.players import AUDITED, OLD_BUTTONS, RESENT, WarPlayers
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import StandIn, stand_in
from bot.bench.offline import offline_games, place_of
from bot.games.lobby.setup import Setup
from bot.store import outbox
from bot.store.backups import read_only
from rules import Faction, HouseRules

FAILURES = (*AUDITED, "orders_refused", "errors_logged", "stops_unclean")
SLOWEST_STOP = "slowest_stop_ms"
_BOTS = 2
_STOP_SECONDS = 5
_KILLS_A_STOP = 20
_AT_ONCE = 3
_AMID_POSTS = 0.4  # of the kills; these take longer, since a worker must start and draw first
_LATEST_KILL = 0.015  # seconds after a request
_LONGEST_LIFE = 30
_CATCHING_UP_SECONDS = 120


def missed_targets(tally: Counter[str]) -> list[str]:
    """Name the kinds of failure that occurred, and the kinds of repeat that were never tried."""
    return [name for name in FAILURES if tally[name]] + [f"no_{name}" for name in _untried(tally)]


def _untried(tally: Counter[str]) -> list[str]:
    return [name for name in (OLD_BUTTONS, RESENT) if not tally[name]]


async def crash_in_parallel(kills: int) -> Counter[str]:
    """Share the kills among several bots, each with its own database, since most of the time goes on starting."""

    async def one_bot(share: int) -> Counter[str]:
        with tempfile.TemporaryDirectory() as folder:
            return await crash(Path(folder), share, secrets.randbits(32))

    total = Counter[str]()
    for tally in await asyncio.gather(*(one_bot(len(range(first, kills, _BOTS))) for first in range(_BOTS))):
        slowest = max(total[SLOWEST_STOP], tally[SLOWEST_STOP])
        total.update(tally)
        total[SLOWEST_STOP] = slowest
    return total


async def crash(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Kill one bot that often, and count what happened. Each of `FAILURES` should be 0."""
    random, tally = Random(seed), Counter[str]()
    real, twin, places = folder / "real.db", folder / "twin.db", [place_of(n) for n in range(_AT_ONCE + kills // 20)]
    async with offline_games(real) as offline:
        for number, place in enumerate(places):
            setup = Setup(house_rules=HouseRules(round_limit=3 if number >= _AT_ONCE and number % 2 else 0))
            await offline.begin(place, random.sample(list(Faction), random.randint(2, 5)), setup)
    shutil.copy(real, twin)
    async with stand_in() as discord, BotProcess(discord, real) as bot, offline_games(twin) as undisturbed:
        discord.patience = _LONGEST_LIFE  # speed is not measured here
        wars = [WarPlayers(discord, undisturbed, place, Random(random.random()), tally) for place in places]
        for end in [_kill] * kills + [_stop] * (kills // _KILLS_A_STOP):
            await _restart(bot, wars)
            playing = [one for one in reversed(wars) if not one.over][:_AT_ONCE]
            await _play_until(partial(end, bot, playing, tally), discord, playing, random)
        await _restart(bot, wars)
        await _finish(bot, wars, tally)
        async with read_only(real) as db:
            for war in wars:
                await war.audit(db)
        tally["errors_logged"] += len(bot.errors)
    return tally


async def _restart(bot: BotProcess, wars: list[WarPlayers]) -> None:
    """Start the bot. It is the first to open the database after a kill, so that recovering it is its own work."""
    await bot.start()
    async with read_only(bot.database) as db:
        for war in wars:
            await war.settle_doubt(db)


async def _play_until(
    end: Callable[[], Awaitable[None]], discord: StandIn, wars: list[WarPlayers], random: Random
) -> None:
    """Play, and call `end` just after a random answer or post, when the bot has something to lose."""
    amid_posts = random.random() < _AMID_POSTS
    pattern, left = (
        ("/channels/", random.randint(1, 15)) if amid_posts else ("/interactions/|/webhooks/", random.randint(1, 30))
    )
    doomed, dead = asyncio.Event(), asyncio.Event()

    def count_down() -> None:
        nonlocal left
        left -= discord.faults.requests[-1].matches(pattern)
        if left <= 0:
            doomed.set()

    discord.faults.on_request = count_down
    async with asyncio.TaskGroup() as players:
        for war in wars:
            players.create_task(war.play_until(dead, patient=amid_posts))
        with suppress(TimeoutError):
            await asyncio.wait_for(doomed.wait(), _LONGEST_LIFE)
        await asyncio.sleep(random.uniform(0, _LATEST_KILL) * random.random())
        await end()
        dead.set()


async def _kill(bot: BotProcess, wars: list[WarPlayers], tally: Counter[str]) -> None:
    tally["errors_logged"] += bot.process.returncode is not None  # it must not end by itself
    await bot.kill()
    tally["kills"] += 1


async def _stop(bot: BotProcess, wars: list[WarPlayers], tally: Counter[str]) -> None:
    """Send SIGTERM, which must end the bot soon, with every order that it acknowledged answered."""
    began = time.monotonic()
    bot.process.terminate()
    status, took = await bot.exit_status(), time.monotonic() - began
    await asyncio.sleep(0.1)  # for its last requests to be read
    tally["stops"] += 1
    tally["stops_unclean"] += status != 0 or took > _STOP_SECONDS or any(war.left_hanging for war in wars)
    tally[SLOWEST_STOP] = max(tally[SLOWEST_STOP], round(1000 * took))


async def _finish(bot: BotProcess, wars: list[WarPlayers], tally: Counter[str]) -> None:
    """Give each war one more order, play on until each kind of repeat has been tried, and wait for all posts."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_CATCHING_UP_SECONDS):
            for war in wars:
                await war.give_order(asyncio.Event())
            for war in wars:
                war.passes = 1
                while _untried(tally) and not war.over:
                    await war.give_order(asyncio.Event())
            async with read_only(bot.database) as db:
                while await outbox.games_owed(db):  # noqa: ASYNC110 (another process empties it)
                    await asyncio.sleep(0.05)
