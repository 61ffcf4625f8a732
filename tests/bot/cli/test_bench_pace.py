import json
from itertools import islice
from random import Random

import pytest
from typer.testing import CliRunner

from bot.bench.pace import habits, table
from bot.bench.pace.run import missed_targets
from bot.bench.pace.table import Table, play
from bot.cli.main import app
from bot.games.clock.pace import DAY
from bot.store.games import GameKind

DUELS = {"played": 100, "won_by_planners": 40}
AT_THE_LIMITS = {
    "standard": {"days_by_hand": 40, "days_planned": 10, "duels": DUELS},
    "war": {"days_by_hand": 30, "days_planned": 10, "duels": DUELS},
    "orders_given_for_people": 0,
}


def test_a_person_looks_in_twice_a_day_at_hours_that_vary():
    visits = list(islice(habits.visits(Random(1)), 200))
    assert visits == sorted(visits)
    assert 99 * DAY < visits[-1] < 101 * DAY
    assert len({moment % DAY for moment in visits}) > 100


@pytest.mark.parametrize("kind", [GameKind.STANDARD, GameKind.WAR])
@pytest.mark.sampled
def test_plans_play_the_first_rounds_sooner_and_every_wait_is_accounted_for(monkeypatch, kind):
    monkeypatch.setattr(table, "LAST_ROUND", 3)
    by_hand, planned = (play(Table(kind, (plans,) * 3, "test", bid_once=plans))[kind] for plans in (False, True))
    assert planned.seconds < by_hand.seconds
    assert planned.handovers.total() < by_hand.handovers.total() <= by_hand.visits
    assert planned.plans["made"] >= planned.plans["played"] > by_hand.plans.total() == 0
    for tally in (by_hand, planned):
        assert 0.99 * tally.seconds <= tally.waits.total() <= tally.seconds
        assert not tally.finished
        assert tally.computers_orders == 0


@pytest.mark.parametrize("half", ["standard", "war"])
def test_one_step_past_a_limit_misses_that_target_alone(half):
    def missed(**worse):
        return missed_targets(AT_THE_LIMITS | {half: AT_THE_LIMITS[half] | worse})

    assert missed() == []
    assert missed(days_planned=10.01) == [f"{half} days"]
    assert missed(duels=DUELS | {"won_by_planners": 39}) == [f"{half} duels"]


@pytest.mark.slow
def test_the_command_prints_its_figures_and_exits_by_its_verdict():
    result = CliRunner().invoke(app, "bench pace --games 1 --duels 2 --people 3 --jobs 1 --json")
    figures = json.loads(result.stdout)
    assert result.exit_code == (0 if figures["targets_met"] else 1)
    for way in ("days_by_hand", "days_planned"):
        assert figures["both_halves"][way] == pytest.approx(figures["standard"][way] + figures["war"][way], abs=0.02)
