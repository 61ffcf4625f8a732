"""The pictures and files that go with a message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias


@dataclass(frozen=True)
class Enclosure:
    """`description` is its alt text, and `instead` is said if Discord will not take it."""

    name: str
    data: bytes
    description: str
    instead: Sequence[str] = ()


Drawing: TypeAlias = Callable[[], Enclosure]
"""A `partial` of a top-level function, so that it can be sent to a worker."""


class LongDrawing(partial[Enclosure]):
    """Takes the place of `partial` for a drawing that takes seconds, so that no map waits for it."""
