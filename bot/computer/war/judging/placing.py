"""Find a good way to place divisions: batch by batch, and then by shifting them while that helps."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from bot.computer.war.model.masks import BIT, ON_LAND
from bot.computer.war.model.position import Position
from rules.core.board import Hex
from rules.war.orders import Placement


def own_land(position: Position, seat: int) -> list[Hex]:
    held = position.held(seat) & ON_LAND
    return [place for place, bit in BIT.items() if bit & held]


def placements(
    land: list[Hex], total: int, value: Callable[[Mapping[Hex, int]], float], batches: int, shifts: int
) -> list[tuple[float, Placement]]:
    """List the placements that were tried, with their values and the best first."""
    found: dict[Placement, float] = {}

    @cache
    def worth(placement: Placement) -> float:
        worth = value(dict(placement))
        if sum(count for _, count in placement) == total:
            found[placement] = worth
        return worth

    piles = sorted((((place, total),) for place in land), key=worth, reverse=True)
    best: Placement = ()
    for batch in range(batches if batches > 1 else 0):
        size = (total + batches - 1 - batch) // batches
        best = max((_changed(best, {place: size}) for place in land), key=worth)
    best = max([piles[0], best or piles[0]], key=worth)
    for _ in range(shifts):
        if (better := max([best, *_shifted(best, land)], key=worth)) == best:
            break
        best = better
    return sorted(((worth, placement) for placement, worth in found.items()), reverse=True)


def _shifted(placement: Placement, land: list[Hex]) -> Iterator[Placement]:
    for origin, count in placement:
        for size in sorted({1, (count + 1) // 2, count}):
            yield from (_changed(placement, {origin: -size, to: size}) for to in land if to != origin)


def _changed(placement: Placement, changes: Mapping[Hex, int]) -> Placement:
    counts = Counter(dict(placement))
    counts.update(changes)
    return tuple(sorted((+counts).items()))
