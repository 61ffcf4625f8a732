"""Fit the weights to recorded duels: logistic regression on temporal-difference targets."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tuning.war.selfplay import Duel

_LAMBDA = 0.6  # how much of a position's target comes from beyond the next position
_TRUST = 300.0  # in the weights that it starts from, as so many evenly matched positions
_PASSES = 8

Floats = NDArray[np.float64]


def fit(duels: Sequence[Duel], start: Mapping[str, float]) -> dict[str, float]:
    """Fit, and hold each weight to its starting value as far as the duels say little about it."""
    rows = np.array([position for duel in duels for position in duel.positions])
    prior = np.array(list(start.values()))
    stiffness = _TRUST / 4 * (rows.var(axis=0) + 0.01)
    weights = prior.copy()
    for _ in range(_PASSES):
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (_targets(duels, chances) - chances) - stiffness * (weights - prior)
        curvature = (rows.T * (chances * (1 - chances))) @ rows + np.diag(stiffness)
        weights += np.linalg.solve(curvature, slope)
    return {name: round(float(weight), 4) for name, weight in zip(start, weights, strict=True)}


def _targets(duels: Sequence[Duel], chances: Floats) -> Floats:
    """Give each position a mean of the later positions' chances and the result, the nearer counting more."""
    targets, index = np.empty_like(chances), len(chances)
    for duel in reversed(duels):
        target = chances[index - 1] if duel.result is None else duel.result
        for _ in duel.positions:
            index -= 1
            targets[index] = target
            target = _LAMBDA * target + (1 - _LAMBDA) * chances[index]
    return targets


def rescaled(weights: Mapping[str, float], duels: Sequence[Duel], fitted: Mapping[str, float]) -> dict[str, float]:
    """Scale all weights alike, so that they are no surer of a position than the fitted ones."""
    rows = np.array([position for duel in duels for position in duel.positions])
    odds, wanted = (rows @ np.array(list(some.values())) for some in (weights, fitted))
    return {name: round(weight * float(odds @ wanted / (odds @ odds)), 4) for name, weight in weights.items()}


def log_loss(duels: Sequence[Duel], weights: Mapping[str, float]) -> float:
    """Measure how badly the weights foretell the results. Knowing nothing scores 0.693."""
    ended = [duel for duel in duels if duel.result is not None]
    odds = np.array([position for duel in ended for position in duel.positions]) @ np.array(list(weights.values()))
    results = np.array([duel.result for duel in ended for _ in duel.positions])
    return float(np.mean(np.logaddexp(0, odds) - results * odds))
