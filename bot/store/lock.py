"""Keep a second bot off a database. Two would each send every post, and each answer every command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.migrate import StorageError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Lock the database, or raise `StorageError`. The system frees the lock when a process ends, however it ends."""
    lock = _lock(database)
    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0.2)  # `in_use` holds it for a moment
    except Timeout:
        raise StorageError(f"Another copy of the bot is running on the database {database}: stop it first.") from None
    except OSError as error:
        raise StorageError(f"The database {database} cannot be opened: {error}.") from error
    try:
        yield
    finally:
        lock.release()


def in_use(database: Path) -> bool:
    """Say whether a bot is running on the database. This creates no file."""
    lock = _lock(database)
    if not Path(lock.lock_file).exists():
        return False
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(database: Path) -> FileLock:
    return FileLock(f"{database.resolve()}.lock", mode=0o600)  # resolved, so that a link to it is the same database
