"""Improve the network for duels batch by batch: `python -m tuning.standard.duel --help`."""

import gc
import json
from collections import deque
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import typer

from bot.computer.standard.judging.inputs import ALWAYS
from bot.computer.standard.judging.network import trained_rows
from tuning.standard.duel.games import Duel, Recorder
from tuning.standard.duel.learning import DuelLearner, both_sides
from tuning.standard.network.descent import save

_REMEMBERED = 30_000  # games
_SAMPLE = 4  # after a batch it learns from that, and from so many times as many games that it remembers
_SLOWING = 60  # batches, after which each step moves the weights half as far

app = typer.Typer(add_completion=False)


@app.command()
def train(
    out: Annotated[Path, typer.Argument(dir_okay=False, help="The network's file, written after each batch.")],
    start: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A network to go on from.")] = None,
    batches: Annotated[int, typer.Option(min=1)] = 200,
    games: Annotated[int, typer.Option(min=1, help="In each batch.")] = 400,
    rate: Annotated[float, typer.Option(min=0, max=1, help="How far the first steps move the weights.")] = 0.001,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Train the network for duels by self-play. Without --start it begins from the network for larger tables."""
    rows = json.loads(start.read_text("utf-8")) if start else both_sides(trained_rows("network"))
    learner = DuelLearner(len(rows), len(rows[ALWAYS]) - 1, seed, rows)
    remembered, random = deque[Duel](maxlen=_REMEMBERED), Random(f"duels {seed}")
    for batch in range(batches):
        recorder = Recorder(rows)
        played = [recorder.play(Random(f"duels {seed} {batch} {game}")) for game in range(games)]
        sample = played + random.sample(remembered, min(len(remembered), _SAMPLE * games))
        error = learner.learn(sample, rate / (1 + batch / _SLOWING), _REMEMBERED)
        remembered += played
        save(rows := learner.rows(list(rows)), out)
        rounds, score = fmean(len(one.regrets) / 2 for one in played), fmean(one.winning_score for one in played)
        typer.echo(f"batch {batch + 1}: {rounds:.1f} rounds, a winning score of {score:.1f}, error {error:.2f}")


if __name__ == "__main__":
    gc.set_threshold(100_000)  # the games make no cycles, and looking for them would take much of the time
    app()
