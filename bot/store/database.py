"""One SQLite file: a writer that runs one transaction at a time, and readers beside it."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TypeAlias

import aiosqlite
from aiosqlite import connect as connect

from bot.store.faults import UnavailableError, machine_faults
from bot.store.migrate import cannot_open, check_usable, migrate

Connection: TypeAlias = aiosqlite.Connection
Connect: TypeAlias = Callable[..., Connection]
"""Takes the arguments of `aiosqlite.connect`."""

LOCKED_SECONDS = 2.0
"""How long a transaction waits for another program's lock."""


class Database:
    """The open file. Open it before use, and close it: an open connection keeps the process from exiting."""

    def __init__(self, path: Path, connect: Connect = connect) -> None:
        self.path, self._open_connection = path, connect
        self._connections = AsyncExitStack()
        self._writing = asyncio.Lock()
        self._reading = asyncio.Lock()
        self._last_fault: tuple[float, UnavailableError] = (0.0, UnavailableError())

    async def open(self) -> None:
        """Create the file or bring it up to date. Raises `StorageError`."""
        try:
            async with AsyncExitStack() as stack:
                await check_usable(self.path)
                await asyncio.to_thread(self._create)
                self._writer = await stack.enter_async_context(self._connect())
                await self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
                await migrate(self._writer)
                await self._writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
                self.reader, self._steady_reader = [await stack.enter_async_context(self._connect()) for _ in range(2)]
                for reader in (self.reader, self._steady_reader):
                    await reader.execute_fetchall("PRAGMA query_only = ON")
                self._connections = stack.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise cannot_open(self.path, error) from error

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds every hand and every deck

    def _connect(self) -> Connection:
        return self._open_connection(self.path, isolation_level=None, timeout=LOCKED_SECONDS)

    async def close(self) -> None:
        async with self._writing, self._reading:
            await self._connections.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Open a transaction on the writer. Transactions queue, so none sees another half done.

        Raises `UnavailableError`. Those that were queued behind such a fault share it, and do not each wait for a lock.
        """
        queued_at = time.monotonic()
        async with self._writing:
            failed_at, fault = self._last_fault
            if failed_at > queued_at:
                raise UnavailableError(str(fault)) from fault
            try:
                async with _within(self._writer, "BEGIN IMMEDIATE"):
                    yield self._writer
            except UnavailableError as error:
                self._last_fault = (time.monotonic(), error)
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Open several reads of one moment. It waits for no writer, and works while nothing can be written."""
        async with self._reading, _within(self._steady_reader, "BEGIN"):
            yield self._steady_reader

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[Connection]:
        """Take the writer, with no transaction open."""
        async with self._writing:
            yield self._writer


@asynccontextmanager
async def _within(db: Connection, begin: str) -> AsyncIterator[None]:
    with machine_faults():
        try:
            await db.execute_fetchall(begin)
            yield
            await db.commit()
        except BaseException:
            await db.rollback()
            raise
