"""Answering an interaction: once, and within Discord's three seconds."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from bot.chat.discord_internals import PlainView
from bot.chat.kit.content import fitted, with_lists_ended
from bot.chat.kit.escape import clip, unescape, units
from bot.chat.kit.files import packed
from bot.chat.kit.routes import Component, Interaction, name_of

log = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")
ScreenHandler = Callable[Concatenate[Interaction, P], Awaitable["Screen"]]
Responder = Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]

# Work that takes longer is acknowledged first, at the price of a second call to Discord.
DEFER_AFTER_SECONDS = 0.6
# A reply can be sent for 15 minutes. This leaves time to say where a later one will go.
STILL_WORKING_SECONDS = 14 * 60
# Unknown webhook, and invalid webhook token.
_TOKEN_EXPIRED = (10015, 50027)
# Discord refused a message, or the network lost it. OSError includes timeouts.
NOT_DELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
LONGEST_CONTENT = 2000
_ACTION_ROW = discord.ComponentType.action_row.value


@dataclass(frozen=True)
class Screen:
    """A whole message, in Discord's Markdown. Users' text in it must have been escaped.

    It has no embed, since a user can turn embeds off.
    """

    text: str = ""
    rows: Sequence[Sequence[Component]] = ()
    # Each a name and its bytes. With None, a message that is replaced keeps the files that it has.
    files: Sequence[tuple[str, bytes]] | None = ()

    def finished(self) -> "Screen":
        """Ready to send. If the text does not fit, it is shortened, and attached whole."""
        text, files = with_lists_ended(self.text), self.files
        if units(text) > LONGEST_CONTENT:
            files = [*(files or ()), ("in-full.txt", unescape(text).encode())]
            text = "\n".join(fitted(text.split("\n"), LONGEST_CONTENT))
        return Screen(text, self.rows, files)

    def parts(self, files_as: str = "attachments") -> dict[str, Any]:
        """The library's arguments for a finished screen. Boards from before format 2 lose their embed."""
        rows = [
            {"type": _ACTION_ROW, "components": [item.to_component_dict() for item in row]}
            for row in self.rows
            if row
        ]
        parts: dict[str, Any] = {"content": self.text or None, "embed": None, "view": PlainView(rows)}
        if self.files is not None:
            parts[files_as] = [discord.File(io.BytesIO(data), name) for name, data in self.files]
        return parts


