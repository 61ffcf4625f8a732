"""Move a network's weights toward the targets that recorded games give, by Adam."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.computer.standard.judging.network import PER_POINT, Rows

Array: TypeAlias = NDArray[np.float32]
Counts: TypeAlias = NDArray[np.uint8]
Played = TypeVar("Played")

_FIRST_SIZE = 0.04  # of the weights
_FEWEST = 400  # games; with fewer the weights shrink no faster
_PLAIN_PACE = 3.0  # how much faster the weights of the plain sum move
_MOMENTUM, _MEMORY, _AVERAGING = 0.9, 0.995, 0.995


class Descent(ABC, Generic[Played]):
    """Holds the weights, with a row for each input. The first is the one that is always present."""

    lesson = 256  # positions for each step
    fading = 0.5  # how far the weights shrink while it learns from as many games as it has to learn from

    def __init__(self, inputs: int, units: int, seed: int, start: Rows | None = None) -> None:
        self.inputs, self._random = inputs, np.random.default_rng(seed)
        self._weights = self._random.normal(0, _FIRST_SIZE, (inputs, 1 + units)).astype(np.float32)
        if start:
            self._weights[: len(start)] = np.array(list(start.values())) / PER_POINT
        self._fresh = not start
        self._signs = np.array([0] + [1] * (units // 2) + [-1] * (units // 2), np.float32)
        self._paces = np.array([_PLAIN_PACE] + [1] * units, np.float32)
        self._averaged = self._weights.copy()  # over the last steps: these play, and give the targets
        self._slope, self._size, self._steps = np.zeros_like(self._weights), np.zeros_like(self._weights), 0

    @abstractmethod
    def examples(self, games: Sequence[Played]) -> tuple[Counts, Array]:
        """List the positions that were reached, and their targets."""

    def errors(self, outputs: Array, targets: Array) -> Array:
        return outputs - targets

    def rows(self, names: Sequence[str]) -> Rows:
        return dict(zip(names, np.rint(self._averaged * PER_POINT).astype(int).tolist(), strict=False))

    def learn(self, games: Sequence[Played], rate: float, out_of: int) -> float:
        """Go once through a sample out of so many games, and give the root mean square of the errors, in points."""
        counts, targets = self.examples(games)
        usual = counts[:: 1 + len(counts) // 2000].mean(axis=0, dtype=np.float32)
        usual[0] = 0
        if self._fresh:  # each unit begins with its bend among the usual positions
            self._weights[0] -= usual @ self._weights
            self._weights[0, 0], self._fresh = self._weights[0, 0] + targets.mean(), False
        order = self._random.permutation(len(counts))
        lessons = np.array_split(order, 1 + len(order) // self.lesson)
        fading = self.fading * len(games) / max(_FEWEST, out_of) / len(lessons)
        errors = [self._step(counts[some], targets[some], usual, rate, fading) for some in lessons]
        return float(np.sqrt(np.mean(errors)))

    def estimate(self, counts: Counts) -> Array:
        return self._output(counts.astype(np.float32) @ self._averaged)

    def _output(self, sums: Array) -> Array:
        return np.asarray(sums[:, 0] + np.abs(sums) @ self._signs)

    def _step(self, counts: Counts, targets: Array, usual: Array, rate: float, fading: float) -> float:
        """Take one step. It counts each input from its usual amount, so that a change of its weight shifts no mean."""
        inputs = counts.astype(np.float32)
        sums = inputs @ self._weights
        errors = self.errors(self._output(sums), targets)
        blame = np.sign(sums) * self._signs
        blame[:, 0] = 1
        blame *= errors[:, None] / len(errors)
        slope = inputs.T @ blame - np.outer(usual, blame.sum(axis=0))
        self._steps += 1
        self._slope += (1 - _MOMENTUM) * (slope - self._slope)
        self._size += (1 - _MEMORY) * (slope * slope - self._size)
        change = rate * self._slope / (np.sqrt(self._size / (1 - _MEMORY**self._steps)) + 1e-2) * self._paces
        change[1:] += fading * self._weights[1:] / self._paces**2
        change[0] -= usual @ change
        self._weights -= change
        self._averaged += max(1 - _AVERAGING, 1 / self._steps) * (self._weights - self._averaged)
        return float(np.mean(errors * errors))


def save(rows: Rows, out: Path) -> None:
    """Write a network's file, with a line for each input."""
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(row, separators=(',', ':'))}" for name, row in rows.items())
    out.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
