"""`breadbox export` and `breadbox import`."""

from pathlib import Path

import click
from rich.console import Console

from bot.cli.files import read_file, write_file
from bot.cli.session import session
from bot.formats.knowledge import FORMATS
from bot.formats.limits import MAX_BYTES
from bot.game.merging import Reading
from bot.services import owners
from bot.services.exports import Wanted

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
_BY_ENDING = {f".{format}": format for format in FORMATS} | {".txt": "outline", ".gv": "dot"}


@click.command()
@click.option("--format", type=click.Choice(FORMATS, False), help="By default from FILE's ending, else json.")
@click.option("-o", "--output", type=_FILE, help="By default standard output.")
@click.option(
    "--taught", is_flag=True, help="Only what was taught here, without the rest of the starter pack."
)
@click.option("--depth", type=click.IntRange(1), help="How many questions deep an outline or a picture goes.")
@click.option("--thing", help="Only the branch that leads to this thing.")
def export(
    format: str | None, output: Path | None, taught: bool, depth: int | None, thing: str | None
) -> None:
    """Write out what the game knows.

    \b
    breadbox export -o tree.json
    breadbox export --thing owl -o owl.png
    """
    format = format or _BY_ENDING.get(output.suffix.lower() if output else "", "json")
    with session(write=False) as s:
        known = {owners.TERMINAL, *(owners.server(server.id) for server in s.run(s.app.players.servers()))}
        if s.owner not in known:
            click.echo("That server has taught nothing. `breadbox servers` lists those that have.", err=True)
        write_file(output, s.run(s.app.exports.write(s.owner, Wanted(format, taught, depth, thing))).data)


@click.command("import")
@click.argument("file", type=_FILE)
@click.option(
    "--as",
    "reading",
    type=click.Choice(["answers", "corrections"]),
    help="Whether a table adds to what is known or overrules it. By default an edited export overrules.",
)
def import_(file: Path, reading: Reading | None) -> None:
    """Merge a JSON export, a knowledge table or a Q:/A: tree into what the game knows, all or nothing."""
    data = read_file(file, MAX_BYTES)
    with session(write=True) as s, Console(stderr=True).status("Importing"):
        report = s.run(s.app.imports.merge(s.owner, file.name, data, reading))
    click.echo("Imported:" if report.changes else "There is nothing new in that file.")
    for line in (*(f"  {change}" for change in report.changes), *report.notes):
        click.echo(line)