class _DelayNotices:
    """Tells Discord, and much later the user, that work is slow. Quick work costs only a timer."""

    def __init__(self, interaction: Interaction, *, in_place: bool, private: bool) -> None:
        self._interaction, self._in_place, self._private = interaction, in_place, private
        self._sending: asyncio.Task[None] | None = None
        self._is_stopped = False
        self._send_in(DEFER_AFTER_SECONDS, self._acknowledge)

    async def stop(self) -> None:
        """Waits for a notice that is on its way, which must arrive before the reply."""
        self._is_stopped = True
        self._timer.cancel()
        if self._sending:
            await self._sending

    def _send_in(self, seconds: float, notice: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def start() -> None:
            self._sending = asyncio.create_task(notice())

        self._timer = asyncio.get_running_loop().call_later(seconds, start)

    async def _acknowledge(self) -> None:
        if not self._is_stopped:
            with suppress(*NOT_DELIVERED):
                await _defer(self._interaction, in_place=self._in_place, private=self._private)
        if not self._is_stopped:
            age = (discord.utils.utcnow() - self._interaction.created_at).total_seconds()
            self._send_in(STILL_WORKING_SECONDS - age, self._say_still_working)

    async def _say_still_working(self) -> None:
        where = "in a direct message" if self._private else "in this channel"
        screen = Screen(f"I am still working on that, and will tell you {where}.")
        with suppress(*NOT_DELIVERED):
            await _send(self._interaction, screen, True)


async def defer_if_slow(
    interaction: Interaction, work: Awaitable[T], *, in_place: bool, private: bool = True
) -> T:
    """Await the work, deferring if it is slow. It runs to its end even if Discord has stopped listening."""
    bot = interaction.client
    if name_of(interaction) in bot.long_jobs:
        work = _in_turn(interaction, work)
    notices = _DelayNotices(interaction, in_place=in_place, private=private)
    try:
        return await bot.running.unless_stopped(work)
    finally:
        await notices.stop()


async def send(
    interaction: Interaction, screen: Screen | Awaitable[Screen], *, private: bool = True
) -> int | None:
    """Answer with a new message, and return its id."""
    screen = await _ready(interaction, screen, in_place=False, private=private)
    return await _or_late(interaction, screen, private, _send(interaction, screen, private))


async def update(interaction: Interaction, screen: Screen | Awaitable[Screen]) -> None:
    """Answer by replacing the message that the button, menu or form came from."""
    screen = await _ready(interaction, screen, in_place=True, private=True)
    is_deferred = interaction.response.is_done()
    edit = interaction.edit_original_response if is_deferred else interaction.response.edit_message
    await _or_late(interaction, screen, True, edit(**screen.parts()))


async def _in_turn(interaction: Interaction, work: Awaitable[T]) -> T:
    async with interaction.client.members_jobs[interaction.user.id]:
        return await work


async def _defer(interaction: Interaction, *, in_place: bool, private: bool) -> None:
    if not interaction.response.is_done():
        await interaction.response.defer(thinking=not in_place, ephemeral=private and not in_place)
        if not in_place:
            # Discord now shows "thinking…", and has fixed who sees the message that replaces it.
            interaction.extras["thinking_in_private"] = private


async def _ready(
    interaction: Interaction, screen: Screen | Awaitable[Screen], *, in_place: bool, private: bool
) -> Screen:
    if not isinstance(screen, Screen):
        screen = await defer_if_slow(interaction, screen, in_place=in_place, private=private)
    screen = screen.finished()
    if not screen.files:
        return screen
    # The time that an upload takes would count towards the three seconds.
    await _defer(interaction, in_place=in_place, private=private)
    return replace(screen, files=[await packed(interaction, *file) for file in screen.files])


async def _send(interaction: Interaction, screen: Screen, private: bool) -> int | None:
    if not interaction.response.is_done():
        sent = await interaction.response.send_message(**screen.parts("files"), ephemeral=private)
        return sent.message_id
    thinking_in_private = interaction.extras.get("thinking_in_private")
    if thinking_in_private is not None:
        # A follow-up would take the place of "thinking…", and its audience, unless that is edited first.
        fits = thinking_in_private == private
        original = await interaction.edit_original_response(**(screen if fits else Screen("…")).parts())
        del interaction.extras["thinking_in_private"]
        if fits:
            return original.id
    message = await interaction.followup.send(**screen.parts("files"), ephemeral=private, wait=True)
    if thinking_in_private is not None:
        await interaction.delete_original_response()
    return message.id


async def _or_late(interaction: Interaction, screen: Screen, private: bool, reply: Awaitable[T]) -> T | None:
    """Await the reply. If the work has outlasted the interaction's token, tell the user another way."""
    try:
        return await reply
    except discord.HTTPException as error:
        if error.code not in _TOKEN_EXPIRED:
            raise
    user, channel = interaction.user, interaction.client.get_partial_messageable(interaction.channel_id or 0)
    asked = f"`/{interaction.command.qualified_name}`" if interaction.command else "what you asked for"
    opening = f"{user.mention}, {asked} took too long for an ordinary reply."
    # Buttons would not work in a direct message, which belongs to no server.
    in_full = Screen(f"{opening}\n{screen.text}", files=screen.files).finished()
    notice = Screen(f"{opening} It has ended, but I could not send you the result in a direct message.")
    attempts: list[tuple[discord.abc.Messageable, Screen]] = [
        (user, in_full) if private else (channel, in_full),
        (channel, notice) if private else (user, in_full),
    ]
    for place, late in attempts:
        with suppress(*NOT_DELIVERED):
            await place.send(**late.parts("files"), allowed_mentions=discord.AllowedMentions(users=[user]))
            return None
    log.warning("A job outlasted its reply, and neither the channel nor a direct message was open.")
    return None


def sends(*, private: bool = True) -> Callable[[ScreenHandler[P]], Responder[P]]:
    """Decorates a handler that returns a Screen, to send that as a new message."""
    return partial(_responding, partial(send, private=private))


def updates(handler: ScreenHandler[P]) -> Responder[P]:
    """Decorates a handler that returns a Screen, to put that in place of the message that was pressed."""
    return _responding(update, handler)


def _responding(respond: Callable[..., Awaitable[object]], handler: ScreenHandler[P]) -> Responder[P]:
    @wraps(handler)
    async def responder(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await respond(interaction, handler(interaction, *args, **kwargs))

    return responder


@sends(private=False)
async def post_here(interaction: Interaction) -> Screen:
    """The handler of a button that shows its private message to the whole channel."""
    content = interaction.message.content if interaction.message else ""
    return Screen(f"{interaction.user.mention} asked:\n{content}")


async def show_form(
    interaction: Interaction, title: str, custom_id: str, *fields: discord.ui.Label[Any]
) -> None:
    """It must be the first response, so nothing slow may come before it."""
    form = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id)
    for field in fields:
        form.add_item(field)
    form.stop()
    await interaction.response.send_modal(form)
