"""The program that tunes the first half's weights."""

import json
from random import Random

import pytest
from typer.testing import CliRunner

from bot.computer.standard.judging.weights import HORIZONS
from tuning.standard.__main__ import app, first_guess
from tuning.standard.fitting import fit
from tuning.standard.selfplay import Sample


def test_fitting_finds_the_weights_behind_the_targets():
    random, samples = Random(0), []
    for _ in range(6000):
        horizon, names = random.choice(HORIZONS), ["always", *random.sample(["good", "early", "idle"], 2)]
        target = 3 * ("good" in names) + horizon / 2 * ("early" in names)
        samples.append(Sample(horizon, names, worth=0, best=0, target=target))
    weights = fit({}, samples, rate=1)

    def lead(name):
        return [own - idle for own, idle in zip(weights[name], weights["idle"], strict=True)]

    assert lead("good") == pytest.approx([3] * len(HORIZONS), abs=1)
    assert lead("early") == pytest.approx([horizon / 2 for horizon in HORIZONS], abs=1, rel=0.2)  # ridge holds it back


def test_a_seed_gives_the_same_weights_and_a_run_can_go_on_from_them(tmp_path):
    def tune(name, *options):
        result = CliRunner().invoke(app, [str(tmp_path / name), "--batches", "1", "--games", "1", *options])
        assert result.exit_code == 0, result.output
        return json.loads((tmp_path / name).read_text())

    first = tune("first.json")
    assert first == tune("again.json") != first_guess()
    assert tune("still.json", "--start", str(tmp_path / "first.json"), "--rate", "0").items() >= first.items()
