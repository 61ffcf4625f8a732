import runpy
from math import exp
from random import Random

from bot.computer.war.expert import weights as expert
from bot.computer.war.judging.features import PERIL, STANDING
from bot.computer.war.judging.weights import WEIGHTS
from tuning.war import contrasts
from tuning.war.__main__ import tune
from tuning.war.emphasis import GROUPS, SPREAD, step
from tuning.war.fitting import fit, log_loss
from tuning.war.forks import Line
from tuning.war.refine import refine
from tuning.war.selfplay import Duel
from tuning.war.start import START, STRESS


def test_the_weights_are_those_of_the_features_in_their_order():
    assert list(WEIGHTS) == list(expert.WEIGHTS) == list(START) == [*STANDING, *PERIL]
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


def test_refining_writes_weights_and_a_second_run_gets_the_same_from_its_record(tmp_path):
    first, second, record = (tmp_path / name for name in ("first.py", "second.py", "duels.jsonl"))
    refine(duels=1, seed=1, record=record, out=first)
    refine(duels=1, seed=2, record=record, out=second)
    refined = runpy.run_path(str(first))["WEIGHTS"]
    assert list(refined) == list(WEIGHTS)
    assert refined["points"] != WEIGHTS["points"]
    assert refined["first_coins"] == expert.WEIGHTS["first_coins"]
    assert second.read_text() == first.read_text()


def test_branches_tell_the_feature_that_wins_from_one_that_only_goes_with_winning():
    """Winners have a flag, but a branch that takes theirs away wins as often. One that takes their army does not."""
    random, duels = Random(0), []

    def line(start, army, flag):
        position, won = [[army, flag], [0, 0]], random.random() < 1 / (1 + exp(-army))
        return Line(start, [position] * (2 - start), float(won))

    for _ in range(1000):
        army = random.gauss(0, 1)
        duels.append([line(0, army, army), line(1, army, 0), line(1, 0, army)])
    start = {"army": 0.0, "flag": 0.0}
    alone, contrasted = contrasts.fit([duel[:1] for duel in duels], start), contrasts.fit(duels, start)
    assert alone["army"] == alone["flag"] > 0.1
    assert contrasted["army"] > 3 * abs(contrasted["flag"])
