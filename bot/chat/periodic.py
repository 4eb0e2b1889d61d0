"""Periodic tasks: expiring games, freeing memory, purging old rows, and the daily backup."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord.ext import tasks

from bot.chat.kit.repeats import RepeatFilter
from bot.chat.kit.routes import BotClient
from bot.chat.play.board import redraw
from bot.chat.play.voting import follow_vote
from bot.chat.reverse import board as reverse_board
from bot.services.backups import back_up_daily
from storage.errors import StorageError

log = logging.getLogger(__name__)


class PeriodicTasks:
    def __init__(self, bot: BotClient, repeats: RepeatFilter) -> None:
        self._bot = bot
        self._repeats = repeats
        self._app = bot.app
        self._loops = [_every(1, self._each_minute), _every(15, self._each_quarter_hour)]

    def start(self) -> None:
        for loop in self._loops:
            loop.start()

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()

    async def note_servers(self) -> None:
        """Compare the servers that the bot is in with those whose users are stored."""
        if not self._bot.is_ready():
            return
        present = [guild.id for guild in self._bot.guilds]
        # A shared tree holds the players of every server, whether or not the bot is still in its own.
        if shared_by := self._app.config.shared_by:
            present.append(shared_by)
        for owner in await self._app.privacy.forget_departed(present):
            log.info("Removed the user ids of %s, which no longer has the bot.", owner)

    async def _each_minute(self) -> None:
        self._repeats.purge()
        self._app.workers.stop_if_idle()
        for game in await self._app.games.expire():
            await redraw(self._bot, game)
        # Votes that a restart, or a failed write, has left uncounted.
        for game in await self._app.games.voting():
            follow_vote(self._bot, game)
        for stored in await self._app.reverse.expire():
            await reverse_board.redraw(self._bot, stored.row.id)

    async def _each_quarter_hour(self) -> None:
        self._app.store.drop_unused()
        self._bot.user_names.clear()
        app = self._app
        for service in (app.games, app.reverse, app.daily, app.imports, app.players, app.privacy):
            await service.purge()
        await self.note_servers()
        if backup := await asyncio.to_thread(back_up_daily, self._app.config, self._app.clock()):
            log.info("Backed up to %s.", backup)


def _every(
    minutes: int, task: Callable[[], Awaitable[None]]
) -> tasks.Loop[Callable[[], Coroutine[Any, Any, None]]]:
    async def attempt() -> None:
        # An error would end the loop for good.
        try:
            await task()
        except (StorageError, OSError) as error:
            log.error("Tidying up or backing up failed: %s", error)
        except Exception:
            log.exception("Tidying up or backing up failed")

    return tasks.loop(minutes=minutes)(attempt)
