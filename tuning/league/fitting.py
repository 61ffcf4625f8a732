"""Fit the handicaps of all table sizes at once: a multinomial logit, in which alike tables are held alike.

A seat's log odds of winning are the worth of a division, times the divisions that it had beyond what its faction and
its place need. The handicaps are those needs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.factions import CLOCKWISE
from rules.core.handicap import Handicaps
from tuning.league.wars import War

Floats = NDArray[np.float64]

SIZES = range(3, len(CLOCKWISE) + 1)

_SOFTNESS = 2.0
"""A war's win is shared out by the final points, e times more for so many more. Near misses so count too."""

_NOISE = 0.65  # the variance of a share of a win, beside that of a whole win
_PASSES = 12

# What is expected before any war: each value's standard deviation, in divisions.
_FACTION, _FACTION_BY_SIZE = 15.0, 3.0  # at every table; and more, alike at tables of nearly one size
_PLACE, _PLACE_BY_SIZE, _ONE_PLACE = 8.0, 2.5, 1.5  # smooth along the turn order; the same by size; and each alone
_ALIKE_SIZES, _ALIKE_PLACES = 2.0, 0.6  # in factions, and in whole turn orders
_WORTH, _WORTH_SPREAD, _WORTH_BY_SIZE = 0.06, 0.03, 0.01  # of a division, in log odds

_FACTIONS = [(size, faction) for size in SIZES for faction in range(len(CLOCKWISE))]
_PLACES = [(size, place) for size in SIZES for place in range(size)]
_VALUES = len(_FACTIONS) + len(_PLACES) + len(SIZES)


class Fit(NamedTuple):
    """For each size of table: what each faction and place needs, and what a division is worth."""

    factions: dict[int, Floats]
    places: dict[int, Floats]
    worth: dict[int, float]

    def table(self) -> dict[int, Handicaps]:
        return {size: Handicaps(_whole(self.factions[size]), _whole(self.places[size])) for size in SIZES}


def fit(wars: Sequence[War]) -> Fit:
    """Fit the factions to shares of wins, and the places to wins alone: the first wins more than its points say."""
    return _likeliest(wars, 0)._replace(factions=_likeliest(wars, _SOFTNESS).factions)


def _likeliest(wars: Sequence[War], softness: float) -> Fit:
    """Find the likeliest needs, by Fisher scoring. With no softness, only each war's winner counts."""
    expected = np.where(np.arange(_VALUES) >= _VALUES - len(SIZES), _WORTH, 0.0)
    stiffness, values = np.linalg.inv(_covariance()) * (_NOISE if softness else 1), expected.copy()
    won = [[war for war in wars if len(war.factions) == size and war.winner is not None] for size in SIZES]
    tables = [_Table(some, softness) for some in won if some]
    for _ in range(_PASSES):
        slope, curvature = stiffness @ (expected - values), stiffness.copy()
        for table in tables:
            more_slope, more_curvature = table.evidence(values)
            slope[table.columns] += more_slope
            curvature[np.ix_(table.columns, table.columns)] += more_curvature
        values += np.linalg.solve(curvature, slope)
    found = {size: values[_columns(size)] for size in SIZES}
    return Fit(
        {size: row[: len(CLOCKWISE)] for size, row in found.items()},
        {size: row[len(CLOCKWISE) : -1] for size, row in found.items()},
        {size: float(row[-1]) for size, row in found.items()},
    )


class _Table:
    """The wars of one size, as arrays by war and place."""

    def __init__(self, wars: Sequence[War], softness: float) -> None:
        size = len(wars[0].factions)
        self.columns = _columns(size)
        factions = np.eye(len(CLOCKWISE))[[war.factions for war in wars]]
        self._seats = np.concatenate([factions, np.tile(np.eye(size), (len(wars), 1, 1))], axis=2)
        self._extra = np.array([war.extra for war in wars])
        points, winners = np.array([war.points for war in wars]), np.array([war.winner for war in wars])
        self._wins = _shares(points / softness) if softness else np.eye(size)[winners]

    def evidence(self, values: Floats) -> tuple[Floats, Floats]:
        """Give the slope and the expected curvature of the log likelihood, in this size's columns."""
        needs, worth = values[self.columns[:-1]], values[self.columns[-1]]
        beyond = self._extra - self._seats @ needs
        chances = _shares(worth * beyond)
        rows = np.concatenate([-worth * self._seats, beyond[..., None]], axis=2)
        rows = (rows - (chances[..., None] * rows).sum(axis=1, keepdims=True)).reshape(-1, len(self.columns))
        return rows.T @ self._wins.ravel(), (rows.T * chances.ravel()) @ rows


def _columns(size: int) -> list[int]:
    """Find a size's factions, places and worth among all the values."""
    sizes = [of for of, _ in _FACTIONS + _PLACES] + list(SIZES)
    return [column for column, of in enumerate(sizes) if of == size]


def _covariance() -> Floats:
    sizes, factions = np.array(_FACTIONS).T
    of_factions = (factions[:, None] == factions) * (_FACTION**2 + _FACTION_BY_SIZE**2 * _alike(sizes / _ALIKE_SIZES))
    sizes, places = np.array(_PLACES).T
    along = _alike(places / (sizes - 1) / _ALIKE_PLACES)
    of_places = along * (_PLACE**2 + _PLACE_BY_SIZE**2 * _alike(sizes / _ALIKE_SIZES))
    of_places += _ONE_PLACE**2 * np.eye(len(_PLACES))
    of_worths = _WORTH_SPREAD**2 + _WORTH_BY_SIZE**2 * _alike(np.array(SIZES) / _ALIKE_SIZES)
    covariance, start = np.zeros((_VALUES, _VALUES)), 0
    for block in (of_factions, of_places, of_worths):
        covariance[start : start + len(block), start : start + len(block)] = block
        start += len(block)
    return covariance


def _alike(positions: Floats) -> Floats:
    """Correlate each two positions by how near they are, from 1 down to a half at a distance of 1."""
    distances = np.sqrt(3) * np.abs(positions[:, None] - positions)
    return np.asarray((1 + distances) * np.exp(-distances))


def _shares(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _whole(needs: Floats) -> tuple[int, ...]:
    """Round to whole divisions, from 0. Only differences matter, so first shift all to where rounding errs least."""
    shifted = min((needs + shift / 20 for shift in range(20)), key=lambda some: float(np.var(some - some.round())))
    return tuple(int(need) for need in shifted.round() - shifted.round().min())
