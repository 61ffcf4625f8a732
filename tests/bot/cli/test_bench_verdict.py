import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from bot.bench.load.run import missed_targets
from bot.cli.main import app

AT_THE_LIMITS = {
    "acknowledged_ms": {"p99": 250, "max": 3000},
    "turn_post_ms": {"p95": 1000},
    "unanswered": 0,
    "memory_mb": {"peak": 499, "middle_third": 400, "last_third": 420},
    "ready_s": 3,
    "order_cpu_ms": {"few_games": 16, "many_games": 20, "late_round": 25},
    "errors_logged": 0,
    "handovers": 1,
    "expert": {"rounds": 1, "share_of_time": 0.95},
    "panel_pictures": {"panels": 5, "left_out": 0},
    "battle_pictures": {"posts": 5, "late": 5, "left_out": 0},
}


@pytest.mark.parametrize(
    ("figure", "part", "target"),
    [
        ("acknowledged_ms", "p99", "acknowledgements"),
        ("acknowledged_ms", "max", "acknowledgements"),
        ("turn_post_ms", "p95", "turn posts"),
        ("unanswered", None, "answers"),
        ("memory_mb", "peak", "memory"),
        ("memory_mb", "last_third", "flat memory"),
        ("ready_s", None, "start"),
        ("order_cpu_ms", "many_games", "cost by games"),
        ("order_cpu_ms", "late_round", "cost by round"),
        ("battle_pictures", "left_out", "no picture dropped"),
        ("errors_logged", None, "no errors"),
    ],
)
def test_one_step_past_a_limit_misses_that_target_alone(figure, part, target):
    value = AT_THE_LIMITS[figure]
    worse = value | {part: value[part] + 1} if part else value + 1
    assert missed_targets(AT_THE_LIMITS) == []
    assert missed_targets(AT_THE_LIMITS | {figure: worse}) == [target]


@pytest.mark.parametrize("expert", [{"rounds": 0, "share_of_time": 1}, {"rounds": 9, "share_of_time": 0.94}])
def test_a_run_in_which_expert_was_stuck_or_idle_has_not_shown_that_its_thinking_is_harmless(expert):
    assert missed_targets(AT_THE_LIMITS | {"expert": expert}) == ["expert thinking"]


def test_a_run_without_battles_has_not_shown_that_no_picture_is_dropped():
    assert missed_targets(AT_THE_LIMITS | {"battle_pictures": {"posts": 0, "left_out": 0}}) == ["no picture dropped"]


def test_a_panel_without_its_mat_is_a_dropped_picture():
    assert missed_targets(AT_THE_LIMITS | {"panel_pictures": {"panels": 5, "left_out": 1}}) == ["no picture dropped"]


def test_a_run_without_a_handover_misses_its_targets():
    assert missed_targets(AT_THE_LIMITS | {"handovers": 0}) == ["handovers"]


def measured(subject, met):
    """The function that measures the subject, and one that gives such figures at once."""

    async def load(*_):
        return AT_THE_LIMITS | {"unanswered": int(not met)}

    async def crash(_):
        return Counter(kills=1, old_buttons_tapped=1, interactions_resent=1, handovers=1, orders_lost=int(not met))

    drawn = dict.fromkeys(("width", "height", "format", "map_ms", "slowest_ms", "map_bytes", "first_ms"), 1)
    drawn |= dict.fromkeys(("standard_map_ms", "standard_map_bytes", "mat_ms", "mat_bytes"), 1)
    drawn |= dict.fromkeys(("map_ratio", "map_encode_ms", "standard_map_ratio", "standard_map_encode_ms"), 1)
    played = {"orders_per_s": 1, "chess_moves_per_s": 1, "ratio": 1, "standard_orders_per_s": 1, "standard_ratio": 1}
    return {
        "rules": ("bot.bench.orders._rules", lambda _: played | {"target_met": met}),
        "map": ("bot.bench.maps._measure", lambda _: drawn | {"target_met": met}),
        "load": ("bot.bench.load.run.load", load),
        "crash": ("bot.bench.crash.run.crash_in_parallel", crash),
    }[subject]


@pytest.mark.parametrize("met", [True, False])
@pytest.mark.parametrize("subject", ["", "rules", "map", "load", "crash"])
def test_a_missed_target_exits_with_1_after_the_figures(monkeypatch, subject, met):
    monkeypatch.setattr(*measured(subject or "rules", met))
    printed, as_json = (CliRunner().invoke(app, f"bench {subject} {flag}") for flag in ("", "--json"))
    assert printed.exit_code == as_json.exit_code == (0 if met else 1)
    assert ("met" if met else "missed") in printed.stdout.splitlines()[-1]
    figures = json.loads(as_json.stdout)
    assert figures.get("target_met", figures.get("targets_met")) is met
