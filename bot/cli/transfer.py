"""`breadbox export` and `breadbox import`."""

from pathlib import Path

import click
from rich.console import Console

from bot.cli.files import by_ending, read_file, write_file
from bot.cli.session import Session, session
from bot.formats.knowledge.limits import MAX_BYTES, check_size
from bot.formats.knowledge.read_write import FORMATS
from bot.game.transfer.import_plan import Meaning
from bot.refusal import Refusal
from bot.services import owners
from bot.services.moderation.exports import Wanted

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
_BY_ENDING = by_ending(FORMATS)
_OTHER_WAYS = {
    "answers": "To add those cells as more answers, {}import it with --as answers.",
    "corrections": "To let those cells overrule, {}import it with --as corrections.",
    "swapped": "If yes and no are the wrong way round, {}import it with --swap.",
}


@click.command()
@click.option("--format", type=click.Choice(FORMATS, False), help="By default from FILE's ending, else JSON.")
@click.option("-o", "--output", type=_FILE, help="By default standard output.")
@click.option(
    "--taught", is_flag=True, help="Only what was taught here, without the rest of the starter pack."
)
@click.option("--depth", type=click.IntRange(1), help="How many questions deep an outline or a picture goes.")
@click.option("--thing", help="Only the branch that leads to this thing.")
@click.option("--with-starter", is_flag=True, help="Put the starter pack's answers in the JSON too.")
def export(
    format: str | None,
    output: Path | None,
    taught: bool,
    depth: int | None,
    thing: str | None,
    with_starter: bool,
) -> None:
    """Write out what the game knows.

    \b
    breadbox export -o tree.json
    breadbox export --thing owl -o owl.png
    """
    ending = output.suffix.lower() if output else ""
    if not format and ending in (".jpg", ".jpeg", ".pdf", ".xlsx"):
        raise Refusal(f"No format ends in {ending}. Name one with --format: {', '.join(FORMATS)}.")
    format = format or _BY_ENDING.get(ending, "outline" if depth or thing else "json")
    with session(write=False) as s:
        _note_an_unknown_server(s)
        wanted = Wanted(format, taught, depth, thing, with_starter)
        write_file(output, s.run(s.app.exports.write(s.owner, wanted)).data)


@click.command("import")
@click.argument("file", type=_FILE)
@click.option(
    "--as",
    "meaning",
    type=click.Choice(["answers", "corrections"]),
    help="Whether a table adds to what is known or overrules it. By default only an export's edits overrule.",
)
@click.option("--swap", is_flag=True, help="For a Q:/A: tree that has each no branch before the yes branch.")
def import_(file: Path, meaning: Meaning | None, swap: bool) -> None:
    """Merge a JSON export, a knowledge table or a Q:/A: tree into what the game knows, all or nothing."""
    data = read_file(file, MAX_BYTES)
    # Before the database is opened, which takes seconds the first time.
    check_size(len(data), MAX_BYTES, "A file")
    with session(write=True) as s, Console(stderr=True).status("Importing"):
        _note_an_unknown_server(s)
        s.app.store.regrows_in_background = False
        report = s.run(s.app.imports.merge(s.owner, file.name, data, "swapped" if swap else meaning))
    click.echo("Imported:" if report.changes else "There is nothing new in that file.")
    for line in (*(f"  {change}" for change in report.changes), *report.notes):
        click.echo(line)
    if report.entry:
        server = "" if s.owner == owners.TERMINAL else f" --server {s.owner.removeprefix(owners.SERVER)}"
        click.echo(f"`breadbox undo {report.entry}{server}` takes it back.")
    if report.other_way and not (meaning or swap):
        click.echo(_OTHER_WAYS[report.other_way].format("undo that and " if report.entry else ""))


@click.command()
@click.argument("entry", type=click.IntRange(1, 2**63 - 1))
def undo(entry: int) -> None:
    """Undo one entry of the log, such as an import, keeping all that came later."""
    with session(write=True) as s:
        s.app.store.regrows_in_background = False
        line, _ = s.run(s.app.history.undo(s.owner, entry))
    click.echo(f"Undid the {line.kind}: {line.summary}")


def _note_an_unknown_server(s: Session) -> None:
    """Otherwise a mistyped id passes for a new server."""
    if s.owner == owners.TERMINAL:
        return
    if s.owner not in {owners.server(server.id) for server in s.run(s.app.players.servers())}:
        click.echo("That server has taught nothing yet. `breadbox servers` lists those that have.", err=True)
