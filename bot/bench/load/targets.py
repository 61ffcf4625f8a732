"""Judge the load benchmark's figures against its targets."""

from bot.bench.report import Figures

_SAME = 1.25  # two costs count as the same up to this ratio
_FLAT = 1.05


def too_slow(figures: Figures) -> list[str]:
    """Name the speed targets that were missed at one rate."""
    acknowledged = figures["acknowledged_ms"]
    met = {
        "acknowledgements": acknowledged["p99"] <= 250 and acknowledged["max"] <= 3000,
        "turn posts": figures["turn_post_ms"]["p95"] <= 1000,
        "answers": figures["unanswered"] == 0,
    }
    return [name for name, holds in met.items() if not holds]


def missed_targets(figures: Figures) -> list[str]:
    """Name all targets that a whole run missed. A run with no battle has not shown that pictures arrive."""
    memory, cost, pictures = figures["memory_mb"], figures["order_cpu_ms"], figures["battle_pictures"]
    met = {
        "no picture dropped": pictures["posts"] > 0 and pictures["left_out"] == 0,
        "memory": memory["peak"] < 500,
        "flat memory": memory["last_third"] <= _FLAT * memory["middle_third"],
        "start": figures["ready_s"] <= 3,
        "cost by games": cost["many_games"] <= _SAME * cost["few_games"],
        "cost by round": cost["late_round"] <= _SAME * cost["many_games"],
        "no errors": figures["errors_logged"] == 0,
    }
    return too_slow(figures) + [name for name, holds in met.items() if not holds]
