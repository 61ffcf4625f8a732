"""Reading war files from disk, and failing in one sentence."""

from pathlib import Path
from typing import NoReturn

import typer

from rules import PositionError, read_war_file
from rules.files.decoding import MAX_BYTES
from rules.files.model import WarFile
from rules.files.verdict import Verdict, judge

REFUSED = 1
INVALID = 2


def judge_file(path: Path) -> Verdict:
    return judge(read_file(path))


def read_file(path: Path) -> WarFile:
    """Raises `PositionError` for a file that is missing or invalid."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PositionError("", f"This file cannot be read: {error.strerror}.") from None
    return read_war_file(data)


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
