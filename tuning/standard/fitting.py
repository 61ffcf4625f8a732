"""Move the weights toward what a batch of samples shows, by ridge regression on their errors."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.computer.standard.judging.weights import HORIZONS, Weights, blend
from tuning.standard.selfplay import Sample

Array: TypeAlias = NDArray[np.float64]

_STEPS = 40
_INERTIA = 50  # the samples that it takes to move a weight's best fit half of the way
_OWN_PART = 0.6  # how freely one horizon's weight moves by itself, against all of a feature's together


def fit(weights: Weights, samples: Sequence[Sample], rate: float) -> dict[str, list[float]]:
    """Find new weights. They go the share `rate` of the way to the best fit, so that many batches are averaged."""
    names = sorted({name for sample in samples for name in sample.names}.union(weights))
    index, knots = {name: number for number, name in enumerate(names)}, len(HORIZONS)
    counts = np.array([len(sample.names) for sample in samples])
    starts = np.cumsum(counts) - counts
    below, share = (np.array(part) for part in zip(*[blend(sample.horizon) for sample in samples], strict=True))
    cells = np.array([index[name] for sample in samples for name in sample.names]) * knots + np.repeat(below, counts)

    def predict(table: Array) -> Array:
        flat = table.ravel()
        low, high = np.add.reduceat(flat[cells], starts), np.add.reduceat(flat[1:][cells], starts)
        return np.asarray(low + share * (high - low))

    def blame(errors: Array) -> Array:
        low, high = (
            np.bincount(cells, np.repeat(errors * part, counts), len(names) * knots) for part in (1 - share, share)
        )
        return np.asarray(low + np.roll(high, 1), dtype=np.float64).reshape(-1, knots)

    coupling = np.linalg.inv(np.ones((knots, knots)) + _OWN_PART**2 * np.eye(knots)) * _INERTIA
    old = np.array([weights.get(name, [0.0] * knots) for name in names])
    errors = np.array([sample.target - sample.worth for sample in samples])
    blocks = np.linalg.inv(blame(np.ones(len(samples)))[:, :, None] * np.eye(knots) + coupling)
    change = _solve(
        lambda table: blame(predict(table)) + table @ coupling,
        blame(errors),
        lambda table: np.einsum("fij,fj->fi", blocks, table),
    )
    return {
        name: [round(float(weight), 3) for weight in row] for name, row in zip(names, old + rate * change, strict=True)
    }


def _solve(apply: Callable[[Array], Array], wanted: Array, precondition: Callable[[Array], Array]) -> Array:
    """Solve `apply(x) = wanted` by conjugate gradients."""
    found, residual = np.zeros_like(wanted), wanted
    direction = scaled = precondition(residual)
    size = float(np.sum(residual * scaled))
    for _ in range(_STEPS):
        if size < 1e-9:
            break
        applied = apply(direction)
        step = size / float(np.sum(direction * applied))
        found, residual = found + step * direction, residual - step * applied
        scaled = precondition(residual)
        size, last = float(np.sum(residual * scaled)), size
        direction = scaled + size / last * direction
    return found
