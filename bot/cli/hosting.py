"""`breadbox servers`, `backup` and `restore`."""

import time
from pathlib import Path

import click

from bot.cli.session import configured, session
from bot.refusal import Refusal
from bot.services import backups
from storage.errors import StorageError


@click.command()
def servers() -> None:
    """List the Discord servers that have a tree, with the ids that --server takes."""
    with session(write=False) as s:
        found = s.run(s.app.players.servers())
    if not found:
        click.echo("No server has played yet.")
        return
    for server, *counts in [("Server", "Games", "Bot won", "Entries", "Held"), *found]:
        click.echo(f"{server:<20}" + "".join(f"{count:>9}" for count in counts))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole database to a new FILE. Safe while the bot runs."""
    with configured() as config:
        backups.back_up(config, file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup FILE in the database's place. Stop the bot first. The old database is kept beside it."""
    with configured() as config:
        try:
            set_aside = backups.restore(config, file, time.time())
        except StorageError as error:
            raise Refusal(f"{file} was not restored. {error}") from error
    click.echo(f"Restored {config.database}." + (f" What was there is now {set_aside}." if set_aside else ""))
