"""Telling a moderator how far the summing of a long log has got."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.chat.kit.replies import NOT_DELIVERED
from bot.chat.kit.routes import Interaction, owner_of

EVERY_SECONDS = 2.0


@asynccontextmanager
async def showing_progress(interaction: Interaction) -> AsyncIterator[None]:
    """Only a reply that has been deferred can show it. The final reply takes its place."""
    ended = asyncio.Event()

    async def show() -> None:
        while not ended.is_set():
            share = interaction.client.app.store.progress(owner_of(interaction))
            if share is not None and interaction.response.is_done():
                text = f"Adding up the log again: {share:.0%}. Games go on meanwhile."
                with suppress(*NOT_DELIVERED):
                    await interaction.edit_original_response(content=text, view=None)
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), EVERY_SECONDS)

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        # Not cancelled, or an edit on its way could arrive after the final reply.
        ended.set()
        await showing
