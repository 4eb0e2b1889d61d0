"""Answering an interaction: once, and within Discord's three seconds."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.kit.escape import clip
from bot.chat.kit.routes import Component, Interaction
from bot.chat.kit.shutdown import RESTARTING
from bot.refusal import Refusal

T = TypeVar("T")
P = ParamSpec("P")
ScreenHandler = Callable[Concatenate[Interaction, P], Awaitable["Screen"]]
Responder = Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]

# Work that takes longer is acknowledged first, at the price of a second call to Discord.
DEFER_AFTER_SECONDS = 0.6
LONGEST_CONTENT = 2000
COLOUR = discord.Colour(0xD9A05B)


def _view(rows: Sequence[Sequence[Component]]) -> discord.ui.View:
    """A stopped view, which the library sends but does not keep: routes.py finds the handlers."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


@dataclass(frozen=True)
class Screen:
    """A whole message. Users' text in it must have been escaped."""

    text: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Sequence[Component]] = ()
    # Each a name and its bytes. With None, a message that is replaced keeps the files that it has.
    files: Sequence[tuple[str, bytes]] | None = ()

    def parts(self, files_as: str = "attachments") -> dict[str, Any]:
        parts: dict[str, Any] = {"content": self.text or None, "embed": self.embed, "view": _view(self.rows)}
        if self.files is not None:
            parts[files_as] = [discord.File(io.BytesIO(data), name) for name, data in self.files]
        return parts


async def defer_if_slow(
    interaction: Interaction, work: Awaitable[T], *, in_place: bool, private: bool = True
) -> T:
    """Await the work, deferring if it is slow. It runs to its end even if Discord has stopped listening."""
    task = interaction.client.running.start(work)
    await asyncio.wait([task], timeout=DEFER_AFTER_SECONDS)
    if not task.done():
        with suppress(discord.HTTPException, discord.InteractionResponded):
            await interaction.response.defer(thinking=not in_place, ephemeral=private and not in_place)
        await asyncio.wait([task])
    if task.cancelled():
        raise Refusal(RESTARTING)
    return task.result()


async def send(
    interaction: Interaction, screen: Screen | Awaitable[Screen], *, private: bool = True
) -> int | None:
    """Answer with a new message, and return its id."""
    if not isinstance(screen, Screen):
        screen = await defer_if_slow(interaction, screen, in_place=False, private=private)
    if not interaction.response.is_done():
        return (
            await interaction.response.send_message(**screen.parts("files"), ephemeral=private)
        ).message_id
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        return (await interaction.edit_original_response(**screen.parts())).id
    return (await interaction.followup.send(**screen.parts("files"), ephemeral=private, wait=True)).id


async def update(interaction: Interaction, screen: Screen | Awaitable[Screen]) -> None:
    """Answer by replacing the message that the button, menu or form came from."""
    if not isinstance(screen, Screen):
        screen = await defer_if_slow(interaction, screen, in_place=True)
    if interaction.response.is_done():
        await interaction.edit_original_response(**screen.parts())
    else:
        await interaction.response.edit_message(**screen.parts())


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


async def show_form(
    interaction: Interaction, title: str, custom_id: str, *fields: discord.ui.Label[Any]
) -> None:
    """It must be the first response, so nothing slow may come before it."""
    form = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id)
    for field in fields:
        form.add_item(field)
    form.stop()
    await interaction.response.send_modal(form)
