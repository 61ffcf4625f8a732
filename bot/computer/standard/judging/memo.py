"""Remember a function's results."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo(dict[Any, T]):
    """A function's results by its arguments. It starts afresh when full, and is quicker to ask than `lru_cache`."""

    def __init__(self, compute: Callable[..., T], room: int) -> None:
        self._compute, self._room = compute, room

    def __missing__(self, key: Any) -> T:  # noqa: ANN401
        if len(self) >= self._room:
            self.clear()
        found = self[key] = self._compute(*key) if type(key) is tuple else self._compute(key)
        return found
