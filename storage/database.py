"""One connection that writes, one that reads, and commits that are grouped."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from storage import schema
from storage.errors import StorageError, explained

Rows = list[Any]
Parameters = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Parameters]
_Write = tuple[Sequence[Statement], asyncio.Future[Rows]]

_WRITER_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16000000;
"""


class Database:
    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        self.path = path
        self.writable = writer is not reader
        self._reader = reader
        self._writer = writer
        self._writing = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(self, sql: str, *parameters: object) -> Rows:
        """Sees only what has been committed."""
        with explained():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, *statements: Statement) -> Rows:
        """Commit all of the statements or none, and return the rows that they return.

        Writes that arrive during a commit share the next one, and so share its wait for the disk.
        """
        done: asyncio.Future[Rows] = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._committer is None:
            # A task of its own, so that a cancelled caller cannot leave a transaction open.
            self._committer = asyncio.create_task(self._commit_waiting())
        return await asyncio.shield(done)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text lingers."""
        async with self._writing:
            with explained():
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def flush(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_waiting(self) -> None:
        while self._waiting:
            async with self._writing:
                group, self._waiting = self._waiting, []
                await self._settle(group)
        self._committer = None

    async def _settle(self, group: list[_Write]) -> None:
        try:
            with explained():
                results = await self._commit([statements for statements, _ in group])
        except Exception as error:
            if len(group) == 1:
                group[0][1].set_exception(error)
                return
            # One write's fault must not fail the others.
            for write in group:
                await self._settle([write])
        else:
            for (_, done), rows in zip(group, results, strict=True):
                done.set_result(rows)

    async def _commit(self, writes: list[Sequence[Statement]]) -> list[Rows]:
        run = self._writer.execute_fetchall
        try:
            await run("BEGIN IMMEDIATE")
            results = [[row for statement in write for row in await run(*statement)] for write in writes]
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise
        return results


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """A process keeps knowledge in memory, so a second writer would play on, and store, a stale tree."""
    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
    with explained():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise StorageError(
                "Another Breadbox is using the database. Stop it first, or use the bot's commands in "
                "Discord. Those that only read, such as export, backup and play --no-learn, work meanwhile."
            ) from None
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def open_database(path: Path, *, write: bool) -> AsyncIterator[Database]:
    """To write is to create or migrate the file first. Any number may read beside the one writer."""
    async with AsyncExitStack() as stack:
        writer = None
        with explained():
            if write:
                stack.enter_context(sole_writer(path))
                if version := schema.version(path):
                    schema.check(path)
                else:
                    path.touch(mode=0o600)
                writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                for script in (_WRITER_SETTINGS, *schema.migrations()[version:]):
                    await writer.executescript(script)
            reader = await stack.enter_async_context(
                aiosqlite.connect(schema.read_only(path), uri=True, isolation_level=None)
            )
        database = Database(path, reader, writer or reader)
        stack.push_async_callback(database.flush)
        yield database
