"""Long work, kept off the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

# With more, a short job is less likely to wait for a long one, but each costs about 100 MB.
WORKERS = 3


class Workers:
    """The bot uses child processes, as a thread would hold the GIL and delay clicks. Else threads."""

    def __init__(self, *, processes: bool) -> None:
        self.processes = processes
        self._pool: Executor | None = None
        self._running = 0
        self._used = False

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The job, its arguments and its result must pickle."""
        self._running += 1
        try:
            return await self._started(partial(job, *args, **kwargs))
        except (BrokenExecutor, MemoryError) as error:
            raise Refusal("That was cut short, most likely because the host ran out of memory.") from error
        finally:
            self._running -= 1
            self._used = True

    def stop_if_idle(self) -> None:
        """Give the workers' memory back if they have been idle since the last call."""
        if self._pool and not self._running and not self._used:
            self._pool.shutdown(wait=False)
            self._pool = None
        self._used = False

    def close(self) -> None:
        """Jobs write nothing to the database, so they can be dropped at any point."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        if self.processes:
            for child in multiprocessing.active_children():
                child.kill()

    def _started(self, job: Callable[[], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if self._pool:
            # A pool that has lost a worker takes no more jobs.
            with suppress(BrokenExecutor):
                return loop.run_in_executor(self._pool, job)
        self._pool = self._new_pool()
        return loop.run_in_executor(self._pool, job)

    def _new_pool(self) -> Executor:
        if self.processes:
            return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _prepare_worker)
        return ThreadPoolExecutor(WORKERS)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(15)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
