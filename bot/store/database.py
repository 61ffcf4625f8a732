"""One SQLite file: a writer that runs one transaction at a time, and a reader beside it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TypeAlias

import aiosqlite

from bot.store.migrate import StorageError, check_version, migrate

Connection: TypeAlias = aiosqlite.Connection


class Database:
    """Open it before use, and close it: an open connection keeps the process from exiting."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections = AsyncExitStack()
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        """Create the file or bring it up to date. Raises `StorageError`."""
        try:
            async with AsyncExitStack() as stack:
                await check_version(self.path)
                await asyncio.to_thread(self._create)
                self._writer = await stack.enter_async_context(self._connect())
                await self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
                await migrate(self._writer)
                await self._writer.execute_fetchall("PRAGMA foreign_keys = ON")
                self.reader = await stack.enter_async_context(self._connect())
                await self.reader.execute_fetchall("PRAGMA query_only = ON")
                self._connections = stack.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"The database {self.path} cannot be opened: {error}.") from error

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds every hand and every deck

    def _connect(self) -> Connection:
        return aiosqlite.connect(self.path, isolation_level=None)

    async def close(self) -> None:
        async with self._writing:
            await self._connections.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All of it is stored or none. Transactions queue, so none sees another half done."""
        async with self._writing:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise
