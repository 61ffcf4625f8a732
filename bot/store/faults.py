"""The ways in which storage fails while the bot runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_OF_THE_MACHINE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
}


class UnavailableError(Exception):
    """The disk is full, read-only or failing, or another program holds the database. Nothing was stored."""


class DamagedError(Exception):
    """A stored position cannot be read. Only its own game suffers."""


@contextmanager
def machine_faults() -> Iterator[None]:
    """Raises `UnavailableError` for those of SQLite's errors that no other statement would have avoided."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _OF_THE_MACHINE:
            raise
        raise UnavailableError(str(error)) from error
