"""The one connection that writes. Writes that arrive during a commit share the next one."""

import asyncio
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import filelock

from storage import schema
from storage.errors import StorageError, as_storage_error

T = TypeVar("T")
Rows = list[Any]
Statement = tuple[str, Sequence[object] | Mapping[str, object]]

# After this long without a write, the write-ahead log is copied into the .db file.
QUIET_SECONDS = 1.0
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16000000;
    PRAGMA busy_timeout = 1000;
"""


class Writer:
    """Commits each group of writes in one call on its own thread. Through aiosqlite, each statement would
    wait for the event loop, and a cancelled task could leave a transaction open.
    """

    def __init__(self, connection: sqlite3.Connection, thread: ThreadPoolExecutor) -> None:
        self._connection = connection
        self._thread = thread
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[Rows]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._next_job = threading.Event()

    async def commit(self, statements: Sequence[Statement]) -> Rows:
        """The write goes on to its end even if the caller is cancelled."""
        done: asyncio.Future[Rows] = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        self._committer = self._committer or asyncio.create_task(self._commit_waiting())
        return await done

    async def checkpoint(self) -> bool:
        """Empty the write-ahead log. False if a reader is in the way: waiting would hold up every write."""

        def emptied() -> bool:
            with as_storage_error():
                self._connection.execute("PRAGMA busy_timeout = 0")
                try:
                    return not self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
                finally:
                    self._connection.executescript(_SETTINGS)

        return await self._on_thread(emptied)

    async def close(self) -> None:
        try:
            if self._committer:
                await self._committer
        finally:
            self._next_job.set()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            writes, futures = zip(*self._waiting, strict=True)
            self._waiting = []
            for done, result in zip(futures, await self._on_thread(self._commit_group, writes), strict=True):
                if done.cancelled():
                    continue
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)
        self._committer = None

    async def _on_thread(self, job: Callable[..., T], *arguments: object) -> T:
        self._next_job.set()
        self._next_job = threading.Event()
        result = asyncio.get_running_loop().run_in_executor(self._thread, job, *arguments)
        self._thread.submit(self._checkpoint_when_quiet, self._next_job)
        return await result

    def _checkpoint_when_quiet(self, next_job: threading.Event) -> None:
        """Checkpoint when idle, so that a copy of the .db file without its -wal file is whole.

        It waits on the writer's thread because in the terminal the event loop stands still at a prompt.
        """
        # A fault of the disk is reported by the next write.
        with suppress(sqlite3.Error):
            while not next_job.wait(QUIET_SECONDS):
                _, pages, copied = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if copied == pages:
                    return

    def _commit_group(self, writes: Sequence[Sequence[Statement]]) -> list[Rows | Exception]:
        run = self._connection.execute
        try:
            with as_storage_error(), self._connection:
                run("BEGIN IMMEDIATE")
                return [[row for statement in write for row in run(*statement)] for write in writes]
        except Exception as error:
            # One write's fault must not fail the others.
            return [error] if len(writes) == 1 else [self._commit_group([write])[0] for write in writes]


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Hold the lock file. Each process keeps knowledge in memory, so a second writer's would go stale."""
    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
    with as_storage_error():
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
async def open_writer(path: Path) -> AsyncIterator[Writer]:
    with sole_writer(path):
        if version := schema.version(path):
            schema.check(path)
        else:
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        with closing(connection), ThreadPoolExecutor(1) as thread:
            for script in (_SETTINGS, *schema.migrations()[version:]):
                connection.executescript(script)
            writer = Writer(connection, thread)
            try:
                await writer.checkpoint()
                yield writer
            finally:
                await writer.close()
