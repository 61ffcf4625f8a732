"""`python -m tuning.war`: play duels, fit the weights to them, and go on with the new weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from bot.computer.war.judging import weights as result
from tuning.war.fitting import fit, log_loss
from tuning.war.selfplay import Duel, duel
from tuning.war.start import START


def tune(
    generations: Annotated[int, typer.Option(min=1, help="How often to play and fit.")] = 8,
    duels: Annotated[int, typer.Option(min=1, help="Duels in each generation.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 0,
    record: Annotated[Path | None, typer.Option(help="Keeps the duels, so that a run can go on later.")] = None,
    out: Annotated[Path, typer.Option(help="Gets the weights after each generation.")] = Path(result.__file__),
) -> None:
    """Tune the war's evaluation by self-play. Each generation is fitted together with all before it."""
    kept = [Duel(*json.loads(line)) for line in record.read_text().splitlines()] if record and record.exists() else []
    weights, played = START, list[Duel]()
    for generation in range(1, generations + 1):
        for number in range(len(played), generation * duels):
            played.append(kept[number] if number < len(kept) else duel(weights, f"tuning {seed} {number}"))
            if record and number >= len(kept):
                with record.open("a") as file:
                    file.write(json.dumps(played[-1]) + "\n")
        new = played[-duels:]
        typer.echo(
            f"Generation {generation}: log loss {log_loss(new, weights):.3f}, untuned {log_loss(new, START):.3f}"
        )
        weights = fit(played, START)
        out.write_text(_module(weights))


def _module(weights: Mapping[str, float]) -> str:
    rows = "".join(f'    "{name}": {weight},\n' for name, weight in weights.items())
    return f'"""{result.__doc__}"""\n\nWEIGHTS = {{\n{rows}}}\n'


if __name__ == "__main__":
    typer.run(tune)
