"""The real bot in simcord's browser preview."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import discord
import simcord
from simcord.preview import Preview

from bot.chat.client import Bot, clock
from bot.config import Config
from bot.services.app import open_app

# A click that lands while the clock is being moved is refused, so it moves seldom unless a vote is open.
_TICK_SECONDS, _IDLE_TICK_SECONDS = 0.5, 15


async def serve(config: Config, port: int | None, announce: Callable[[str], None]) -> None:
    async with (
        open_app(config, clock, processes=True) as app,
        simcord.run(bot := Bot(app), shard_count=1, settle_timeout=120, check_errors=False) as env,
    ):
        # simcord wraps this to show any command that raises as a failure, but a Refusal gets its reply.
        vars(bot.tree).pop("on_error", None)
        if bot.user:
            await bot.user.edit(username="Breadbox")
        server = env.create_guild("Breadbox demo")
        channel = server.create_text_channel("games")
        moderators = server.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
        viewers = [
            server.add_member(env.create_user("Player")),
            server.add_member(env.create_user("Second player")),
            server.add_member(env.create_user("Moderator"), roles=[moderators]),
        ]
        await viewers[0].slash(channel, "20q help")
        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
            announce(preview.url)
            ticking = asyncio.create_task(_keep_time(bot, env, preview, channel))
            try:
                await preview.wait_closed()
            finally:
                ticking.cancel()


async def _keep_time(bot: Bot, env: simcord.Env, preview: Preview, channel: simcord.ChannelHandle) -> None:
    """simcord's clock stands still unless it is moved, and a vote would never be counted."""
    moved_at = time.monotonic()
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        passed = time.monotonic() - moved_at
        if bot.live or passed >= _IDLE_TICK_SECONDS:
            before = [message.content for message in channel.history()]
            # simcord does one thing at a time. If a click is under way, the next tick makes up for this.
            with suppress(simcord.SetupError):
                await env.advance_time(passed)
                moved_at += passed
                if before != [message.content for message in channel.history()]:
                    await preview.refresh()
