"""The program that trains the network for a first half of two factions."""

import json
from functools import cache
from random import Random

import pytest
from typer.testing import CliRunner

from bot.computer.standard.judging.inputs import ALWAYS
from bot.computer.standard.judging.network import Network, trained_rows
from tuning.standard.duel.__main__ import app
from tuning.standard.duel.games import Duel, Recorder
from tuning.standard.duel.learning import DuelLearner, both_sides, targets


@cache
def recorded():
    rows = trained_rows("duel")
    return Recorder(rows).play(Random(0)), rows


def learner_of(rows):
    return DuelLearner(len(rows), len(rows[ALWAYS]) - 1, 0, rows)


def test_the_learner_and_the_player_find_the_same_outputs():
    game, rows = recorded()
    network, learner = Network(rows), learner_of(rows)
    counts, _ = learner.examples([game])
    totals = [sum(count * network.row(name) for name, count in zip(rows, row, strict=True)) for row in counts.tolist()]
    assert len(totals) == len(game.regrets) - 1 > 20
    assert [*map(network.output, totals)] == pytest.approx(learner.estimate(counts).tolist(), abs=0.01)


def test_learning_from_a_game_lessens_the_error_on_it():
    game, rows = recorded()
    learner = learner_of(rows)
    first, *_, last = [learner.learn([game], rate=0.0005, out_of=10_000) for _ in range(30)]
    assert last < 0.8 * first


def test_a_target_is_the_same_sides_next_chance_and_in_the_end_the_result():
    game = Duel(b"", [0] * 4, [0] * 5, won=1, winning_score=0)
    assert targets(game, [0.5, 0.5, 0.7, 0.2]) == pytest.approx([0.7 + 0.6 * 0.3, 0.2 - 0.6 * 0.2, 1, 0])


def test_a_turn_that_was_played_badly_on_purpose_changes_no_earlier_target():
    well = targets(Duel(b"", [0] * 3, [0, 0, 0], None, 0), [0.5, 0.5, 0.6])
    own_slip = targets(Duel(b"", [0] * 3, [0, 0, 0.2], None, 0), [0.5, 0.5, 0.4])
    rivals_slip = targets(Duel(b"", [0] * 3, [0, 0.2, 0], None, 0), [0.5, 0.3, 0.8])
    assert [well[0], own_slip[0], rivals_slip[0]] == pytest.approx([0.6] * 3)


def test_the_first_weights_give_a_sides_worth_less_its_rivals():
    single = {ALWAYS: [5, 30, -20, 10, 40], "mech": [700, 100, -300, 200, 50], "worker": [90, -80, 0, 60, -10]}
    alone, joined = Network(single), Network(both_sides(single))

    def output(network, *names):
        return network.output(sum(map(network.row, (ALWAYS, *names))))

    assert output(joined, "mech", "their worker") == pytest.approx(output(alone, "mech") - output(alone, "worker"))


def test_a_seed_gives_the_same_network_and_a_run_can_go_on_from_it(tmp_path):
    def train(name, *options):
        result = CliRunner().invoke(app, [str(tmp_path / name), "--batches", "1", "--games", "1", *options])
        assert result.exit_code == 0, result.output
        return json.loads((tmp_path / name).read_text())

    first = train("first.json")
    assert first == train("again.json") != both_sides(trained_rows("network"))
    assert train("still.json", "--start", str(tmp_path / "first.json"), "--rate", "0") == first
