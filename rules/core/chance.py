"""Chance as a pure function of a seed and a counter.

It is built on a hash, not on `random`, so that a war file replays alike on every Python, and so that cards already
seen say nothing about the seed.
"""

from collections.abc import Iterable
from hashlib import blake2b


def _digest(parts: str) -> bytes:
    return blake2b(parts.encode(), digest_size=16).digest()


def pick(seed: int, roll: int, size: int) -> int:
    """Draw a number from 0 to `size` - 1."""
    return int.from_bytes(_digest(f"{seed}:{roll}")) % size


def shuffled(seed: int, roll: int, cards: Iterable[int]) -> tuple[int, ...]:
    keyed = sorted([(_digest(f"{seed}:{roll}:{index}"), card) for index, card in enumerate(sorted(cards))])
    return tuple([card for _, card in keyed])
