"""The ways in which storage fails while the bot runs."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_OF_THE_MACHINE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
_OF_THE_FILE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}

RESTORE = "Restore a backup (docs/hosting.md, Restoring)."
CORRUPT = f"The database file is damaged, and trying again will not mend it: stop the bot. {RESTORE}"


class UnavailableError(Exception):
    """The disk is full or failing, or the database is read-only, locked or corrupt. Nothing was stored."""


class DamagedError(Exception):
    """A stored position cannot be read. Only its own game suffers."""


class DamagedRecordError(DamagedError):
    """Something that is stored beside the positions cannot be read. No rewind mends that."""


def read_record(read: Callable[[str], T], stored: str, what: str) -> T:
    """Decode a stored value, or raise `DamagedRecordError`."""
    try:
        return read(stored)
    except ValueError:  # the cause is left out: it may quote a secret
        raise DamagedRecordError(f"{what} cannot be read. {RESTORE}") from None


def is_corrupt(error: BaseException | None) -> bool:
    """Say whether damaged pages of the database file caused this error."""
    return error is not None and (_code(error) in _OF_THE_FILE or is_corrupt(error.__cause__))


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def machine_faults() -> Iterator[None]:
    """Turn those of SQLite's errors that no other statement would have avoided into `UnavailableError`."""
    try:
        yield
    except sqlite3.Error as error:
        if is_corrupt(error):
            raise UnavailableError(CORRUPT) from error
        if _code(error) not in _OF_THE_MACHINE:
            raise
        raise UnavailableError(str(error)) from error
