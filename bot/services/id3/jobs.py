"""Work on tables and learned trees. It touches no database, so a worker process can do it."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.formats.drawing import render
from bot.formats.files.csv_table import write_grid
from bot.formats.files.decode import quoted
from bot.formats.id3.cases import read_cases, read_test, rows_for
from bot.formats.id3.header import IN_THE_FILE, Header
from bot.formats.id3.model_file import read_model, write_model
from bot.formats.id3.model_views import beside_true_tree, diagram_of, write_model_json, write_rules
from bot.formats.id3.reports import score_report, summary, table_report
from bot.formats.id3.restaurant import books_name
from bot.formats.id3.trace import trace
from bot.formats.id3.training_table import Reading, Table, find_all, read_examples
from bot.id3.learning.model import Method, Model, Progress, learn, learn_tree, unwatched
from bot.id3.using.classify import predict
from bot.refusal import Refusal
from bot.resources.examples import TABLES

FORMATS = (*render.FORMATS, "rules", "json")
# Far more than a picture has room for. The levels below are not even looked at.
PICTURE_NODES = 10_000
NO_FOREST_TRACE = "A trace follows one tree, so it cannot be had for a forest."
TOO_LARGE = "That is too large to send whole. Ask for a picture, or an outline with a smaller depth."


@dataclass(frozen=True)
class TrainingOptions:
    """How to read a table and how to learn from it, as the user names things."""

    reading: Reading = field(default_factory=Reading)
    order: tuple[str, ...] = ()
    method: Method = field(default_factory=Method)

    def prepare(self, data: bytes | str) -> tuple[Table, Method]:
        table = read_examples(data, self.reading)
        names = [attribute.name for attribute in table.examples.attributes]
        return table, replace(self.method, order=tuple(find_all(self.order, names, "attribute")))


class Trained(NamedTuple):
    data: bytes
    summary: str
    trees: int
    report: list[str]
    trace: list[str]


class View(NamedTuple):
    """How to show a stored tree."""

    format: str
    depth: int | None = None
    # Which tree of a forest. JSON has them all.
    number: int = 1
    # With the book's true tree beside it.
    true_tree: bool = False


def names_in(text: str) -> tuple[str, ...]:
    """From "A, B"."""
    return tuple(name.strip() for name in text.split(",") if name.strip())


def shipped(name: str) -> bytes:
    """One of the tables that come with Breadbox, as CSV."""
    rows = TABLES[name]()
    return write_grid(next(rows), rows)


def train(
    data: bytes | str, options: TrainingOptions, traced: bool = False, progress: Progress = unwatched
) -> Trained:
    if traced and options.method.forest:
        raise Refusal(NO_FOREST_TRACE)
    table, method = options.prepare(data)
    examples, steps = table.examples, []
    if traced:
        growth = learn_tree(examples, method, progress, keep_steps=True)
        model = Model(examples.attributes, examples.target, method, (growth.tree,))
        steps = list(trace(examples, method, growth))
    else:
        model = learn(examples, method, progress)
    return Trained(write_model(model, examples), summary(model), len(model.trees), table_report(table), steps)


def show(stored: bytes, name: str, view: View, most_nodes: float = math.inf) -> bytes:
    model, (format, depth, number, true_tree) = read_model(stored), view
    if format in ("rules", "json") and (depth is not None or true_tree):
        what = "The true tree" if true_tree else "A depth"
        raise Refusal(f"{what} is for an outline or a picture; {format} is always the stored tree, whole.")
    if true_tree and not all(books_name(model.attributes[at].name) for at in model.asked):
        raise Refusal(f"The book's true tree is about the restaurant, and {quoted(name)} is not.")
    if number > len(model.trees):
        raise Refusal(f"There is no tree {number}: {quoted(name)} has {len(model.trees):,}.")
    tree = model.trees[number - 1]
    # The nodes down to each depth.
    nodes = [level.stop for level in tree.levels()][: None if depth is None else depth + 1]
    if format in ("png", "svg"):
        nodes = [count for count in nodes if count <= PICTURE_NODES]
    if (sum(map(len, model.trees)) if format == "json" else nodes[-1]) > most_nodes:
        raise Refusal(TOO_LARGE)
    if format == "json":
        return write_model_json(model, name)
    if format == "rules":
        return write_rules(model, tree)
    title = f"{name}: tree {number} of {len(model.trees):,}" if model.method.forest else name
    diagram = diagram_of(model, tree, title, summary(model), len(nodes) - 1)
    if true_tree:
        diagram = beside_true_tree(diagram)
        # A picture would otherwise be cut to fit a phone, and the point is to compare all of both.
        depth = depth or diagram.whole_depth
    return render.draw(diagram, format, depth)


def classify_rows(
    stored: bytes, data: bytes, header: Header = IN_THE_FILE, progress: Progress = unwatched
) -> tuple[bytes, list[str]]:
    """The rows as CSV with the prediction last, and notes."""
    model = read_model(stored)
    grid = rows_for(model, data, header)
    cases, notes = read_cases(grid, model)
    labels = predict(model, cases, progress).tolist()
    heading = f"predicted {model.target.name}"
    while heading.casefold() in map(str.casefold, grid.header):
        heading += " again"
    rows = (
        [*grid.texts[row].tolist(), model.target.values[label]]
        for row, label in zip(grid.cells, labels, strict=True)
    )
    return write_grid([*grid.header, heading], rows), notes


def score(
    stored: bytes, data: bytes, header: Header = IN_THE_FILE, progress: Progress = unwatched
) -> list[str]:
    model = read_model(stored)
    cases, actual, classes, notes = read_test(rows_for(model, data, header), model)
    return [*notes, *score_report(actual, predict(model, cases, progress), classes)]
