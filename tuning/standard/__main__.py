"""Improve the weights batch by batch: `python -m tuning.standard --help`."""

import json
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import typer

from bot.computer.standard.judging.weights import HORIZONS, Weights
from tuning.standard.fitting import fit
from tuning.standard.selfplay import SelfPlay

_SLOWING = 10  # batches, after which each moves the weights half as far

app = typer.Typer(add_completion=False)


def first_guess() -> Weights:
    """Give weights that do no more than head for six stars."""
    guess = {f"effort {step}": -2.0 for step in range(1, 21)}
    guess |= {f"{kind} stock {step}": 0.8 for kind in ("food", "wood", "metal", "oil") for step in range(1, 9)}
    guess |= {f"{kind} crew {step}": 0.8 for kind in ("food", "wood", "metal", "oil") for step in range(1, 4)}
    guess |= {
        f"{action} lacks {step}": -3.0 for action in ("upgrade", "deploy", "build", "enlist") for step in range(1, 7)
    }
    guess |= {f"workers {step}": 2.0 for step in range(3, 9)}
    return {name: [weight] * len(HORIZONS) for name, weight in guess.items()}


@app.command()
def tune(
    out: Annotated[Path, typer.Argument(dir_okay=False, help="The file of weights, written after each batch.")],
    start: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Weights to go on from.")] = None,
    batches: Annotated[int, typer.Option(min=1)] = 20,
    games: Annotated[int, typer.Option(min=1, help="In each batch.")] = 70,
    rate: Annotated[float, typer.Option(min=0, max=1, help="How far the first batch moves the weights.")] = 0.6,
    seed: int = 0,
) -> None:
    """Tune the first half's weights by self-play."""
    weights = json.loads(start.read_text("utf-8")) if start else first_guess()
    for batch in range(batches):
        players = SelfPlay(weights)
        records = [players.play(Random(f"tune {seed} {batch} {game}")) for game in range(games)]
        weights = fit(
            weights, [sample for record in records for sample in record.samples], rate / (1 + batch / _SLOWING)
        )
        rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(row)}" for name, row in weights.items())
        out.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
        rounds, score = fmean(one.rounds for one in records), fmean(one.winning_score for one in records)
        typer.echo(f"batch {batch + 1}: a mean of {rounds:.1f} rounds, and a winning score of {score:.1f}")


if __name__ == "__main__":
    app()
