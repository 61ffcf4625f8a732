"""The small neural network by which `expert` prices a position, in plain Python.

Each input has a row of whole-number weights, and the rows of the inputs that are present are added up. The output is
the first sum, plus the sizes of half of the others, less the sizes of the rest. A row is packed into one long integer,
so that a single addition adds all of it.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from struct import Struct
from typing import TypeAlias

Rows: TypeAlias = Mapping[str, Sequence[int]]

PER_POINT = 500
"""The weight that stands for one point of the score."""

_BITS = 32  # for each weight in a packed row


def growth(rivals: int) -> float:
    """Give what the network takes one more turn to cost: the points that the best of so many rivals adds in it."""
    return 7.0 if rivals == 1 else 9.5


class Network:
    """One set of weights. An input that has no row counts for nothing."""

    def __init__(self, rows: Rows) -> None:
        length = len(next(iter(rows.values())))
        self._layout, self._middle = Struct(f"<{length}i"), 1 + length // 2
        self._signs = sum(1 << (_BITS * (place + 1) - 1) for place in range(length))
        self._rows = {name: self._packed(row) for name, row in rows.items()}

    def _packed(self, row: Sequence[int]) -> int:
        return (int.from_bytes(self._layout.pack(*row), "little") ^ self._signs) - self._signs

    def row(self, name: str) -> int:
        return self._rows.get(name, 0)

    def output(self, total: int) -> float:
        """Find the points that a sum of rows stands for."""
        layout, middle = self._layout, self._middle
        sums: tuple[int, ...] = layout.unpack(((total + self._signs) ^ self._signs).to_bytes(layout.size, "little"))
        return (sums[0] + sum(map(abs, sums[1:middle])) - sum(map(abs, sums[middle:]))) / PER_POINT


@cache
def trained(name: str = "network") -> Network:
    """Read a network that self-play has given."""
    return Network(trained_rows(name))


def trained_rows(name: str) -> Rows:
    rows: Rows = json.loads(files("bot.computer.standard.judging").joinpath(f"{name}.json").read_text("utf-8"))
    return rows
