"""The figures of a series of wars, as `--json` prints them. Every interval is at 95% confidence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean
from typing import Any, TypeAlias

from bot.cli.simulate.forecasts import Forecast
from bot.cli.simulate.wars import LAST_ROUND, Record, Series

Figures: TypeAlias = dict[str, Any]

_Z = NormalDist().inv_cdf(0.975)
_BANDS = 10


def rate(count: int, of: int) -> Figures:
    """With Wilson's score interval."""
    centre, spread = count + _Z**2 / 2, _Z * sqrt(count * (of - count) / of + _Z**2 / 4)
    low, high = (round(abs(bound) / (of + _Z**2), 4) for bound in (centre - spread, centre + spread))
    return {"count": count, "of": of, "rate": round(count / of, 4), "interval": [low, high]}


class Totals:
    """What is kept of the records, so that a long series does not hold every war in memory."""

    def __init__(self, series: Series) -> None:
        self._series = series
        self._rounds: list[int] = []
        self._endings: Counter[str] = Counter()
        self._wins: Counter[str | int] = Counter()  # by player, faction and place
        self._played: Counter[str] = Counter()
        self._seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._forecasts: list[Forecast] = []

    def add(self, record: Record) -> None:
        self._rounds.append(record.last.round)
        self._endings[record.last.result.ending if record.last.result else "unfinished"] += 1
        self._played.update(record.seats.keys())
        if winner := record.winner:
            self._wins.update((record.seats[winner], winner, list(record.seats).index(winner) + 1, "all"))
        for level, seconds in record.seconds.items():
            self._seconds[level] += seconds
        self._seconds["odds"] += record.forecaster.seconds
        self._forecasts += record.forecaster.forecasts

    def figures(self) -> Figures:
        series, games, unfinished = self._series, len(self._rounds), self._endings["unfinished"]
        levels, places = list(dict.fromkeys(series.players)), range(1, len(series.players) + 1)
        factions = [faction for faction in series.factions if self._played[faction]]
        found = {
            "games": games,
            "wins": {level: self._wins[level] for level in levels},
            "draws": games - unfinished - self._wins["all"],
            "unfinished": unfinished,
            "players": series.players,
            "seed": series.seed,
            "deal": series.deal,
            "house_rules": series.house_rules.model_dump(),
            "rounds": _lengths(sorted(self._rounds)),
            "within_40_rounds": rate(sum(rounds <= LAST_ROUND for rounds in self._rounds), games),
            "endings": {ending: rate(count, games) for ending, count in sorted(self._endings.items())},
            "by_player": {level: rate(self._wins[level], games) for level in levels},
            "by_faction": {faction: rate(self._wins[faction], self._played[faction]) for faction in factions},
            "by_place": {place: rate(self._wins[place], games) for place in places},
            "cpu_ms": {name: _times(sorted(seconds)) for name, seconds in self._seconds.items() if seconds},
        }
        return found | ({"odds": _bands(self._forecasts)} if series.odds else {})


def _quantile(ordered: Sequence[float], share: float) -> float:
    return ordered[ceil(share * len(ordered)) - 1]


def _lengths(rounds: list[int]) -> Figures:
    """An unfinished war counts as one round longer than it was played. The median's interval is by order statistics."""
    middle, spread = len(rounds) / 2, _Z * sqrt(len(rounds)) / 2
    return {
        "median": _quantile(rounds, 0.5),
        "interval": [rounds[max(0, floor(middle - spread) - 1)], rounds[min(len(rounds) - 1, ceil(middle + spread))]],
        "quartiles": [_quantile(rounds, 0.25), _quantile(rounds, 0.75)],
        "longest": rounds[-1],
    }


def _times(seconds: list[float]) -> Figures:
    shares = {"median": 0.5, "p99": 0.99, "longest": 1}
    return {"count": len(seconds)} | {name: round(1000 * _quantile(seconds, at), 1) for name, at in shares.items()}


def _bands(forecasts: list[Forecast]) -> list[Figures]:
    """There is no interval, because the forecasts of one battle share its outcome."""
    bands = defaultdict(list)
    for forecast in forecasts:
        bands[min(_BANDS - 1, int(forecast.chance * _BANDS))].append(forecast)
    return [
        {
            "band": [band / _BANDS, (band + 1) / _BANDS],
            "count": len(within),
            "stated": round(fmean(forecast.chance for forecast in within), 4),
            "won": round(fmean(forecast.won for forecast in within), 4),
        }
        for band, within in sorted(bands.items())
    ]
