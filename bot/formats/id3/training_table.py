"""Tables of examples to learn from, and rows to classify."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bot.entropy import Reals
from bot.formats.files.csv_table import Grid, read_grid
from bot.formats.files.decode import quoted, read_text
from bot.formats.id3.column_types import (
    GAPS,
    NUMBER_GAPS,
    Column,
    a_number,
    code_of,
    key_of,
    number,
    spellings,
    without_unit,
)
from bot.id3.examples import MISSING, Attribute, Cases, Examples, Ints
from bot.id3.learning.model import Model
from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.wording import counted, listed

MAX_TABLE_BYTES = 200_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
# For the classes, and for the categories of one attribute.
MAX_VALUES = 1_000
# A target with more different numbers than this is a quantity and not a class, if there are fractions
# among them or each has fewer than so many examples.
MAX_NUMBER_CLASSES, EXAMPLES_A_CLASS = 20, 5


@dataclass(frozen=True)
class Reading:
    """What the user says about the columns. Anything unsaid is worked out from the cells."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    examples: Examples
    # What was left out or skipped, for the report.
    notes: tuple[str, ...] = ()


def find(name: str, names: Sequence[str], kind: str = "column") -> int:
    """The index of a name, whatever its letter case. A survey's question may go without its mark."""
    keys = list(map(key_of, names))
    for key in (key_of(name), f"{key_of(name)}?"):
        if key in keys:
            return keys.index(key)
    raise Refusal(f"There is no {kind} {quoted(name)}. There are: {listed(names)}.")


def find_all(pieces: Sequence[str], names: Sequence[str], kind: str = "column") -> list[int]:
    """The indexes of names that were listed with commas, although a name may hold commas itself."""
    with_commas = {_pieces(name): name for name in names if "," in name}
    indexes, typed = [], _pieces(",".join(pieces))
    while pieces:
        count = max((len(key) for key in with_commas if typed[: len(key)] == key), default=1)
        indexes.append(find(with_commas.get(typed[:count], pieces[0]), names, kind))
        pieces, typed = pieces[count:], typed[count:]
    return list(dict.fromkeys(indexes))


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(key_of(piece).removesuffix("?") for piece in text.split(","))


def read_rows(data: bytes) -> Grid:
    if len(data) > MAX_TABLE_BYTES:
        raise Refusal(f"The file is larger than {MAX_TABLE_BYTES // 1_000_000} MB, the most for a table.")
    grid = read_grid(read_text(data), _check_size)
    _check_size(columns=len(grid.header))
    if not len(grid):
        raise Refusal("The table has a header but no rows.")
    seen = set()
    for name in grid.header:
        if key_of(name) in seen:
            raise Refusal(
                f"The header on line {grid.header_line} names {quoted(name)} twice. "
                "The first row must give each column its own name."
            )
        seen.add(key_of(name))
    return grid


def _check_size(rows: int = 0, cells: int = 0, columns: int = 0) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "cells": (cells, MAX_CELLS), "columns": (columns, MAX_COLUMNS)}
    for what, (count, limit) in sizes.items():
        if count > limit:
            raise Refusal(f"The table has more than {limit:,} {what}, which is the limit.")


def _with_class(grid: Grid, target: int) -> tuple[Grid, list[str]]:
    """Only the rows that have a class, and a note if there were others."""
    kept = Column.of(grid, target).known
    if kept.all():
        return grid, []
    if not kept.any():
        raise Refusal(f"No row has a class under {quoted(grid.header[target])}.")
    skipped = grid.lines[~kept]
    note = f"Skipped {counted(len(skipped), 'row')} with no class, the first on line {skipped[0]}."
    return grid.only(kept), [note]


def read_examples(data: bytes, reading: Reading) -> Table:
    grid = read_rows(data)
    if len(grid.header) < 2:
        raise Refusal("The table has one column. It needs at least an attribute and the class to predict.")
    ignore, numeric, categories = (
        set(find_all(names, grid.header)) for names in (reading.ignore, reading.numeric, reading.categories)
    )
    if both := numeric & categories:
        raise Refusal(f"{quoted(grid.header[min(both)])} cannot be both numeric and categories.")
    columns = [at for at in range(len(grid.header)) if at not in ignore]
    target = find(reading.target, grid.header) if reading.target else max(columns, default=0)
    grid, notes = _with_class(grid, target)
    _check_header(grid)
    classes, labels = _classes(Column.of(grid, target), target in categories)

    if not reading.target and len(classes.values) in (1, len(labels)):
        sameness = "the same class" if len(classes.values) == 1 else "a class of its own"
        advice = f"If {classes.name} is not what to predict, name the target."
        notes.append(f"Every example has {sameness}. {advice}")

    attributes: list[Attribute] = []
    codes, scales = [], {}
    left_out: dict[str, list[str]] = {"names or ids": [], "dates or times": [], "empty": []}
    for at in columns:
        if at == target:
            continue
        column, free = Column.of(grid, at), at not in numeric | categories
        if not column.known.any():
            left_out["empty"].append(column.name)
        elif free and column.holds_dates():
            left_out["dates or times"].append(column.name)
        elif free and column.holds_ids(first=at == 0 and len(columns) > 2):
            left_out["names or ids"].append(column.name)
        elif at in numeric or (free and column.holds_measurements()):
            attribute, code, scales[len(attributes)] = column.measurements()
            attributes.append(attribute)
            codes.append(code)
        else:
            attribute, code = _few_enough(*column.categories(), "values", "Leave that column out.")
            attributes.append(attribute)
            codes.append(code)
    notes += [f"Left out, as {why}: {listed(names)}." for why, names in left_out.items() if names]
    if not attributes:
        raise Refusal(" ".join(["No column is left to learn from.", *notes]))
    narrow = np.min_scalar_type(-max(int(code.max()) for code in codes) - 2)
    examples = Examples(tuple(attributes), classes, np.array(codes, narrow), labels, scales)
    return Table(examples, tuple(notes))


