"""Play a series on several cores, save its games, and print the figures."""

import json
import os
from functools import partial
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import track

from bot.bench.parallel import in_processes
from bot.cli.files import fail
from bot.cli.simulate.figures import Totals
from bot.cli.simulate.games import GameRecord, Series, play
from bot.cli.simulate.report import print_report
from rules.files.writing import write_toml


def run(series: Series, games: int, jobs: int | None, out: Path | None, *, as_json: bool) -> None:
    """Play so many games of a series, and print the report."""
    totals, console = Totals(series), Console(stderr=True)
    if out:
        _prepare_folder(out, series, games)
    records = in_processes(partial(play, series), range(games), min(games, jobs or os.cpu_count() or 1))
    for record in track(records, "Games", games, console=console, transient=True, disable=not console.is_terminal):
        totals.add(record)
        if out:
            _save(record, _path(out, series, record.number))
    if as_json:
        typer.echo(json.dumps(totals.figures()))
    else:
        print_report(totals.figures())


def _path(out: Path, series: Series, number: int) -> Path:
    return out / f"war-{series.seed}-{number + 1:04}.toml"


def _prepare_folder(out: Path, series: Series, games: int) -> None:
    """Make the folder, and exit before anything is played if a file would be overwritten."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        taken = next((path for number in range(games) if (path := _path(out, series, number)).exists()), None)
    except OSError as error:
        fail(f"{out} cannot be used as a folder: {error.strerror}.")
    if taken:
        fail(f"{taken} exists already. Choose another folder or seed, or remove the old games.")


def _save(record: GameRecord, path: Path) -> None:
    seats = ", ".join(f"{faction.label} ({level})" for faction, level in record.seats.items())
    try:
        path.write_text(write_toml(record.file, f"A simulated game. In turn order: {seats}."), encoding="utf-8")
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}.")
