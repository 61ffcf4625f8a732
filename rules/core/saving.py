"""States and events as JSON, for whoever stores them.

A format number goes with every stored state. A new field with a default needs no new format. Renaming or removing a
field, or changing its meaning, does, along with a step in `load_state` that brings older states up to date.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from rules.core.events import Event, PrivateEvent

S = TypeVar("S")
E = TypeVar("E")

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class StoredForm(Generic[S]):
    """Dump and load one engine's states, and the events that it lists."""

    def __init__(self, version: int, state: type[S], events: Iterable[type[Event | PrivateEvent]]) -> None:
        self.version = version
        self._state: type = state
        self._events: dict[str, type] = {}
        for kind in events:
            if self._events.setdefault(kind.__name__, kind) is not kind:
                raise TypeError(f"Two events of one engine are both named {kind.__name__}.")

    def dump_state(self, state: S) -> bytes:
        return _adapter(self._state).dump_json(state)

    def load_state(self, data: bytes, version: int | None = None) -> S:
        if version not in (None, self.version):
            raise ValueError(f"This state is in format {version}, and this release reads format {self.version}.")
        state: S = _adapter(self._state).validate_json(data)
        return state

    def dump_events(self, events: Iterable[Event | PrivateEvent]) -> str:
        """Dump events. One that the engine does not list raises `KeyError`, since it could not be loaded."""
        rows = []
        for event in events:
            name = type(event).__name__
            rows.append({"type": name, **_adapter(self._events[name]).dump_python(event, mode="json")})
        return json.dumps(rows, separators=(",", ":"))

    def load_events(self, text: str) -> tuple[Event, ...]:
        """Load the public events among those that were dumped."""
        return self.load_only(Event, text)

    def load_whispers(self, text: str) -> tuple[PrivateEvent, ...]:
        """Load the private events among those that were dumped."""
        return self.load_only(PrivateEvent, text)

    def load_only(self, wanted: type[E], text: str) -> tuple[E, ...]:
        """Load the dumped events of one type, and skip the work for all others."""
        rows = ((self._events[row["type"]], row) for row in json.loads(text))
        return tuple(_adapter(kind).validate_python(row) for kind, row in rows if issubclass(kind, wanted))
