"""`python -m tuning.league`: play wars, fit the handicaps to all on record, and go on with the new handicaps."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.bench.parallel import in_processes
from rules.core.handicap import HANDICAPS
from tuning.league.fitting import SIZES, fit
from tuning.league.wars import append, play, read

RECORD = Path(__file__).with_name("wars.jsonl")
"""The wars to which the shipped handicaps are fitted."""

_BATCH = 100  # wars between two fits
_ENOUGH = 300  # wars, before the fit is trusted over the shipped handicaps


def tune(
    wars: Annotated[int, typer.Option(min=0, help="How many more to play.")] = 0,
    size: Annotated[
        list[int] | None, typer.Option(min=SIZES[0], max=SIZES[-1], help="Factions in a war. It can be repeated.")
    ] = None,
    record: Annotated[Path, typer.Option(help="Keeps the wars. Begin a new one when the play changes.")] = RECORD,
    jobs: Annotated[int, typer.Option(min=1, help="Processes.")] = 1,
) -> None:
    """Fit the league's handicaps, and print them for rules/core/handicap.py."""
    played = read(record)
    last = len(played) + wars
    while len(played) < last:
        table = fit(played).table() if len(played) >= _ENOUGH else HANDICAPS
        numbers = range(len(played), min(last, len(played) + _BATCH))
        batch = list(in_processes(partial(play, size or SIZES, table), numbers, jobs))
        append(record, batch)
        played += batch
    if not played:
        raise typer.BadParameter(f"{record} holds no wars, so some must be played.", param_hint="--wars")
    found = fit(played)
    for factions, row in found.table().items():
        count = sum(len(war.factions) == factions for war in played)
        worth = f"a division adds {found.worth[factions]:.3f} to the log odds"
        typer.echo(f"{factions}: Handicaps({row.factions}, {row.places}),  # {count} wars; {worth}")


if __name__ == "__main__":
    typer.run(tune)
