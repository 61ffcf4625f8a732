"""The one cache of sprites, which is bounded in bytes, since sprites come in all sizes."""

import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Generic, NamedTuple, ParamSpec, TypeVar

from PIL import Image

P = ParamSpec("P")
T = TypeVar("T")

_OVERHEAD = 1024
"""Roughly what an entry costs beyond its pixels."""
_LARGEST_FOLDED = 500_000
"""Larger ones are sheets of paper, which take longer to compress than to draw."""


class _Folded(NamedTuple):
    mode: str
    size: tuple[int, int]
    pixels: bytes


class _Tier(Generic[T]):
    def __init__(self, capacity: int, weigh: Callable[[T], int]) -> None:
        self.capacity, self.used, self._weigh = capacity, 0, weigh
        self._items = OrderedDict[Hashable, T]()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if (item := self._items.get(key)) is not None:
                self._items.move_to_end(key)
            return item

    def put(self, key: Hashable, item: T) -> list[tuple[Hashable, T]]:
        """Returns the least recently used, for which there is now no room."""
        dropped = []
        with self._lock:
            if key not in self._items:
                self._items[key] = item
                self.used += self._weigh(item)
            while self.used > self.capacity:
                dropped.append(self._items.popitem(last=False))
                self.used -= self._weigh(dropped[-1][1])
        return dropped


class Shelf:
    """Keeps what functions have drawn: the latest `ready` bytes as they are, and then `folded` bytes compressed.

    The maps of many games need more sprites than fit, and unfolding one is several times as fast as drawing it.
    """

    def __init__(self, ready: int, folded: int) -> None:
        self._ready = _Tier[Image.Image](ready, _weight)
        self._folded = _Tier[_Folded](folded, lambda sprite: len(sprite.pixels) + _OVERHEAD)

    @property
    def capacity(self) -> int:
        return self._ready.capacity + self._folded.capacity

    @property
    def used(self) -> int:
        return self._ready.used + self._folded.used

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """A decorator for a pure function with hashable arguments, whose sprites have no palette."""

        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = draw, args, tuple(kwargs.items())
            if (sprite := self._ready.get(key)) is None:
                sprite = _unfold(folded) if (folded := self._folded.get(key)) else draw(*args, **kwargs)
                self._put(key, sprite)
            return sprite

        return cached

    def _put(self, key: Hashable, sprite: Image.Image) -> None:
        for old_key, old in self._ready.put(key, sprite):
            if _weight(old) <= _LARGEST_FOLDED and not self._folded.get(old_key):
                self._folded.put(old_key, _Folded(old.mode, old.size, zlib.compress(old.tobytes(), 1)))


def _unfold(sprite: _Folded) -> Image.Image:
    return Image.frombytes(sprite.mode, sprite.size, zlib.decompress(sprite.pixels))


def _weight(sprite: Image.Image) -> int:
    return sprite.width * sprite.height * (1 if sprite.mode == "L" else 4) + _OVERHEAD


SHELF = Shelf(ready=46_000_000, folded=14_000_000)
cached = SHELF.keep
