"""The tuned weights. Each feature has one for a few horizons, and those between are interpolated."""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeAlias

Weights: TypeAlias = Mapping[str, Sequence[float]]

HORIZONS = (1, 4, 9, 18)
"""The turns to anybody's sixth star for which a feature's weights stand."""


def blend(horizon: int) -> tuple[int, float]:
    """Find the index of the last of `HORIZONS` but one that is no greater, and the share of the way to the next."""
    index = min(len(HORIZONS) - 1, bisect_right(HORIZONS, horizon)) - 1
    return index, min(1.0, (horizon - HORIZONS[index]) / (HORIZONS[index + 1] - HORIZONS[index]))


@cache
def tuned() -> Weights:
    """Read the weights that self-play has given."""
    weights: Weights = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return weights
