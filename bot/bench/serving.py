"""`allout bench load` and `allout bench crash`: the real process under strain."""

import asyncio
import json
import secrets
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

commands = typer.Typer()

_AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
_SAME = 1.25  # two costs count as the same up to this ratio
_FLAT = 1.05
_LANES = 2


@commands.command()
def load(
    seconds: Annotated[int, typer.Option(min=10, help="How long the steady load lasts.")] = 90,
    as_json: _AsJson = False,
) -> None:
    """Run the bot with 10,000 games at 20 orders a second, then faster until it falls behind. Needs 3 GB of disk."""
    from bot.bench import loading

    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(loading.load(Path(folder), seconds, partial(typer.echo, err=True)))
    _report(figures, missed_under_load(figures), as_json)


def missed_under_load(figures: dict[str, Any]) -> list[str]:
    from bot.bench.loading import too_slow

    memory, cost = figures["memory_mb"], figures["order_cpu_ms"]
    met = {
        "memory": memory["peak"] < 500,
        "flat memory": memory["last_third"] <= _FLAT * memory["middle_third"],
        "start": figures["ready_s"] <= 3,
        "cost by games": cost["many_games"] <= _SAME * cost["few_games"],
        "cost by round": cost["late_round"] <= _SAME * cost["many_games"],
        "no errors": figures["errors_logged"] == 0,
    }
    return too_slow(figures) + [name for name, holds in met.items() if not holds]


@commands.command()
def crash(
    kills: Annotated[int, typer.Option(min=1, help="How often the bot is killed.")] = 200, as_json: _AsJson = False
) -> None:
    """Kill the bot at random moments of play, and check that no order or post is lost or doubled."""
    from bot.bench.crashing import FAILURES

    tally = asyncio.run(_crash_side_by_side(kills))
    _report(dict(sorted(tally.items())), [name for name in FAILURES if tally[name]], as_json)


async def _crash_side_by_side(kills: int) -> Counter[str]:
    """Most of the time goes on starting, so each core gets a bot and a database of its own."""
    from bot.bench.crashing import SLOWEST_STOP, crash

    async def lane(share: int) -> Counter[str]:
        with tempfile.TemporaryDirectory() as folder:
            return await crash(Path(folder), share, secrets.randbits(32))

    total = Counter[str]()
    for tally in await asyncio.gather(*(lane(len(range(first, kills, _LANES))) for first in range(_LANES))):
        slowest = max(total[SLOWEST_STOP], tally[SLOWEST_STOP])
        total.update(tally)
        total[SLOWEST_STOP] = slowest
    return total


def _report(figures: dict[str, Any], missed: list[str], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(figures | {"targets_missed": missed, "targets_met": not missed}))
        return
    _print(figures, "")
    typer.echo(f"Targets missed: {', '.join(missed).replace('_', ' ')}." if missed else "All targets are met.")


def _print(figures: dict[str, Any], indent: str) -> None:
    for name, value in figures.items():
        label = f"{indent}{name.replace('_', ' ')}:"
        if isinstance(value, dict) and any(isinstance(part, dict) for part in value.values()):
            typer.echo(label)
            _print(value, indent + "  ")
        else:
            typer.echo(f"{label:<32}{_shown(value)}")


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')} {_shown(part)}" for name, part in value.items())
    if isinstance(value, list):
        return ", ".join(value) or "nothing"
    return "not measured" if value is None else f"{value:,}"
