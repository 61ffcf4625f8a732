"""Play the benchmark's games and duels, and work out its figures and its verdict."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from bot.bench.pace.table import Table, play
from bot.bench.pace.tally import Tally
from bot.bench.parallel import in_processes
from bot.bench.report import Figures
from bot.games.clock.pace import DAY
from bot.store.games import GameKind

_HALVES = (GameKind.STANDARD, GameKind.WAR)  # each is also its engine's name
_TIMES_FASTER = {GameKind.STANDARD: 4, GameKind.WAR: 3}
_LEAST_DUELS_WON = 0.4

Game = dict[str, Tally]


def measure(games: int, duels: int, people: int, seed: int, jobs: int) -> Figures:
    """Play each game by hand and with plans. Each duel's deal is played twice, with the planner in either seat."""
    tables = {
        way: [Table(GameKind.BOTH, (plans,) * people, f"{seed} {n}", plans and people > 2) for n in range(games)]
        for way, plans in (("planned", True), ("by_hand", False))
    } | {
        half.value: [Table(half, (n % 2 == 0, n % 2 == 1), f"{seed} duel {n // 2}") for n in range(duels)]
        for half in _HALVES
    }
    results = iter(list(in_processes(play, [table for group in tables.values() for table in group], jobs)))
    played = {name: [next(results) for _ in group] for name, group in tables.items()}
    ways = {way: played[way] for way in ("by_hand", "planned")}
    return {
        "games": games,
        "people": people,
        **{half.value: _half(half, ways) | {"duels": _duels([one[half] for one in played[half]])} for half in _HALVES},
        "both_halves": {f"days_{way}": _days(map(_seconds, group)) for way, group in ways.items()},
        "orders_given_for_people": sum(
            tally.computers_orders for group in played.values() for game in group for tally in game.values()
        ),
    }


def missed_targets(figures: Figures) -> list[str]:
    met = {"every order by its player": figures["orders_given_for_people"] == 0}
    for half in _HALVES:
        own = figures[half]
        met[f"{half} days"] = own["days_planned"] * _TIMES_FASTER[half] <= own["days_by_hand"]
        met[f"{half} duels"] = own["duels"]["won_by_planners"] >= _LEAST_DUELS_WON * own["duels"]["played"]
    return [name for name, is_met in met.items() if not is_met]


def _half(half: str, ways: dict[str, list[Game]]) -> Figures:
    tallies = {way: [game[half] for game in group if half in game] for way, group in ways.items()}
    days = {f"days_{way}": _days(one.seconds for one in group) for way, group in tallies.items()}
    return days | {way: _way(group) for way, group in tallies.items()} | {"plans": _plans(tallies["planned"])}


def _way(tallies: Sequence[Tally]) -> Figures:
    """Give medians, but means for the handovers and the days that they cost, so that their kinds add up."""
    handovers, waits = _total(one.handovers for one in tallies), _total(one.waits for one in tallies)
    seconds = [one.seconds for one in tallies]
    return {
        "days": {"least": _days([min(seconds)]), "median": _days(seconds), "most": _days([max(seconds)])},
        "rounds": median(one.rounds for one in tallies),
        "days_a_round": _days(one.seconds // max(1, one.rounds) for one in tallies),
        "visits": median(one.visits for one in tallies),
        "handovers": {kind: round(number / len(tallies), 1) for kind, number in handovers.most_common()},
        "days_waited_for": {kind: round(waits[kind] / len(tallies) / DAY, 1) for kind, _ in handovers.most_common()},
        "unfinished": sum(not one.finished for one in tallies),
    }


def _plans(tallies: Sequence[Tally]) -> Figures:
    """Count the plans. One is dropped if its turn came and it was not played, whether or not its fallback was.

    The others that were made were replaced by their owner, or outlived the half.
    """
    plans = _total(one.plans for one in tallies)
    dropped = plans["fell_back"] + plans["stopped"]
    counts = {fate: plans[fate] for fate in ("made", "played", "fell_back", "stopped")}
    return counts | {"share_dropped": round(dropped / max(1, dropped + plans["played"]), 3)}


def _duels(tallies: Sequence[Tally]) -> Figures:
    """Count only outright wins as the planners'."""
    shares = [one.planners_share for one in tallies]
    return {
        "played": len(shares),
        "won_by_planners": shares.count(1),
        "won_by_hand": shares.count(0),
        "planners_share": round(shares.count(1) / len(shares), 3),
        "turns_by_plan": round(_turns_by_plan(tallies) / sum(one.rounds for one in tallies), 3),
    }


def _turns_by_plan(tallies: Sequence[Tally]) -> int:
    return sum(one.plans["played"] + one.plans["fell_back"] for one in tallies)


def _total(counters: Iterable[Counter[str]]) -> Counter[str]:
    return sum(counters, Counter())


def _seconds(game: Game) -> int:
    return sum(tally.seconds for tally in game.values())


def _days(seconds: Iterable[int]) -> float:
    return round(median(seconds) / DAY, 2)
