"""`breadbox demo`."""

import asyncio
import tempfile
from importlib.util import find_spec
from pathlib import Path

import click

from bot.cli.run import until_stopped
from bot.cli.session import configured
from bot.refusal import Refusal


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="By default any free one.")
def demo(port: int | None) -> None:
    """Serve the real bot in a stand-in for Discord, on this machine only. Nothing it learns is kept."""
    if not find_spec("simcord"):
        raise Refusal(
            'The demo needs an extra: in a clone, run `uv run breadbox demo` or `pip install ".[demo]"`.'
        )
    from bot.chat.demo import serve

    def announce(url: str) -> None:
        click.echo(f"Open {url}\nType /20q play. Switch to the moderator to try /20q-mod. Ctrl+C stops it.")

    with configured() as config, tempfile.TemporaryDirectory() as folder:
        scratch = config.model_copy(
            update={"database": Path(folder, "demo.db"), "shared_by": None, "backups": 0}
        )
        asyncio.run(until_stopped(serve(scratch, port, announce)))
