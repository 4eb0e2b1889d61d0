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
    """Child processes in the bot, where a thread would hold the GIL and delay clicks. Otherwise threads.

    Each worker is an executor of its own: in a shared pool, one worker's death would fail every job.
    """

    def __init__(self, *, processes: bool) -> None:
        self._processes = processes
        self._slots = asyncio.Semaphore(WORKERS)
        self._idle: list[Executor] = []
        self._used = False

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The job, its arguments and its result must pickle.

        Jobs write nothing, so one whose worker dies is safely tried again, once, in a new worker.
        """
        call = partial(job, *args, **kwargs)
        async with self._slots:
            try:
                with suppress(BrokenExecutor):
                    return await self._run_in(self._idle.pop() if self._idle else self._new_worker(), call)
                return await self._run_in(self._new_worker(), call)
            except (BrokenExecutor, MemoryError) as error:
                raise Refusal(
                    "That was cut short, most likely because the host ran out of memory."
                ) from error

    def stop_if_idle(self) -> None:
        """Give the idle workers' memory back if no job has ended since the last call."""
        if not self._used:
            self.stop_idle()
        self._used = False

    def stop_idle(self) -> None:
        while self._idle:
            self._idle.pop().shutdown(wait=False)

    def close(self) -> None:
        self.stop_idle()
        if self._processes:
            for child in multiprocessing.active_children():
                child.kill()

    async def _run_in(self, worker: Executor, call: Callable[[], T]) -> T:
        reusable = True
        try:
            return await asyncio.get_running_loop().run_in_executor(worker, call)
        except (BrokenExecutor, asyncio.CancelledError):
            reusable = False
            raise
        finally:
            self._used = True
            if reusable:
                self._idle.append(worker)
            else:
                worker.shutdown(wait=False)

    def _new_worker(self) -> Executor:
        if self._processes:
            return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        return ThreadPoolExecutor(1)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(15)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
