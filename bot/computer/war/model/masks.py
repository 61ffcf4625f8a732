"""Sets of hexes as the bits of a number."""

from collections.abc import Iterable

from rules.core.board import COORDINATES, LAKES, LAND, POINTS, TERRITORIES, Hex

BIT = {place: 1 << index for index, place in enumerate(COORDINATES)}


def mask_of(places: Iterable[Hex]) -> int:
    mask = 0
    for place in places:
        mask |= BIT[place]
    return mask


ON_BOARD, ON_LAND, ON_LAKES = mask_of(TERRITORIES), mask_of(LAND), mask_of(LAKES)
ONE_POINT, TWO_POINTS, THREE_POINTS = (mask_of(one for one in POINTS if POINTS[one] >= least) for least in (1, 2, 3))
"""The territories that are worth at least so much."""


def points_of(mask: int) -> int:
    return (mask & ONE_POINT).bit_count() + (mask & TWO_POINTS).bit_count() + (mask & THREE_POINTS).bit_count()
