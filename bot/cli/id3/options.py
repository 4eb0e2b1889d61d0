"""What the ID3 commands share: their options, their tables, the stored trees and the progress bar."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from bot.cli.files import by_ending, read_file
from bot.cli.session import Run, opened
from bot.formats.id3.header import MAX_TABLE_BYTES, Header
from bot.formats.id3.training_table import Reading
from bot.id3.learning.model import MAX_TREES, Method, Progress, unwatched
from bot.refusal import Refusal
from bot.resources.examples import TABLES
from bot.services.id3.jobs import FORMATS, TrainingOptions, names_in, shipped
from bot.services.id3.trees import Models, open_with_books_tree
from bot.services.workers import Workers

Command = Callable[..., None]

OUTPUT = click.Path(dir_okay=False, allow_dash=True, path_type=Path)

SEED = click.option("--seed", type=click.IntRange(0), default=0, help="The same seed gives the same result.")
_HEADER = [
    click.option("--names", metavar="A,B,C", default="", help="The columns, for a table with no header."),
    click.option("--no-header", is_flag=True, help="The first line is an example."),
]
_READING = [
    click.option("--target", metavar="COLUMN", help="The class to predict. By default the last column."),
    click.option("--ignore", metavar="A,B", default="", help="Columns to leave out."),
    click.option("--numeric", metavar="A,B", default="", help="Columns to split by thresholds."),
    click.option("--categories", metavar="A,B", default="", help="Columns to take as categories."),
]
_LEARNING = [
    click.option("--order", metavar="A,B", default="", help="Ask these first, whatever their gain."),
    click.option("--prune", is_flag=True, help="Cope with noise, as C4.5 does."),
    click.option("--forest", type=click.IntRange(1, MAX_TREES), metavar="N", help="Grow a random forest."),
    SEED,
]


def header_options(command: Command) -> Command:
    """The command gets them as one `header`."""

    @wraps(command)
    def gathered(names: str, no_header: bool, **rest: Any) -> None:
        command(header=Header(names_in(names), no_header), **rest)

    return _with(_HEADER, gathered)


def _with(options: Sequence[Callable[[Command], Command]], command: Command) -> Command:
    return reduce(lambda inner, option: option(inner), reversed(options), command)


def training_options(*, learning: bool = True) -> Callable[[Command], Command]:
    """Adds the options for columns, and those for learning. The command gets them all as one `options`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(target: str | None, header: Header, seed: int = 0, **rest: Any) -> None:
            ignore, numeric, categories = (names_in(rest.pop(o)) for o in ("ignore", "numeric", "categories"))
            reading = Reading(target, ignore, numeric, categories, header)
            method = Method((), rest.pop("prune", False), rest.pop("forest", None) or 0, seed)
            command(options=TrainingOptions(reading, names_in(rest.pop("order", "")), method), **rest)

        return _with(_READING + _LEARNING * learning, header_options(gathered))

    return decorate


def table_bytes(file: str) -> bytes:
    """A file, standard input for "-", or failing that a shipped table."""
    if file != "-" and not Path(file).is_file():
        if file.casefold() in TABLES:
            return shipped(file.casefold())
        if not Path(file).exists():
            raise Refusal(f"There is no file {file}. The tables that ship are: {', '.join(TABLES)}.")
    return read_file(Path(file), MAX_TABLE_BYTES)


def format_for(output: Path | None) -> str:
    """How to show a tree, by the ending of the file's name."""
    formats = by_ending(FORMATS) | {"": "outline"}
    if (ending := output.suffix.lower() if output else "") not in formats:
        raise Refusal(f"No format ends in {ending}. The endings are: {', '.join(filter(None, formats))}.")
    return formats[ending]


def say(lines: Iterable[str], err: bool = False) -> None:
    for line in lines:
        click.echo(line, err=err)


@contextmanager
def stored_trees(*, write: bool) -> Iterator[tuple[Models, str, Run]]:
    """Only ID3's service: the others would take a third of a second to import."""
    with opened(lambda config: open_with_books_tree(config.database, write=write)) as (database, owner, run):
        yield Models(database, Workers(processes=False)), owner, run


def stored_bytes(name: str) -> bytes:
    with stored_trees(write=False) as (trees, owner, run):
        return run(trees.read(run(trees.named(owner, name))))


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """On standard error, if that is a terminal. It pulses while the table is being read."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done: bar.update(task, total=1, completed=done)
