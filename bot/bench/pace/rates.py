"""Measure what a round costs tables of each size, for the lobby's estimate of a game's length."""

from collections.abc import Sequence

from bot.bench.pace.table import Table, play
from bot.bench.pace.tally import Tally
from bot.bench.parallel import in_processes
from bot.bench.report import Figures
from bot.games.clock.pace import DAY
from bot.games.lobby.estimate import Way, estimate
from bot.store.games import GameKind
from rules.core.house_rules import PRESETS

_PRESETS = ("classic", "campaign")
_MOST_ERROR = 1.5  # as a factor, either way


def measure(games: int, sizes: Sequence[int], ways: Sequence[Way], seed: int, jobs: int) -> Figures:
    """Play both halves at each size and in each way, with the two presets in turn."""
    return {way.value: {f"{people} people": _size(people, way, games, seed, jobs) for people in sizes} for way in ways}


def missed_targets(figures: Figures) -> list[str]:
    return [
        f"the estimate for {size}, {way}"
        for way, sizes in figures.items()
        for size, own in sizes.items()
        if not 1 / _MOST_ERROR <= own["days_estimated"] / own["days"] <= _MOST_ERROR
    ]


def _size(people: int, way: Way, games: int, seed: int, jobs: int) -> Figures:
    plans, once = (way is Way.PLANNED,) * people, way is Way.BID_ONCE or (way is Way.PLANNED and people > 2)
    tables = [
        Table(GameKind.BOTH, plans, f"{seed} length {n}", once, PRESETS[_PRESETS[n % len(_PRESETS)]])
        for n in range(games)
    ]
    played = list(in_processes(play, tables, jobs))
    expected = [estimate(table.kind, table.house_rules, people, people, way).days for table in tables]
    return {
        "days": round(sum(half.seconds for game in played for half in game.values()) / games / DAY, 1),
        "days_estimated": round(sum(expected) / games, 1),
        **{half: _rates([game[half] for game in played if half in game]) for half in ("standard", "war")},
    }


def _rates(halves: Sequence[Tally]) -> Figures:
    rounds = sum(one.rounds for one in halves)
    return {
        "rounds": round(rounds / len(halves), 1),
        "days_a_round": round(sum(one.seconds for one in halves) / rounds / DAY, 2),
        "handovers_a_round": round(sum(one.handovers.total() for one in halves) / rounds, 1),
    }
