"""Messages that many people press at once, and that change by themselves at a set time.

The first press redraws the message at once. Later ones are only acknowledged, and one timer redraws it for
them all. So edits are few, however many press, and an old one cannot overwrite a newer.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from discord.ext import tasks

from bot.chat.kit.messages import edit_message
from bot.chat.kit.replies import NOT_DELIVERED, Screen, defer_if_slow, update
from bot.chat.kit.routes import BotClient, Interaction
from storage.errors import StorageError

log = logging.getLogger(__name__)

# Between two edits of a message. Discord is known to allow about five in five seconds.
TICK_SECONDS = 1.25


class Frame(NamedTuple):
    screen: Screen
    # When it will next change with no press.
    due: float | None = None


Draw = Callable[[], Awaitable[Frame]]


class _LiveMessage:
    def __init__(self, bot: BotClient, channel_id: int, message_id: int, draw: Draw) -> None:
        self.bot, self.channel_id, self.message_id, self.draw = bot, channel_id, message_id, draw
        self.shown = Frame(Screen())
        # The latest press. Its token can edit the message even where the bot has no permissions.
        self.press: Interaction | None = None
        self.needs_redraw = False

    @property
    def is_settled(self) -> bool:
        return not self.needs_redraw and self.shown.due is None

    async def catch_up(self) -> None:
        if not self.needs_redraw and (self.shown.due is None or self.bot.app.clock() < self.shown.due):
            return
        self.needs_redraw = False
        before, self.shown = self.shown, await self.draw()
        if (before.screen.text, before.due) == (self.shown.screen.text, self.shown.due):
            return
        if self.press:
            with suppress(*NOT_DELIVERED):
                await self.press.edit_original_response(**self.shown.screen.finished().parts())
                return
        await edit_message(self.bot, self.channel_id, self.message_id, self.shown.screen)


class LiveMessages:
    def __init__(self, bot: BotClient) -> None:
        self._bot = bot
        self._messages: dict[int, _LiveMessage] = {}
        self._timers: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._messages)

    async def pressed(self, interaction: Interaction, draw: Draw) -> None:
        """Answer a press whose effect has been committed."""
        message_id = interaction.message.id if interaction.message else 0
        if message_id in self._messages:
            try:
                if not interaction.response.is_done():
                    await interaction.response.defer()
            finally:
                # The timer may have ended meanwhile.
                message = self.follow(interaction.channel_id or 0, message_id, draw)
            message.press = interaction
            return
        message = _LiveMessage(self._bot, interaction.channel_id or 0, message_id, draw)
        self._messages[message_id] = message
        try:
            frame = await defer_if_slow(interaction, draw(), in_place=True)
            await update(interaction, frame.screen)
            message.shown, message.press = frame, interaction
        except BaseException:
            message.needs_redraw = True
            raise
        finally:
            self._start_timer(message)

    def follow(self, channel_id: int, message_id: int, draw: Draw) -> _LiveMessage:
        """Bring a message up to date at the next tick, and keep it so until nothing more is due."""
        if not (message := self._messages.get(message_id)):
            message = self._messages[message_id] = _LiveMessage(self._bot, channel_id, message_id, draw)
            self._start_timer(message)
        message.needs_redraw = True
        return message

    def stop(self) -> None:
        for timer in self._timers:
            timer.cancel()

    def _start_timer(self, message: _LiveMessage) -> None:
        @tasks.loop(seconds=TICK_SECONDS)
        async def timer() -> None:
            # A loop runs once as it starts, which is too soon after the last edit.
            if timer.current_loop and not await _redraw_if_due(message):
                del self._messages[message.message_id]
                timer.cancel()

        self._timers.add(task := timer.start())
        task.add_done_callback(self._timers.discard)


async def _redraw_if_due(message: _LiveMessage) -> bool:
    try:
        await message.catch_up()
    except (StorageError, OSError) as error:
        log.error("A message was not brought up to date: %s", error)
    except Exception:
        log.exception("A message was not brought up to date")
    else:
        return not message.is_settled
    return False
