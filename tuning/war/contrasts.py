"""Fit the weights to duels and their branches.

A duel says which positions win. A branch says what one choice changed, all else being equal.
"""

from collections.abc import Container, Iterator, Mapping, Sequence

import numpy as np

from tuning.war.fitting import Floats
from tuning.war.forks import BRANCH_TURNS, Line

_DUEL_LAMBDA, _BRANCH_LAMBDA = 0.7, 0.6  # how much of a target comes from beyond the next position
_CONTRASTED = 2  # the first so many positions of a branch are fitted against the duel's
_CONTRAST = 3.0  # how much such a pair counts, in positions
_TRUST = 2000.0  # in the weights that it starts from, as so many evenly matched positions
_HELD = 1e6  # times as much, in a weight that is not to be fitted
_PASSES = 10
_RESULTS = (0.0, 0.5, 1.0)


def fit(duels: Sequence[Sequence[Line]], start: Mapping[str, float], held: Container[str] = ()) -> dict[str, float]:
    """Fit by temporal differences, and hold each weight to its starting value as far as the duels say little of it."""
    sides = np.array([position for duel in duels for line in duel for position in line.positions])
    rows, prior = sides[:, 0] - sides[:, 1], np.array(list(start.values()))
    trunks, pairs = _numbered(duels, len(rows))
    stiffness, weights = _TRUST / 4 * (rows.var(axis=0) + 0.01), prior.copy()
    stiffness *= [_HELD if name in held else 1 for name in start]
    for _ in range(_PASSES):
        chances = np.concatenate([1 / (1 + np.exp(-rows @ weights)), _RESULTS])
        slope, curvature = stiffness * (prior - weights), np.diag(stiffness)
        for features, errors, spreads in (*_levels(rows, chances, trunks), *_contrasts(rows, chances, pairs)):
            slope, curvature = slope + features.T @ errors, curvature + (features.T * spreads) @ features
        weights += np.linalg.solve(curvature, slope)
    return {name: round(float(weight), 4) for name, weight in zip(start, weights, strict=True)}


def _numbered(duels: Sequence[Sequence[Line]], count: int) -> tuple[list[list[int]], list[list[list[int]]]]:
    """Number the `count` positions, and the results after them. Give the duels, and each branch beside its duel."""
    trunks, pairs, first = list[list[int]](), list[list[list[int]]](), 0
    for duel in duels:
        for line in duel:
            numbers = list(range(first, first := first + len(line.positions)))
            numbers.append(numbers[-1] if line.result is None else count + _RESULTS.index(line.result))
            if line is duel[0]:
                trunks.append(numbers)
            elif line.positions and line.start < len(duel[0].positions):
                both = trunks[-1][line.start :], numbers
                pairs.append([(one + one[-1:] * BRANCH_TURNS)[:BRANCH_TURNS] for one in both])
    return trunks, pairs


def _levels(rows: Floats, chances: Floats, trunks: list[list[int]]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Yield each duel's features, how far its positions' chances are below their targets, and their variances."""
    for numbers in trunks:
        course = chances[numbers]
        yield rows[numbers[:-1]], (_targets(course, _DUEL_LAMBDA) - course[:-1]), (course * (1 - course))[:-1]


def _contrasts(rows: Floats, chances: Floats, pairs: list[list[list[int]]]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Yield the same for the differences between the duels and their branches."""
    numbers = np.array(pairs, dtype=int).reshape(-1, 2, BRANCH_TURNS).transpose(1, 2, 0)
    leads, variances = chances[numbers[0]] - chances[numbers[1]], (chances * (1 - chances))[numbers].mean(axis=0)
    errors = _targets(leads, _BRANCH_LAMBDA) - leads[:-1]
    for turn in range(_CONTRASTED):
        going = (numbers[:, turn] < len(rows)).all(axis=0)
        duel, branch = rows[numbers[:, turn, going]]
        yield duel - branch, _CONTRAST * errors[turn, going], _CONTRAST * variances[turn, going]


def _targets(course: Floats, later: float) -> Floats:
    """Give each value but the last a mean of those after it, the nearer counting more."""
    targets = course[1:].copy()
    for index in reversed(range(len(targets) - 1)):
        targets[index] = later * targets[index + 1] + (1 - later) * targets[index]
    return targets
