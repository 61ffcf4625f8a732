"""Read war files from disk, and exit with an error message."""

from pathlib import Path
from typing import NoReturn

import typer

from rules import PositionError
from rules.files.decoding import MAX_BYTES
from rules.files.verdict import AnyFile, Verdict, judge, read_any_file

REFUSED = 1  # the exit status when an order was refused
INVALID = 2  # and when a file was invalid


def judge_file(path: Path) -> Verdict:
    return judge(read_file(path))


def read_file(path: Path) -> AnyFile:
    """Read a war file with any start. Raises `PositionError` if it is missing or invalid."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PositionError("", f"This file cannot be read: {error.strerror}.") from None
    return read_any_file(data)


def fail(message: str, status: int = 1) -> NoReturn:
    """Print the message on standard error, and exit."""
    typer.echo(message, err=True)
    raise typer.Exit(status)
