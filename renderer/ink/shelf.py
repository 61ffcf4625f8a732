"""The one cache of sprites, which is bounded in bytes, since sprites come in all sizes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL import Image

P = ParamSpec("P")

_OVERHEAD = 1024
"""Roughly what an entry costs beyond its pixels."""


class Shelf:
    """Keeps what functions have drawn, and forgets the least recently used beyond `capacity` bytes."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.used = capacity, 0
        self._sprites = OrderedDict[Hashable, Image.Image]()
        self._lock = Lock()

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """A decorator for a pure function with hashable arguments."""

        @wraps(draw)
        def kept(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = draw, args, tuple(kwargs.items())
            with self._lock:
                if key in self._sprites:
                    self._sprites.move_to_end(key)
                    return self._sprites[key]
            return self._put(key, draw(*args, **kwargs))

        return kept

    def _put(self, key: Hashable, sprite: Image.Image) -> Image.Image:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.used += _weight(sprite)
            while self.used > self.capacity:
                self.used -= _weight(self._sprites.popitem(last=False)[1])
        return sprite


def _weight(sprite: Image.Image) -> int:
    return sprite.width * sprite.height * (1 if sprite.mode in ("L", "P") else 4) + _OVERHEAD


SHELF = Shelf(50_000_000)
kept = SHELF.keep
