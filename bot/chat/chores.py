"""What the bot does by the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord.ext import tasks

from bot.chat.kit.routes import BotClient
from bot.chat.play.board import redraw
from bot.services.backups import back_up_daily
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Chores:
    def __init__(self, bot: BotClient) -> None:
        self._bot = bot
        self._app = bot.app
        self._loops = [_every(1, self._often), _every(15, self._seldom)]

    def start(self) -> None:
        for loop in self._loops:
            loop.start()

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()

    async def _often(self) -> None:
        self._app.workers.rest()
        for game in await self._app.games.expire():
            await redraw(self._bot, game)

    async def _seldom(self) -> None:
        self._app.store.drop_unused()
        self._bot.user_names.forget()
        for service in (self._app.games, self._app.imports, self._app.players):
            await service.purge()
        if backup := await asyncio.to_thread(back_up_daily, self._app.config, self._app.clock()):
            log.info("Backed up to %s.", backup)


def _every(
    minutes: int, chore: Callable[[], Awaitable[None]]
) -> tasks.Loop[Callable[[], Coroutine[Any, Any, None]]]:
    async def attempt() -> None:
        # An error would end the loop for good.
        try:
            await chore()
        except (StorageError, OSError) as error:
            log.error("Tidying up or backing up failed: %s", error)
        except Exception:
            log.exception("Tidying up or backing up failed")

    return tasks.loop(minutes=minutes)(attempt)
