"""Estimate how long a game takes, from the figures of `allout bench length` (see docs/figures.md)."""

from dataclasses import dataclass
from enum import StrEnum

from bot.computer.war.length import interpolate, usual_length
from bot.store.games import GameKind
from rules.core.house_rules import HouseRules


class Way(StrEnum):
    """How a table plays."""

    BY_HAND = "by_hand"
    BID_ONCE = "bid_once"  # by hand, but for the battles
    PLANNED = "planned"  # everybody keeps turns planned ahead


SIZES = (2, 4, 7)
"""The numbers of people for which the rows below were measured."""

_FIRST_HALF_ROUNDS = 20
_DAYS_A_ROUND = {
    Way.BY_HAND: {GameKind.STANDARD: (0.69, 1.15, 2.30), GameKind.WAR: (1.08, 2.36, 3.59)},
    Way.BID_ONCE: {GameKind.STANDARD: (0.62, 1.15, 2.11), GameKind.WAR: (0.60, 1.22, 2.07)},
    Way.PLANNED: {GameKind.STANDARD: (0.15, 0.26, 0.35), GameKind.WAR: (0.33, 0.44, 0.59)},
}
_HANDOVERS_A_ROUND = {
    Way.BY_HAND: {GameKind.STANDARD: (2.3, 4.3, 8.2), GameKind.WAR: (3.5, 8.0, 12.7)},
    Way.BID_ONCE: {GameKind.STANDARD: (2.1, 4.2, 7.8), GameKind.WAR: (2.0, 4.8, 8.0)},
    Way.PLANNED: {GameKind.STANDARD: (0.5, 0.9, 1.3), GameKind.WAR: (1.0, 1.8, 2.7)},
}


@dataclass(frozen=True)
class Estimate:
    """The usual length of a game."""

    days: float  # among people who look in twice a day
    handovers: float  # the times that it waits for another person


def estimate(kind: GameKind, house_rules: HouseRules, factions: int, people: int, way: Way) -> Estimate:
    """Multiply each half's usual rounds by what a round costs. Computers make nobody wait, so only people count."""
    rounds = {GameKind.STANDARD: _FIRST_HALF_ROUNDS, GameKind.WAR: sum(usual_length(factions, house_rules)) / 2}
    halves = [half for half in rounds if kind in (half, GameKind.BOTH)]
    days, handovers = (
        sum(rounds[half] * interpolate(dict(zip(SIZES, rates[way][half], strict=True)), people) for half in halves)
        for rates in (_DAYS_A_ROUND, _HANDOVERS_A_ROUND)
    )
    return Estimate(days, handovers)
