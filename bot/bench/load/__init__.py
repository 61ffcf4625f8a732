"""`allout bench load`: measure the real process under load."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.bench.report import AsJson, report

commands = typer.Typer()


@commands.command()
def load(
    seconds: Annotated[int, typer.Option(min=10, help="How long the steady load lasts.")] = 90,
    as_json: AsJson = False,
) -> None:
    """Run the bot with 10,000 games at 20 orders a second, then faster until it falls behind. Needs 3 GB of disk."""
    from bot.bench.load import run

    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(run.load(Path(folder), seconds, partial(typer.echo, err=True)))
    report(figures, run.missed_targets(figures), as_json)
