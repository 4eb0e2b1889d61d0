"""The real bot in simcord's browser preview."""

from collections.abc import Callable

import discord
import simcord

from bot.chat.client import Bot, clock
from bot.config import Config
from bot.services.app import open_app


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
            await preview.wait_closed()
