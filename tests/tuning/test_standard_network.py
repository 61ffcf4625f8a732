"""The program that trains the first half's network."""

import json
import zlib
from functools import cache
from random import Random

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.computer.standard.judging.network import Network, growth
from tuning.standard.network.__main__ import app
from tuning.standard.network.games import MOST_INPUTS, Game, Line, Recorder, Step
from tuning.standard.network.learning import Learner


@cache
def recorded():
    recorder = Recorder([])
    return recorder.play(Random(0)), recorder.names


def test_the_learner_and_the_player_find_the_same_outputs():
    game, names = recorded()
    learner = Learner(8, seed=0)
    learner.learn([game], rate=0.01, out_of=1)
    network, (counts, _) = Network(learner.rows(names)), learner.examples([game])
    totals = [
        sum(count * network.row(name) for name, count in zip(names, row, strict=False)) for row in counts.tolist()
    ]
    assert [*map(network.output, totals)] == pytest.approx(learner.estimate(counts).tolist(), abs=0.2)


def test_it_learns_what_no_sum_of_weights_can_say():
    ends = {(0, 0): 0, (0, 1): 10, (1, 0): 10, (1, 1): 0}
    positions = b"".join(bytes([1, *inputs]).ljust(MOST_INPUTS, b"\0") for inputs in ends)
    lines = [Line([Step(number, 0, number, 0)], [0], end + growth(3)) for number, end in enumerate(ends.values())]
    game, learner = Game(zlib.compress(positions), lines, 1, 10), Learner(8, seed=0)
    for _ in range(900):
        learner.learn([game], rate=0.05, out_of=10_000)
    counts, targets = learner.examples([game])
    assert targets.tolist() == [*ends.values()]
    assert np.abs(learner.estimate(counts) - targets).max() < 1


def test_a_seed_gives_the_same_network_and_a_run_can_go_on_from_it(tmp_path):
    def train(name, *options):
        result = CliRunner().invoke(app, [str(tmp_path / name), "--batches", "1", "--games", "1", *options])
        assert result.exit_code == 0, result.output
        return json.loads((tmp_path / name).read_text())

    first = train("first.json")
    assert first == train("again.json")
    still = train("still.json", "--start", str(tmp_path / "first.json"), "--rate", "0")
    assert all(still[name] == pytest.approx(row, abs=1) for name, row in first.items())
