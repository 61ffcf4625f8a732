"""Run the load benchmark, and judge its figures against the targets."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median

import psutil

from bot.bench.load import costs
from bot.bench.load.experts import ExpertsOpponent, create_solo_wars
from bot.bench.load.games import create_games
from bot.bench.load.players import LoadPlayers, Traffic
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import stand_in
from bot.bench.offline import offline_games
from bot.bench.report import Figures

# Judge the load benchmark's figures against its targets.

_SAME = 1.25  # two costs count as the same up to this ratio
_FLAT = 1.05
_THROUGHOUT = 0.95


def too_slow(figures: Figures) -> list[str]:
    """Name the speed targets that were missed at one rate."""
    acknowledged = figures["acknowledged_ms"]
    met = {
        "acknowledgements": acknowledged["p99"] <= 250 and acknowledged["max"] <= 3000,
        "turn posts": figures["turn_post_ms"]["p95"] <= 1000,
        "answers": figures["unanswered"] == 0,
    }
    return [name for name, holds in met.items() if not holds]


def missed_targets(figures: Figures) -> list[str]:
    """Name all targets that a whole run missed. A run with no battle has not shown that pictures arrive."""
    memory, cost, pictures = figures["memory_mb"], figures["order_cpu_ms"], figures["battle_pictures"]
    met = {
        "no picture dropped": pictures["posts"] > 0
        and pictures["left_out"] == figures["panel_pictures"]["left_out"] == 0,
        "handovers": figures["handovers"] > 0,
        "expert thinking": figures["expert"]["rounds"] > 0 and figures["expert"]["share_of_time"] >= _THROUGHOUT,
        "memory": memory["peak"] < 500,
        "flat memory": memory["last_third"] <= _FLAT * memory["middle_third"],
        "start": figures["ready_s"] <= 3,
        "cost by games": cost["many_games"] <= _SAME * cost["few_games"],
        "cost by round": cost["late_round"] <= _SAME * cost["many_games"],
        "no errors": figures["errors_logged"] == 0,
    }
    return too_slow(figures) + [name for name, holds in met.items() if not holds]


GAMES, FEWER_GAMES, ROUNDS, RATE = 10_000, 1_000, (5, 50), 20
_HIGHER_RATES, _STEP_SECONDS = (30, 40, 50, 60, 80, 100, 150), 10
_LOWER_RATES = (16, 12, 8)
_SPARE_SOLO_WARS = 100  # beyond one for each second of the steady load
_NEVER_MS = 999_999  # JSON has no infinity


async def load(folder: Path, seconds: int, tell: Callable[[str], None]) -> Figures:
    """Fill a database in `folder`, run the bot on it, and return the figures. `tell` reports progress."""
    random, many, few = Random(0), folder / "many.db", folder / "few.db"
    tell(f"Setting up {GAMES:,} games")
    war = await costs.whole_war(folder / "one.db", random)
    await costs.add_timed_games(many, ROUNDS, random)
    await costs.fewer_games(many, few, FEWER_GAMES)
    async with offline_games(many) as offline:
        games = await create_games(offline, GAMES, random)
        solo_wars = await create_solo_wars(offline, seconds + _SPARE_SOLO_WARS, random)
    figures = {"games": len(games), "database_mb": round(many.stat().st_size / 1e6), "whole_war": war}
    figures["order_cpu_ms"] = await costs.order_costs(few, many)
    async with stand_in() as discord, BotProcess(discord, many) as bot, AsyncExitStack() as stack:
        players = LoadPlayers(discord, games, random)
        figures["load_average_before"] = round(psutil.getloadavg()[0], 2)
        figures["first_ready_s"] = await _start(bot, players)
        await _stop(bot)
        figures["ready_s"] = await _start(bot, players)
        tell(f"Giving {RATE} orders a second for {seconds} s")
        opponent = ExpertsOpponent(discord, solo_wars)
        await stack.enter_async_context(opponent.playing())
        figures["warming_up"] = await measure_at(bot, players, RATE // 2, _STEP_SECONDS)
        rounds, idle, began = opponent.rounds, opponent.idle_seconds(), time.monotonic()
        figures |= await measure_at(bot, players, RATE, seconds)
        busy = 1 - (opponent.idle_seconds() - idle) / (time.monotonic() - began)
        figures["expert"] = {"rounds": opponent.rounds - rounds, "share_of_time": round(busy, 2)}
        figures["errors_logged"] = len(bot.errors)
        figures["rate_limited"] = sum(request.status == 429 for request in discord.faults.requests)
        tell("Looking for the rate at which something gives")
        figures["saturation"] = await (
            _slow_down(bot, players, figures) if too_slow(figures) else _saturation(bot, players)
        )
    return figures


async def _start(bot: BotProcess, players: LoadPlayers) -> float:
    """Start the bot, and time the answer to a first order, which waits until all downtime is given back."""
    await bot.start()
    await players.give_order(first := Traffic(), "nothing")
    return round(min(first.orders[0].sent_at + first.replies()[0] - bot.started_at, _NEVER_MS / 1000), 2)


async def _stop(bot: BotProcess) -> None:
    """Stop the bot for long enough that the next start has downtime to give back."""
    bot.process.terminate()
    await bot.last_words()
    await asyncio.sleep(1)


async def measure_at(bot: BotProcess, players: LoadPlayers, rate: int, seconds: int) -> Figures:
    """Give orders at this rate, and measure the answers, the memory and the CPU time."""
    megabytes, before, began = list[float](), _cpu_seconds(bot), time.monotonic()
    playing = asyncio.create_task(players.play(rate, seconds))
    while not playing.done():
        await asyncio.wait((playing,), timeout=0.5)
        megabytes.append(_resident_bytes(bot) / 1e6)
    traffic, third, took = playing.result(), max(1, len(megabytes) // 3), time.monotonic() - began
    return {
        "orders_per_s": rate,
        "seconds": seconds,
        "interactions": len(traffic.acknowledgements()),
        "turns": len(traffic.turns),
        "first_half_orders": traffic.first_half_orders,
        "handovers": len(traffic.handovers),
        "unanswered": (traffic.replies() + traffic.turn_posts()).count(math.inf),
        "acknowledged_ms": _percentiles(traffic.acknowledgements()),
        "answered_ms": _percentiles(traffic.replies()),
        "turn_post_ms": _percentiles(traffic.turn_posts()),
        "battle_pictures": traffic.battle_pictures(),
        "panel_pictures": traffic.panel_pictures(),
        "memory_mb": {
            "peak": round(max(megabytes)),
            "middle_third": round(median(megabytes[-2 * third :][:third])),
            "last_third": round(median(megabytes[-third:])),
        },
        "cores_used": {name: round((used - before[name]) / took, 2) for name, used in _cpu_seconds(bot).items()},
    }


async def _saturation(bot: BotProcess, players: LoadPlayers) -> Figures:
    """Raise the rate until a speed target is missed."""
    held = RATE
    for rate in _HIGHER_RATES:
        figures = await measure_at(bot, players, rate, _STEP_SECONDS)
        if gave := too_slow(figures):
            return {"holds_at": held, "gives_first": gave, "gives_at": rate}
        held = rate
    return {"holds_at": held, "gives_first": [], "gives_at": None}


async def _slow_down(bot: BotProcess, players: LoadPlayers, missed: Figures) -> Figures:
    """Lower the rate until the speed targets are met."""
    for rate in (*_LOWER_RATES, 0):
        if not rate or not too_slow(figures := await measure_at(bot, players, rate, 2 * _STEP_SECONDS)):
            break
        missed = figures
    return {"holds_at": rate, "gives_first": too_slow(missed), "gives_at": missed["orders_per_s"]}


def _percentiles(seconds: list[float]) -> dict[str, int]:
    ranked, shares = sorted(seconds), {"p50": 0.5, "p95": 0.95, "p99": 0.99, "max": 1}
    return {
        name: round(min(1000 * ranked[math.ceil(share * len(ranked)) - 1], _NEVER_MS)) for name, share in shares.items()
    }


def _resident_bytes(bot: BotProcess) -> int:
    """Add up the memory of the bot and its workers. Shared pages are counted in each."""
    total = 0
    for process in bot.family():
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def _cpu_seconds(bot: BotProcess) -> dict[str, float]:
    main, *workers = bot.family()
    groups = {"bot": [main], "workers": workers, "stand_in": [psutil.Process()]}
    return {name: sum(sum(one.cpu_times()[:2]) for one in group) for name, group in groups.items()}
