"""Improve the network batch by batch: `python -m tuning.standard.network --help`."""

import gc
import json
from collections import deque
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import typer

from bot.computer.standard.judging.network import Network
from tuning.standard.network.descent import save
from tuning.standard.network.games import Game, Recorder
from tuning.standard.network.learning import Learner

_UNITS = 64
_REMEMBERED = 7000  # games
_BY_THE_WEIGHTS = 8  # the batches that the tuned weights play for a new network
_REPLAYS = 4  # after a batch, it learns this many times from a sample of the games that it remembers
_SAMPLE = 4  # in batches
_SLOWING = 60  # batches, after which each step moves the weights half as far

app = typer.Typer(add_completion=False)


@app.command()
def train(
    out: Annotated[Path, typer.Argument(dir_okay=False, help="The network's file, written after each batch.")],
    start: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A network to go on from.")] = None,
    batches: Annotated[int, typer.Option(min=1)] = 200,
    games: Annotated[int, typer.Option(min=1, help="In each batch.")] = 100,
    rate: Annotated[float, typer.Option(min=0, max=1, help="How far the first steps move the weights.")] = 0.002,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Train the first half's network by self-play."""
    rows = json.loads(start.read_text("utf-8")) if start else {}
    recorder, learner = Recorder(list(rows)), Learner(_UNITS, seed, rows)
    remembered, random = deque[Game](maxlen=_REMEMBERED), Random(f"train {seed}")
    for batch in range(batches):
        if start or batch >= _BY_THE_WEIGHTS:
            recorder.use(Network(rows))
        played = [recorder.play(Random(f"train {seed} {batch} {game}")) for game in range(games)]
        remembered += played
        for _ in range(_REPLAYS):
            sample = random.sample(remembered, min(len(remembered), _SAMPLE * games))
            error = learner.learn(sample, rate / (1 + batch / _SLOWING), _REMEMBERED if start else len(remembered))
        rows = learner.rows(recorder.names)
        save(rows, out)
        rounds, score = fmean(one.rounds for one in played), fmean(one.winning_score for one in played)
        typer.echo(
            f"batch {batch + 1}: a mean of {rounds:.1f} rounds, a winning score of {score:.1f}, error {error:.2f}"
        )


if __name__ == "__main__":
    gc.set_threshold(100_000)  # the games make no cycles, and looking for them would take much of the time
    app()
