"""How much each group of weights should count, judged by who wins.

A fit says which positions win, but not which choices do: left to it, the player hoards the threats that go with winning
in place of carrying them out. So each player stresses the groups at random, and the stress that wins is kept.
"""

from collections.abc import Mapping, Sequence
from math import exp

import numpy as np

from bot.computer.war.judging.features import PERIL

GROUPS = {
    "land": ("points", "closing", "last_rounds"),
    "prospects": ("gain", "prey", "frontier", "race", "ready", "bare"),
    "divisions": ("spare", "first_spare", "watch", "guard"),
    "massing": ("stack", "aboard", "at_hand", "carried", "central"),
    "walkers": ("mechs", "first_mechs", "character"),
    "supplies": ("power", "first_power", "cards", "first_cards"),
    "coins": ("coins", "first_coins"),
    "gates": PERIL,
}
SPREAD = 0.5
"""The spread of the logarithm of a player's stress on each group."""

_DOUBT = 40  # a step is half as long as its evidence suggests, after so many duels


def stressed(weights: Mapping[str, float], stress: Sequence[float]) -> dict[str, float]:
    """Scale each group of weights. `stress` has the logarithms of the factors."""
    factors = {name: exp(log) for names, log in zip(GROUPS.values(), stress, strict=True) for name in names}
    return {name: round(weight * factors.get(name, 1), 4) for name, weight in weights.items()}


def step(leads: Sequence[Sequence[float]], results: Sequence[float]) -> list[float]:
    """Find how to change the stress, from how much more the first seat stressed each group and whether it won."""
    rows = np.array(leads).reshape(-1, len(GROUPS))
    curvature = (rows.T @ rows + _DOUBT * 2 * SPREAD**2 * np.eye(len(GROUPS))) / 4
    slopes = np.linalg.solve(curvature, rows.T @ (np.array(results) - 0.5))
    return [float(one) for one in 2 * SPREAD**2 * slopes]
