import pytest

from bot.bench.serving import missed_under_load

AT_THE_LIMITS = {
    "acknowledged_ms": {"p99": 250, "max": 3000},
    "turn_post_ms": {"p95": 1000},
    "unanswered": 0,
    "memory_mb": {"peak": 499, "middle_third": 400, "last_third": 420},
    "ready_s": 3,
    "order_cpu_ms": {"few_games": 16, "many_games": 20, "late_round": 25},
    "errors_logged": 0,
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
        ("errors_logged", None, "no errors"),
    ],
)
def test_one_step_past_a_limit_misses_that_target_alone(figure, part, target):
    value = AT_THE_LIMITS[figure]
    worse = value | {part: value[part] + 1} if part else value + 1
    assert missed_under_load(AT_THE_LIMITS) == []
    assert missed_under_load(AT_THE_LIMITS | {figure: worse}) == [target]
