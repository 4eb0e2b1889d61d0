"""The `breadbox` command. It imports a subcommand only to run it, so that help is instant."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from bot.refusal import Refusal

# Each command's module in bot.cli, and its line in the help.
COMMANDS = {
    "run": ("run", "Run the Discord bot."),
    "demo": ("demo", "Try the bot in a browser, with no token."),
    "play": ("play", "Play Twenty Questions here."),
    "reverse": ("reverse", "Guess what it is thinking of."),
    "questions": ("reverse", "List the questions that some words could mean."),
    "wait": ("id3.wait", "Should I wait for a table?"),
    "id3": ("id3.commands", "Learn decision trees from your own tables."),
    "export": ("transfer", "Write out what the game knows."),
    "import": ("transfer", "Merge a file into what the game knows."),
    "undo": ("transfer", "Take back an import."),
    "servers": ("hosting", "List the Discord servers that have a tree."),
    "backup": ("hosting", "Copy the database, even while the bot runs."),
    "restore": ("hosting", "Put a backup in the database's place."),
    "erase": ("hosting", "Delete all that is stored for a server."),
    "forget": ("hosting", "Remove a user's id from all that is stored."),
}
# Those that act on the whole database, and so take no --server.
WHOLE_DATABASE = {"run", "demo", "servers", "backup", "restore", "forget"}


def _remembered(name: str) -> Callable[[click.Context, click.Parameter, Any], None]:
    def remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
        if value is not None:
            context.meta[name] = value

    return remember


CONFIG = click.Option(
    ["--config"],
    type=click.Path(dir_okay=False, path_type=Path),
    expose_value=False,
    callback=_remembered("config"),
    help="Read settings from here, not from config.toml.",
)
SERVER = click.Option(
    ["--server"],
    type=click.IntRange(1, 2**63 - 1),
    metavar="ID",
    expose_value=False,
    callback=_remembered("server"),
    help="Use this Discord server's trees, not the terminal's.",
)


class Breadbox(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Before numpy loads. Our matrices are small, so a pool of BLAS threads only fights the event loop.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        module = import_module(f"bot.cli.{COMMANDS[cmd_name][0]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        command = next(command for command in commands if command.name == cmd_name)
        # These two may come before or after any subcommand.
        for each in (command, *getattr(command, "commands", {}).values()):
            if CONFIG not in each.params:
                each.params += [CONFIG] if cmd_name in WHOLE_DATABASE else [CONFIG, SERVER]
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except KeyboardInterrupt:
            # The database is closed by now. A normal exit would wait for a worker's thread to finish.
            click.echo("\nStopped.", err=True)
            sys.stdout.flush()
            os._exit(130)


@click.group(cls=Breadbox, params=[CONFIG, SERVER], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="breadbox")
def main() -> None:
    """Twenty Questions that learns, and ID3 on any table, for Discord and the terminal."""
