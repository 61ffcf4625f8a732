"""The one cache of sprites. It is bounded in bytes, since sprites come in all sizes."""

import zlib
from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import NamedTuple, ParamSpec

import cachetools
from cachetools.keys import hashkey
from PIL import Image

P = ParamSpec("P")

_OVERHEAD = 1024
"""Roughly what an entry costs beyond its pixels."""
_LARGEST_COMPRESSED = 500_000
"""Larger ones are sheets of paper, which take longer to compress than to draw."""


class _Compressed(NamedTuple):
    mode: str
    size: tuple[int, int]
    pixels: bytes


class SpriteCache(cachetools.LRUCache[Hashable, Image.Image]):
    """Keeps the latest `ready` bytes of sprites as they are, and the `compressed` bytes before those compressed.

    The maps of many games need more sprites than fit, and decompressing one is several times as fast as drawing it.
    """

    def __init__(self, ready: int, compressed: int) -> None:
        super().__init__(
            ready, lambda sprite: sprite.width * sprite.height * (1 if sprite.mode == "L" else 4) + _OVERHEAD
        )
        self.compressed = cachetools.LRUCache[Hashable, _Compressed](
            compressed, lambda one: len(one.pixels) + _OVERHEAD
        )
        self._lock = Lock()

    def cached(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorate a pure function with hashable arguments, whose sprites have no palette."""
        return cachetools.cached(self, partial(hashkey, draw), self._lock)(draw)

    def popitem(self) -> tuple[Hashable, Image.Image]:
        key, sprite = super().popitem()
        if self.getsizeof(sprite) <= _LARGEST_COMPRESSED and not self.compressed.get(key):
            self.compressed[key] = _Compressed(sprite.mode, sprite.size, zlib.compress(sprite.tobytes(), 1))
        return key, sprite

    def __missing__(self, key: Hashable) -> Image.Image:
        mode, size, pixels = self.compressed[key]
        self[key] = sprite = Image.frombytes(mode, size, zlib.decompress(pixels))
        return sprite


SPRITES = SpriteCache(ready=46_000_000, compressed=14_000_000)
cached = SPRITES.cached
