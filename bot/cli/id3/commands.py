"""`breadbox id3`."""

from itertools import count
from pathlib import Path

import click
import numpy as np

from bot.cli.files import write_file
from bot.cli.id3.dialogue import FLIP, VALUES, Conversation
from bot.cli.id3.options import (
    OUTPUT,
    SEED,
    format_for,
    header_options,
    progress_bar,
    say,
    stored_bytes,
    stored_trees,
    table_bytes,
    training_options,
)
from bot.formats.files.decode import quoted
from bot.formats.id3.charts import draw_curve, draw_overfitting
from bot.formats.id3.header import Header
from bot.formats.id3.model_file import read_model
from bot.formats.id3.reports import (
    HOW_GAIN_IS_WORKED,
    curve_report,
    gains_report,
    incremental_report,
    overfitting_report,
    score_report,
    table_report,
)
from bot.formats.id3.training_table import read_examples
from bot.formats.id3.values import code_of, spellings
from bot.id3.evaluate import cross_validate, curve_sizes, learning_curve
from bot.id3.incremental import revisions
from bot.id3.overfitting import overfitting
from bot.refusal import Refusal
from bot.resources.examples import TABLES
from bot.services.id3 import jobs
from bot.services.id3.dialogue import pairs
from bot.services.id3.jobs import FORMATS, TrainingOptions, names_in
from bot.text.wording import listed


@click.group(epilog=f"In place of a FILE you can name a table that ships: {', '.join(TABLES)}.")
def id3() -> None:
    """Learn decision trees from your own tables.

    \b
    breadbox id3 gains restaurant
    breadbox id3 train games games.csv --target Game
    breadbox id3 classify games Players=4
    """


@id3.command()
@click.argument("name")
@click.argument("file")
@training_options()
@click.option("--trace", is_flag=True, help="Show every step of ID3.")
def train(name: str, file: str, options: TrainingOptions, trace: bool) -> None:
    """Learn a tree from a table (CSV, ARFF or a workbook), and store it."""
    data = table_bytes(file)
    with stored_trees(write=True) as (trees, owner, run):
        run(trees.check_room(owner, name))
        with progress_bar("Training") as progress:
            trained = jobs.train(data, options, trace, progress)
        stored = run(trees.store(owner, name, trained))
    say([*trained.report, *(["", *trained.trace, ""] if trace else []), f"{trained.summary}.", stored])


@id3.command()
@click.argument("name")
@VALUES
@click.option("--file", metavar="ROWS.csv", help="Classify these rows: prints them with the prediction last.")
@header_options
@FLIP
def classify(name: str, values: tuple[str, ...], file: str | None, header: Header, flip: bool) -> None:
    """Classify one case, or a file of them.

    It asks for whatever else the tree needs. Give ? for a value that is not known.
    """
    if file is None:
        Conversation(read_model(stored_bytes(name)), pairs(values), flip).conclude()
        return
    if values or flip:
        raise Refusal("--file classifies many rows, so it takes no values and no --flip.")
    with progress_bar("Classifying") as progress:
        rows, notes = jobs.classify_rows(stored_bytes(name), table_bytes(file), header, progress)
    say(notes, err=True)
    write_file(None, rows)


@id3.command()
@click.argument("name")
@click.option("--format", type=click.Choice(FORMATS, False), help="By default by -o's ending, else outline.")
@click.option("-o", "--output", type=OUTPUT, help="By default standard output.")
@click.option("--depth", type=click.IntRange(1), help="How many questions deep an outline or a picture goes.")
@click.option("--tree", type=click.IntRange(1), default=1, metavar="N", help="Which tree of a forest.")
@click.option("--true-tree", is_flag=True, help="Show the book's true tree beside a restaurant tree.")
def show(
    name: str, format: str | None, output: Path | None, depth: int | None, tree: int, true_tree: bool
) -> None:
    """Show a stored tree."""
    view = jobs.View(format or format_for(output), depth, tree, true_tree)
    write_file(output, jobs.show(stored_bytes(name), name, view))


@id3.command("test")
@click.argument("name")
@click.argument("file")
@header_options
def score(name: str, file: str, header: Header) -> None:
    """Accuracy and a confusion matrix on a test file."""
    with progress_bar("Testing") as progress:
        lines = jobs.score(stored_bytes(name), table_bytes(file), header, progress)
    say(lines)


@id3.command()
@click.argument("file")
@training_options()
@click.option("--folds", type=int, default=10, show_default=True, help="Into how many parts it is cut.")
def validate(file: str, options: TrainingOptions, folds: int) -> None:
    """Cross-validate: test each part on the rest's tree."""
    with progress_bar("Cross-validating") as progress:
        table, method = options.prepare(table_bytes(file))
        predicted = cross_validate(table.examples, method, folds, progress)
    scores = score_report(table.examples.labels, predicted, table.examples.target.values)
    say([*table_report(table), "", f"{folds}-fold cross-validation", *scores])


