"""The interactions under way, so that stopping the bot leaves none of them hanging."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

from bot.refusal import Refusal

T = TypeVar("T")

RESTARTING = "I am restarting. Please try again in a minute."
# Time for work to finish, then for RESTARTING to be sent. The process must exit within five seconds.
_FINISH_SECONDS, _REPLY_SECONDS = 1.5, 1.0


class RunningInteractions:
    def __init__(self) -> None:
        self._handlers: set[asyncio.Future[Any]] = set()
        self._work: set[asyncio.Future[Any]] = set()
        self._stopping = False

    def admit(self) -> None:
        """Track the current task as a handler, or refuse it if the bot is stopping."""
        if self._stopping:
            raise Refusal(RESTARTING)
        if task := asyncio.current_task():
            _track(task, self._handlers)

    async def unless_stopped(self, work: Awaitable[T]) -> T:
        """Await a handler's work. If stopping the bot cuts it short, the handler gets a Refusal to send."""
        task = asyncio.current_task()
        assert task
        self._work.add(task)
        try:
            return await work
        except asyncio.CancelledError:
            # `stop` takes out the work that it cancels. Any other cancellation is meant for the handler.
            if task in self._work:
                raise
            task.uncancel()
            raise Refusal(RESTARTING) from None
        finally:
            self._work.discard(task)

    def start(self, work: Awaitable[object]) -> None:
        """Work that no handler waits for."""
        _track(asyncio.ensure_future(work), self._work)

    async def stop(self) -> None:
        self._stopping = True
        for seconds, unfinished in ((_FINISH_SECONDS, self._work), (_REPLY_SECONDS, self._handlers)):
            if self._handlers:
                await asyncio.wait(self._handlers, timeout=seconds)
            while unfinished:
                unfinished.pop().cancel()


def _track(task: asyncio.Future[Any], among: set[asyncio.Future[Any]]) -> None:
    among.add(task)
    task.add_done_callback(among.discard)
