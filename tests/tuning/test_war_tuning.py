import runpy
from math import exp
from random import Random

from bot.computer.war.judging.features import PERIL, STANDING
from bot.computer.war.judging.weights import WEIGHTS
from tuning.war.__main__ import tune
from tuning.war.emphasis import GROUPS, SPREAD, step
from tuning.war.fitting import fit, log_loss
from tuning.war.selfplay import Duel
from tuning.war.start import START, STRESS


def test_the_weights_are_those_of_the_features_in_their_order():
    assert list(WEIGHTS) == list(START) == [*STANDING, *PERIL]
    assert list(STRESS) == list(GROUPS)


def test_a_run_writes_weights_and_a_second_run_gets_the_same_from_its_record(tmp_path):
    first, second, record = (tmp_path / name for name in ("first.py", "second.py", "duels.jsonl"))
    tune(generations=1, duels=1, seed=4, record=record, out=first)
    tune(generations=1, duels=1, seed=5, record=record, out=second)
    tuned = runpy.run_path(str(first))["WEIGHTS"]
    assert list(tuned) == list(START)
    assert tuned != START
    assert second.read_text() == first.read_text()


def test_the_fit_finds_the_feature_that_wins():
    random, start, duels = Random(0), {"useful": 0.0, "idle": 0.5}, []
    for _ in range(3000):
        position = [random.gauss(0, 1), random.gauss(0, 1)]
        duels.append(Duel([position], float(random.random() < 1 / (1 + exp(-position[0]))), []))
    fitted = fit(duels, start)
    assert 0.7 < fitted["useful"] < 1.1
    assert abs(fitted["idle"]) < 0.15
    assert log_loss(duels, fitted) < log_loss(duels, start)


def test_the_stress_moves_towards_the_group_that_wins():
    random = Random(0)
    leads = [[random.gauss(0, SPREAD) for _ in GROUPS] for _ in range(500)]
    first, *others = step(leads, [float(lead[0] > 0) for lead in leads])
    assert first > 3 * max(map(abs, others))
