"""The files that tuning writes: the record of its duels, and the module with the weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any


def recorded(record: Path | None) -> list[Any]:
    """Read the duels that were kept, if any were."""
    return [json.loads(line) for line in record.read_text().splitlines()] if record and record.exists() else []


def keep(record: Path | None, duel: object) -> None:
    """Add a duel to the record, if there is one."""
    if record:
        with record.open("a") as file:
            file.write(json.dumps(duel) + "\n")


def module(now: ModuleType, weights: Mapping[str, float]) -> str:
    """Give a module's text with other weights."""
    rows = "".join(f'    "{name}": {weight},\n' for name, weight in weights.items())
    return f'"""{now.__doc__}"""\n\nWEIGHTS = {{\n{rows}}}\n'