def _check_header(grid: Grid) -> None:
    """A table saved without its header would silently lose a row and get nonsense for names."""
    if len(grid) >= 3 and all(
        number(name) is not None or name in grid.texts[grid.cells[:200, at]]
        for at, name in enumerate(grid.header)
    ):
        raise Refusal(f"Line {grid.header_line} looks like an example. The first row must name the columns.")


def _classes(column: Column, insisted: bool) -> tuple[Attribute, Ints]:
    advice = "Name another column as the target."
    if len(column.texts) > MAX_NUMBER_CLASSES and not insisted and column.holds_numbers:
        sparse = len(column.indexes) < EXAMPLES_A_CLASS * len(column.texts)
        if sparse or (column.numbers() % 1 > 0).any():
            raise Refusal(
                f"{quoted(column.name)} holds measurements, and a tree predicts a class. {advice} "
                "If each number is a class, name this one under categories."
            )
    classes, labels = _few_enough(*column.categories(tidy=False), "classes", advice)
    if (labels == MISSING).any():
        text = column.texts[column.indexes[labels.argmin()]]
        cause = f"Line {column.line_of(text)} has {quoted(text)} for its class."
        raise Refusal(f"{cause} Write ? to skip the row.")
    return classes, labels


def _few_enough(attribute: Attribute, codes: Ints, what: str, advice: str) -> tuple[Attribute, Ints]:
    if len(attribute.values) > MAX_VALUES:
        raise Refusal(
            f"{quoted(attribute.name)} has {len(attribute.values):,} different {what}, "
            f"and the limit is {MAX_VALUES:,}. {advice}"
        )
    return attribute, codes


def read_cases(grid: Grid, model: Model) -> tuple[Cases, list[str]]:
    """The rows as cases, and notes on values that training never met. Columns are found by name."""
    header = {key_of(name): at for at, name in enumerate(grid.header)}
    absent = [model.attributes[a].name for a in model.asked if key_of(model.attributes[a].name) not in header]
    if absent:
        raise Refusal(f"The file has no column for {listed(absent)}. Its columns are: {listed(grid.header)}.")
    values, notes = np.zeros((len(model.attributes), len(grid))), []
    for index in model.asked:
        attribute = model.attributes[index]
        column = Column.of(grid, header[key_of(attribute.name)], attribute.unit)
        codes = column.numbers() if attribute.numeric else _codes(column.texts, attribute)
        values[index] = codes[column.indexes]
        if not attribute.numeric and len(new := np.flatnonzero(codes == len(attribute.values))):
            texts = [column.texts[at] for at in new]
            unseen = listed(list(map(quoted, texts)), "or")
            notes.append(
                f"Line {column.line_of(texts[0])}: no example has {attribute.name} = {unseen}, "
                f"so the majority at that question decides. Its values are: {listed(attribute.choices)}."
            )
    return Cases.exactly(values), notes


def _codes(texts: Iterable[str], attribute: Attribute) -> Reals:
    known = spellings(attribute.values)
    gaps = NUMBER_GAPS if all(number(value) is not None for value in attribute.choices) else GAPS
    codes = (np.nan if key_of(text) in gaps else code_of(text, known) for text in texts)
    return np.array([len(attribute.values) if code is None else code for code in codes], float)


def read_test(grid: Grid, model: Model) -> tuple[Cases, Ints, list[str], list[str]]:
    """Cases, their true classes, the names of the classes (the model's, then any new ones), and notes."""
    target = find(model.target.name, grid.header)
    grid, skipped = _with_class(grid, target)
    cases, notes = read_cases(grid, model)
    column, names = Column.of(grid, target), list(model.target.values)
    codes = _codes(column.texts, model.target).astype(int)
    new: dict[str, int] = {}
    for at in np.flatnonzero(codes == len(names)):
        codes[at] = new.setdefault(key_of(column.texts[at]), len(names))
        if codes[at] == len(names):
            names.append(plain(column.texts[at]))
    _few_enough(Attribute(column.name, tuple(names)), codes, "classes", "Is it the right column?")
    if new:
        notes.append(f"No training example has the class {listed(names[-len(new) :], 'or')}.")
    return cases, codes[column.indexes], names, skipped + notes


def read_value(text: str, attribute: Attribute) -> float | None:
    """One typed value, or None for a missing one."""
    if key_of(text) in GAPS:
        return None
    if attribute.numeric:
        point, comma = (number(without_unit(text, attribute.unit), mark) for mark in (False, True))
        if "," in text and point is not None and comma is not None:
            raise Refusal(f"{quoted(text)} could be {point:g} or {comma:g}. Write one of those.")
        if point is None and comma is None:
            raise Refusal(f"{attribute.name} is {a_number(attribute.unit)}, and {quoted(text)} is not.")
        return comma if point is None else point
    code = code_of(text, spellings(attribute.values))
    if code is None:
        values = listed(attribute.choices)
        raise Refusal(f"{attribute.name} has no value {quoted(text)}. Its values are: {values}.")
    return code
