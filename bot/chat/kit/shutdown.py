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

    def start(self, work: Awaitable[T]) -> asyncio.Future[T]:
        """Work that a handler waits for. If it is cancelled, the handler should say RESTARTING."""
        return _track(asyncio.ensure_future(work), self._work)

    async def stop(self) -> None:
        self._stopping = True
        for seconds, unfinished in ((_FINISH_SECONDS, self._work), (_REPLY_SECONDS, self._handlers)):
            if self._handlers:
                await asyncio.wait(self._handlers, timeout=seconds)
            for task in unfinished:
                task.cancel()


def _track(task: asyncio.Future[T], among: set[asyncio.Future[Any]]) -> asyncio.Future[T]:
    among.add(task)
    task.add_done_callback(among.discard)
    return task