@id3.command()
@click.argument("file")
@training_options(learning=False)
def gains(file: str, options: TrainingOptions) -> None:
    """A table's entropy, and each attribute's gain."""
    with progress_bar("Reading"):
        table = read_examples(table_bytes(file), options.reading)
    figures, worked = gains_report(table.examples)
    say([*table_report(table), "", *figures, "", HOW_GAIN_IS_WORKED])
    say(f"  {what}: {arithmetic}" for what, arithmetic in worked)


@id3.command()
@click.argument("file")
@training_options()
@click.option("--sizes", metavar="N,M", default="", help="Numbers of examples. By default they double.")
@click.option("--trials", type=click.IntRange(1, 10_000), help="Random draws for each size.")
@click.option("-o", "--output", type=OUTPUT, help="A .png or .svg. By default curve.png, or curve-2.png.")
def curve(file: str, options: TrainingOptions, sizes: str, trials: int | None, output: Path | None) -> None:
    """Draw the learning curve, and give its figures."""
    output, format = _chart_file(output, "curve")
    if not all(size.isdecimal() for size in names_in(sizes)):
        raise Refusal("Sizes are whole numbers, as in 12,100,400.")
    wanted = sorted(set(map(int, names_in(sizes))))
    with progress_bar("Learning") as progress:
        table, method = options.prepare(table_bytes(file))
        wanted = wanted or curve_sizes(len(table.examples))
        points = list(learning_curve(table.examples, method, wanted, trials, progress))
    say([*table_report(table), "", *curve_report(points)])
    write_file(output, draw_curve(points, f"Learning curve: {Path(file).stem[:30]}", format))


@id3.command()
@click.argument("file")
@training_options(learning=False)
@SEED
@click.option("-o", "--output", type=OUTPUT, help="A .png or .svg. By default overfit.png, or overfit-2.png.")
def overfit(file: str, options: TrainingOptions, output: Path | None) -> None:
    """Draw training against test accuracy, with and without pruning."""
    output, format = _chart_file(output, "overfit")
    with progress_bar("Learning") as progress:
        table = read_examples(table_bytes(file), options.reading)
        fits, pruned = overfitting(table.examples, options.method.seed, progress)
    say([*table_report(table), "", *overfitting_report(fits, pruned)])
    write_file(output, draw_overfitting(fits, pruned, f"Overfitting: {Path(file).stem[:30]}", format))


def _chart_file(output: Path | None, stem: str) -> tuple[Path, str]:
    """The path and the format. By default it is a name that is not taken."""
    names = (Path(f"{stem}-{number}.png" if number > 1 else f"{stem}.png") for number in count(1))
    output = output or next(name for name in names if not name.exists())
    if (format := output.suffix.lower()[1:]) not in ("png", "svg"):
        raise Refusal("The picture's name must end in .png or .svg.")
    return output, format


@id3.command()
@click.argument("file")
@training_options(learning=False)
@click.option("--positive", metavar="CLASS", help="The class to describe. By default Yes, else the first.")
@click.option("--shuffle", is_flag=True, help="Take the examples in a random order, set by --seed.")
@SEED
def incremental(file: str, options: TrainingOptions, positive: str | None, shuffle: bool) -> None:
    """Learn an OR of ANDs, one example at a time."""
    table = read_examples(table_bytes(file), options.reading)
    examples, names = table.examples, table.examples.target.values
    classes = spellings(names)
    if positive:
        label = code_of(positive, classes)
        if label is None:
            raise Refusal(f"There is no class {quoted(positive)}. There are: {listed(names)}.")
    else:
        label = code_of("yes", classes) or code_of("1", classes) or 0
    order = np.arange(len(examples))
    if shuffle:
        np.random.default_rng(options.method.seed).shuffle(order)
    say([*table_report(table), ""])
    say(incremental_report(examples, label, revisions(examples, label, order.tolist())))


@id3.command("list")
def list_() -> None:
    """List the stored trees."""
    with stored_trees(write=False) as (stored, owner, run):
        trees = run(stored.listing(owner))
    width = max(len(tree.name) for tree in trees)
    say(f"{tree.name:{width}}  {tree.description}{' (built in)' * tree.built_in}" for tree in trees)


@id3.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a stored tree."""
    with stored_trees(write=True) as (trees, owner, run):
        click.echo(run(trees.delete(run(trees.named(owner, name)))))


@id3.command()
@click.argument("table", type=click.Choice(list(TABLES), False))
def example(table: str) -> None:
    """Print a table that ships, as CSV to edit."""
    write_file(None, jobs.shipped(table))
