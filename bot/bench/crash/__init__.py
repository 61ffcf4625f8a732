"""`allout bench crash`: kill the real process again and again, and check what it kept."""

import asyncio
from typing import Annotated

import typer

from bot.bench.report import AsJson, report

commands = typer.Typer()


@commands.command()
def crash(
    kills: Annotated[int, typer.Option(min=1, help="How often the bot is killed.")] = 200, as_json: AsJson = False
) -> None:
    """Kill the bot at random moments of play, and check that no order or post is lost or doubled."""
    from bot.bench.crash import run

    tally = asyncio.run(run.crash_in_parallel(kills))
    report(dict(sorted(tally.items())), run.missed_targets(tally), as_json)
