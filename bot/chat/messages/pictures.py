"""The pictures and files that go with a message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import renderer


@dataclass(frozen=True)
class Attachment:
    """`description` is its alt text, and `instead` is said if Discord will not take it."""

    name: str
    data: bytes
    description: str
    instead: Sequence[str] = ()


@dataclass(frozen=True)
class Renderer:
    """The functions that draw each kind of picture. Those for worker processes must be top-level ones."""

    map: Callable[[renderer.Scene], bytes] = renderer.draw_map
    battle: Callable[[renderer.Scene], bytes] = renderer.draw_battle
    closing: Callable[..., bytes] = renderer.draw_closing
    timelapse: Callable[[list[renderer.Scene]], bytes] = renderer.draw_timelapse
    setup: Callable[[renderer.Setup], bytes] = renderer.draw_setup


Drawing: TypeAlias = Callable[[Renderer], Attachment]
"""A `partial` of a top-level function, so that it can be sent to a worker."""


class LongDrawing(partial[Attachment]):
    """Takes the place of `partial` for a drawing that takes seconds, so that no map waits for it."""
