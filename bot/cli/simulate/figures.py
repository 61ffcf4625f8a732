"""Work out the figures of a series of games, as `--json` prints them. Every interval is at 95% confidence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean
from typing import Any, TypeAlias

from bot.cli.simulate.forecasts import Forecast
from bot.cli.simulate.games import LAST_ROUND, GameRecord, Series
from bot.cli.simulate.halves import Halves
from rules.war.state import Ending

Figures: TypeAlias = dict[str, Any]

_Z = NormalDist().inv_cdf(0.975)
_BANDS, _PLAN_BANDS = 10, 5
_FEW_TURNS = 4


def rate(count: int, of: int) -> Figures:
    """Give a share, with Wilson's score interval."""
    centre, spread = count + _Z**2 / 2, _Z * sqrt(count * (of - count) / of + _Z**2 / 4)
    low, high = (round(abs(bound) / (of + _Z**2), 4) for bound in (centre - spread, centre + spread))
    return {"count": count, "of": of, "rate": round(count / of, 4), "interval": [low, high]}


class Totals:
    """Adds up the games of a series, so that a long one does not hold every record in memory."""

    def __init__(self, series: Series) -> None:
        self._series = series
        self._games = self._ended_in_time = 0
        self._rounds: list[int] = []  # of the last half that the series plays
        self._endings: Counter[str] = Counter()
        self._wins: Counter[str | int] = Counter()  # by player, faction and place
        self._played: Counter[str] = Counter()
        self._seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._forecasts: list[Forecast] = []
        self._plan_forecasts: defaultdict[tuple[str, str], list[Forecast]] = defaultdict(list)
        self._standard_rounds: list[int] = []
        self._standard_wins: Counter[str] = Counter()
        self._winning_scores: list[int] = []
        self._complete_victories = 0
        self._decided = self._out = self._out_early = 0

    def add(self, record: GameRecord) -> None:
        last = record.standard if self._series.halves is Halves.STANDARD else record.war
        result = last.result if last else None
        self._games += 1
        self._rounds += [last.round] if last else []
        self._ended_in_time += bool(last and result and last.round <= LAST_ROUND)
        self._endings[result.ending if result else "unfinished"] += 1
        self._played.update(record.seats.keys())
        if winner := result.winner if result else None:
            self._wins.update((record.seats[winner], winner, list(record.seats).index(winner) + 1, "all"))
        if war := record.war:
            self._decided += bool(war.result and war.result.winner and war.result.ending is not Ending.ROUND_LIMIT)
            out = [faction for faction, army in war.armies.items() if not army.in_war]
            self._out += len(out)
            self._out_early += sum(record.war_turns[faction] < _FEW_TURNS for faction in out)
        if record.standard:
            self._standard_rounds.append(record.standard.round)
        if record.standard and record.standard.result:
            first = record.standard.result.standings[0]
            self._winning_scores.append(first.score)
            self._standard_wins[record.seats[first.faction]] += 1
            self._complete_victories += first.faction is winner
        for level, seconds in record.seconds.items():
            self._seconds[level] += seconds
        self._seconds["odds"] += record.forecaster.seconds
        self._forecasts += record.forecaster.forecasts
        self._seconds["plan odds"] += record.plan_trials.seconds
        for half, plan, forecast in record.plan_trials.forecasts:
            self._plan_forecasts[half, plan].append(forecast)

    def figures(self) -> Figures:
        """Work out the figures of the games added so far. Wins, rounds and endings are those of the last half."""
        series, games, unfinished = self._series, self._games, self._endings["unfinished"]
        levels, places = list(dict.fromkeys(series.players)), range(1, len(series.players) + 1)
        factions = [faction for faction in series.factions if self._played[faction]]
        found = {
            "games": games,
            "wins": {level: self._wins[level] for level in levels},
            "draws": games - unfinished - self._wins["all"],
            "unfinished": unfinished,
            "players": series.players,
            "seed": series.seed,
            "halves": series.halves,
            "deal": series.deal if series.halves is Halves.WAR else None,
            "house_rules": series.house_rules.model_dump(),
            "rounds": _distribution(self._rounds, "longest"),
            "within_40_rounds": rate(self._ended_in_time, games),
            "endings": {ending: rate(count, games) for ending, count in sorted(self._endings.items())},
            "by_player": {level: rate(self._wins[level], games) for level in levels},
            "by_faction": {faction: rate(self._wins[faction], self._played[faction]) for faction in factions},
            "by_place": {place: rate(self._wins[place], games) for place in places},
            "cpu_ms": {name: _times(sorted(seconds)) for name, seconds in self._seconds.items() if seconds},
        }
        if series.halves is not Halves.STANDARD:
            found["decided_before_limit"] = rate(self._decided, games)
            found["out_of_the_war"] = rate(self._out, self._played.total())
            found["out_before_fourth_turn"] = rate(self._out_early, self._played.total())
        if series.halves is not Halves.WAR:
            found["standard_rounds"] = _distribution(self._standard_rounds, "longest")
            found["winning_score"] = _distribution(self._winning_scores, "highest")
        if series.halves is Halves.BOTH:
            found["standard_by_player"] = {level: rate(self._standard_wins[level], games) for level in levels}
            found["complete_victories"] = rate(self._complete_victories, games)
        if series.odds:
            found["odds"] = _bands(self._forecasts, _BANDS)
            found["plan_odds"] = [
                {"half": half, "plan": plan, **_calibration(forecasts), "bands": _bands(forecasts, _PLAN_BANDS)}
                for (half, plan), forecasts in self._plan_forecasts.items()
            ]
        return found


def _quantile(ordered: Sequence[float], share: float) -> float:
    return ordered[ceil(share * len(ordered)) - 1]


def _distribution(values: list[int], greatest: str) -> Figures:
    """Give the median with its interval by order statistics, the quartiles, and the maximum under this key."""
    if not values:
        return dict.fromkeys(("median", "interval", "quartiles", greatest))
    ordered, middle, spread = sorted(values), len(values) / 2, _Z * sqrt(len(values)) / 2
    low, high = max(0, floor(middle - spread) - 1), min(len(values) - 1, ceil(middle + spread))
    return {
        "median": _quantile(ordered, 0.5),
        "interval": [ordered[low], ordered[high]],
        "quartiles": [_quantile(ordered, 0.25), _quantile(ordered, 0.75)],
        greatest: ordered[-1],
    }


def _times(seconds: list[float]) -> Figures:
    shares = {"median": 0.5, "p99": 0.99, "longest": 1}
    return {"count": len(seconds)} | {name: round(1000 * _quantile(seconds, at), 1) for name, at in shares.items()}


def _bands(forecasts: list[Forecast], many: int) -> list[Figures]:
    """Group the forecasts by stated chance. There is no interval, since those of one battle share its outcome."""
    bands = defaultdict(list)
    for forecast in forecasts:
        bands[min(many - 1, int(forecast.chance * many))].append(forecast)
    return [
        {"band": [band / many, (band + 1) / many], **_calibration(within)} for band, within in sorted(bands.items())
    ]


def _calibration(forecasts: list[Forecast]) -> Figures:
    return {
        "count": len(forecasts),
        "stated": round(fmean(forecast.chance for forecast in forecasts), 4),
        "won": round(fmean(forecast.won for forecast in forecasts), 4),
    }
