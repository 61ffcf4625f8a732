"""States and events as JSON, for whoever stores them.

`FORMAT` goes with every stored state. A new field with a default needs no new format. Renaming or removing a field, or
changing its meaning, does, along with a step in `load_state` that brings older ones up to date.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.war.events import Event, Whisper
from rules.war.state import State

FORMAT = 1
_TYPES: dict[str, type] = {kind.__name__: kind for kind in (*Event.__subclasses__(), Whisper)}


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dump_state(state: State) -> bytes:
    return _adapter(State).dump_json(state)


def load_state(data: bytes, version: int = FORMAT) -> State:
    if version != FORMAT:
        raise ValueError(f"This state is in format {version}, and this release reads format {FORMAT}.")
    state: State = _adapter(State).validate_json(data)
    return state


def dump_events(events: Iterable[Event | Whisper]) -> str:
    rows = [{"type": type(one).__name__, **_adapter(type(one)).dump_python(one, mode="json")} for one in events]
    return json.dumps(rows, separators=(",", ":"))


def load_events(text: str) -> tuple[Event, ...]:
    """The public events among those that were dumped."""
    return tuple(_adapter(_TYPES[row["type"]]).validate_python(row) for row in _rows(text, whispers=False))


def load_whispers(text: str) -> tuple[Whisper, ...]:
    return tuple(_adapter(Whisper).validate_python(row) for row in _rows(text, whispers=True))


def _rows(text: str, *, whispers: bool) -> list[dict[str, Any]]:
    return [row for row in json.loads(text) if (row["type"] == Whisper.__name__) is whispers]
