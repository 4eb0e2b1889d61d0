"""`breadbox servers`, `backup`, `restore`, `erase` and `forget`."""

import sys
import time
from pathlib import Path

import click

from bot.cli.session import configured, session
from bot.refusal import Refusal
from bot.services import backups
from storage.errors import StorageError

_BACKUPS_REMAIN = "Backups made before now still hold it, until they are rotated out or you delete them."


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


@click.command()
@click.pass_context
def erase(context: click.Context) -> None:
    """Delete all that is stored for the server named by --server ID. Stop the bot first.

    That is its games, lessons, players, blocks, settings and decision trees. It cannot be undone.
    """
    if not (server := context.meta.get("server")):
        raise click.UsageError("Name the server with --server ID. `breadbox servers` lists the ids.")
    with session(write=True) as s:
        shared_by = s.app.config.shared_by
        if sys.stdin.isatty():
            shared = ", whose tree every server plays" if server == shared_by else ""
            click.confirm(f"Delete for good all that is stored for server {server}{shared}?", abort=True)
        was_known = s.run(s.app.privacy.erase_server(server))
    click.echo(
        f"Erased server {server}. {_BACKUPS_REMAIN}" if was_known else f"Nothing is stored for {server}."
    )
    if shared_by not in (None, server):
        click.echo(f"What its members taught the shared tree belongs to server {shared_by}, and stays.")


@click.command()
@click.argument("user", type=click.IntRange(1, 2**63 - 1))
def forget(user: int) -> None:
    """Do for the Discord user with the id USER what /20q forget-me does. Stop the bot first."""
    with session(write=True) as s:
        was_known = s.run(s.app.privacy.forget(user)).was_known
    click.echo(
        f"Removed user id {user}. {_BACKUPS_REMAIN}" if was_known else f"Nothing is stored for {user}."
    )
