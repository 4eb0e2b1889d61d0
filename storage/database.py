"""One connection that reads, and at most one that writes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiosqlite

from storage import backups, schema
from storage.errors import as_storage_error
from storage.writer import Rows, Statement, Writer, open_writer


class Database:
    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: Writer | None) -> None:
        self.path = path
        self.writable = writer is not None
        self._reader = reader
        self._writer = writer

    async def read(self, sql: str, *parameters: object) -> Rows:
        """Sees only what has been committed."""
        with as_storage_error():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def read_long(self, sql: str, *parameters: object) -> Rows:
        """A read that may be long, on a connection of its own, so that clicks do not queue behind it."""

        def rows() -> Rows:
            with schema.snapshot(self.path) as connection:
                return connection.execute(sql, parameters).fetchall()

        return await asyncio.to_thread(rows)

    async def write(self, *statements: Statement) -> Rows:
        """Commit all of the statements or none, and return the rows that they return."""
        assert self._writer, "The database was opened for reading"
        return await self._writer.commit(statements)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text lingers, as soon as no reader is using it."""
        assert self._writer, "The database was opened for reading"
        while not await self._writer.checkpoint():
            await asyncio.sleep(0.1)


@asynccontextmanager
async def open_database(path: Path, *, write: bool) -> AsyncIterator[Database]:
    """To write is to create or migrate the file first. Any number may read beside the one writer."""
    async with AsyncExitStack() as stack:
        with as_storage_error():
            writer = await stack.enter_async_context(open_writer(path)) if write else None
            if write:
                backups.finish_restore(path)
            reader = await stack.enter_async_context(
                aiosqlite.connect(schema.read_only(path), uri=True, isolation_level=None)
            )
        yield Database(path, reader, writer)
