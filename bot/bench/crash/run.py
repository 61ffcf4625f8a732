"""Kill the real bot again and again while games are played, and compare them with games that nobody disturbed."""

import asyncio
import secrets
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from bot.bench import halves
from bot.bench.crash.players import AUDITED, HANDOVERS, OLD_BUTTONS, RESENT, GamePlayers
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import StandIn, stand_in
from bot.bench.offline import offline_games, place_of
from bot.games.lobby.setup import Setup
from bot.store import outbox
from bot.store.backups import read_only
from rules import Faction, HouseRules
from rules.standard import state as standard

FAILURES = (*AUDITED, "orders_refused", "errors_logged", "stops_unclean")
SLOWEST_STOP = "slowest_stop_ms"
_BOTS = 2
_STOP_SECONDS = 5
_KILLS_A_STOP = 20
_AT_ONCE = 3
_KINDS = ("war", "handover", "first half", "handover", "short war")  # of the games, in rotation
_KILLS_A_GAME = 10
_LATEST_HANDOVER = 20  # orders into the game, before the players make for it
_AMID_POSTS = 0.4  # of the kills; these take longer, since a worker must start and draw first
_LATEST_KILL = 0.015  # seconds after a request
_LONGEST_LIFE = 30
_CATCHING_UP_SECONDS = 120


def missed_targets(tally: Counter[str]) -> list[str]:
    """Name the kinds of failure that occurred, and what was never tried: either kind of repeat, or a handover."""
    return [name for name in FAILURES if tally[name]] + [f"no_{name}" for name in _untried(tally)]


def _untried(tally: Counter[str]) -> list[str]:
    return [name for name in (OLD_BUTTONS, RESENT, HANDOVERS) if not tally[name]]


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
    real, twin = folder / "real.db", folder / "twin.db"
    kinds = {place_of(number): _KINDS[number % len(_KINDS)] for number in range(_AT_ONCE + kills // _KILLS_A_GAME)}
    async with offline_games(real) as offline:
        for place, kind in kinds.items():
            factions = random.sample(list(Faction), random.randint(2, 5))
            await offline.begin(place, factions, _setup(kind, factions))
    shutil.copy(real, twin)
    async with stand_in() as discord, BotProcess(discord, real) as bot, offline_games(twin) as undisturbed:
        discord.patience = _LONGEST_LIFE  # speed is not measured here
        games = [GamePlayers(discord, undisturbed, place, Random(random.random()), tally) for place in kinds]
        for game in games:
            game.ends_half_after = random.randrange(_LATEST_HANDOVER) if kinds[game.place] == "handover" else None
        for end in [_kill] * kills + [_stop] * (kills // _KILLS_A_STOP):
            await _restart(bot, games)
            playing = [one for one in random.sample(games, len(games)) if not one.over][:_AT_ONCE]
            await _play_until(partial(end, bot, playing, tally), discord, playing, random)
        await _restart(bot, games)
        await _finish(bot, games, tally)
        async with read_only(real) as db:
            for game in games:
                await game.audit(db)
        tally["errors_logged"] += len(bot.errors)
        sys.stderr.writelines(f"{line}\n" for line in bot.errors)
    return tally


def _setup(kind: str, factions: list[Faction]) -> Setup:
    house_rules = HouseRules(round_limit=3 if kind in ("short war", "handover") else 0)
    if kind.endswith("war"):
        return Setup(house_rules=house_rules)
    return halves.first_half(factions, house_rules, five_stars=kind == "handover")


async def _restart(bot: BotProcess, games: list[GamePlayers]) -> None:
    """Start the bot. It is the first to open the database after a kill, so that recovering it is its own work."""
    await bot.start()
    async with read_only(bot.database) as db:
        for game in games:
            await game.settle_doubt(db)


async def _play_until(
    end: Callable[[], Awaitable[None]], discord: StandIn, games: list[GamePlayers], random: Random
) -> None:
    """Play, and call `end` just after a random answer or post, when the bot has something to lose.

    A handover brings the end forward, so that it falls on the order or on the posts that follow it.
    """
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

    def bring_forward() -> None:
        nonlocal pattern, left
        pattern, left = "/", random.randint(1, 4)

    discord.faults.on_request = count_down
    async with asyncio.TaskGroup() as players:
        for game in games:
            game.on_handover = bring_forward
            players.create_task(game.play_until(dead, patient=amid_posts))
        with suppress(TimeoutError):
            await asyncio.wait_for(doomed.wait(), _LONGEST_LIFE)
        await asyncio.sleep(random.uniform(0, _LATEST_KILL) * random.random())
        await end()
        dead.set()


async def _kill(bot: BotProcess, games: list[GamePlayers], tally: Counter[str]) -> None:
    tally["errors_logged"] += bot.process.returncode is not None  # it must not end by itself
    await bot.kill()
    tally["kills"] += 1


async def _stop(bot: BotProcess, games: list[GamePlayers], tally: Counter[str]) -> None:
    """Send SIGTERM, which must end the bot soon, with every order that it acknowledged answered."""
    began = time.monotonic()
    bot.process.terminate()
    status, took = await bot.exit_status(), time.monotonic() - began
    await asyncio.sleep(0.1)  # for its last requests to be read
    tally["stops"] += 1
    tally["stops_unclean"] += status != 0 or took > _STOP_SECONDS or any(game.left_hanging for game in games)
    tally[SLOWEST_STOP] = max(tally[SLOWEST_STOP], round(1000 * took))


async def _can_try(game: GamePlayers, untried: list[str]) -> bool:
    """Say whether playing on in this game will try one of these: a handover in its first half, or else a repeat."""
    if isinstance(await game.twin.state(game.place), standard.State):
        return HANDOVERS in untried and game.ends_half_after is not None
    return bool({*untried} - {HANDOVERS})


async def _finish(bot: BotProcess, games: list[GamePlayers], tally: Counter[str]) -> None:
    """Give each game one more order, play on until nothing is left untried, and wait for all posts."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_CATCHING_UP_SECONDS):
            for game in games:
                await game.give_order(asyncio.Event())
            for game in games:
                game.passes, game.ends_half_after = 1, game.ends_half_after and 0
                while not game.over and await _can_try(game, _untried(tally)):
                    await game.give_order(asyncio.Event())
            async with read_only(bot.database) as db:
                while await outbox.games_owed(db):  # noqa: ASYNC110 (another process empties it)
                    await asyncio.sleep(0.05)
