"""`breadbox run`."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import click

from bot.chat.connection import serve
from bot.cli.session import configured
from bot.refusal import Refusal


@click.command()
def run() -> None:
    """Run the Discord bot. It needs DISCORD_TOKEN, and logs the link that invites it to a server."""
    with configured() as config:
        if not config.token:
            raise Refusal(
                "There is no token. Create an application at https://discord.com/developers/applications, "
                "open Bot, press Reset Token, and set DISCORD_TOKEN to it. To try Breadbox without one, "
                "run `breadbox demo` or `breadbox play`."
            )
        logging.basicConfig(level="WARNING", format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        # Not the libraries: at debug they log what users type, and the tokens of their interactions.
        logging.getLogger("bot").setLevel(config.log_level.upper())
        asyncio.run(until_stopped(serve(config, config.token.get_secret_value().strip())))


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """SIGTERM and SIGINT cancel the work, which then closes what it opened."""
    task = asyncio.create_task(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
