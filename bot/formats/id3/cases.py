"""Cases for a learned tree: rows to classify or to test on, and single values that are typed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from bot.entropy import Reals
from bot.formats.files.csv_table import Grid
from bot.formats.files.decode import quoted
from bot.formats.id3.column_types import Column, decimal_mark
from bot.formats.id3.header import NAME_THEM, Header, read_rows
from bot.formats.id3.training_table import few_enough, index_of, with_class
from bot.formats.id3.values import (
    GAPS,
    NUMBER_GAPS,
    a_number,
    are_numbers,
    code_of,
    is_ambiguous,
    key_of,
    number,
    spellings,
    value_key,
    without_unit,
)
from bot.id3.examples import Attribute, Cases, Ints
from bot.id3.learning.model import Model
from bot.refusal import Refusal
from bot.resources.examples import SHORT_NAMES
from bot.text.clean import plain
from bot.text.keys import question_key
from bot.text.wording import listed


def matching(name: str, names: Sequence[str]) -> int | None:
    """The index of a name, as it is or as the book abbreviates it: "Pat" is "Patrons"."""
    if (at := index_of(name, names)) is not None:
        return at
    return next((at for at in reversed(range(len(names))) if _in_full(names[at]) == _in_full(name)), None)


def _in_full(name: str) -> str:
    return question_key(SHORT_NAMES.get(question_key(name), "")) or question_key(name) or name


def rows_for(model: Model, data: bytes, header: Header) -> Grid:
    """A file with no header and no names is taken to have the tree's attributes in order, then its class."""
    grid = read_rows(data, header)
    names = [attribute.name for attribute in (*model.attributes, model.target)]
    if not header.absent or header.names or index_of(names[0], grid.header) is not None:
        return grid
    if len(names) - len(grid.header) not in (0, 1):
        raise Refusal(f"The file has {len(grid.header)} columns, and the tree {len(names)}. {NAME_THEM}.")
    names = names[: len(grid.header)]
    return replace(grid, header=names, notes=(*grid.notes, f"Took the columns to be {listed(names)}."))


def _columns(grid: Grid, attributes: Sequence[Attribute]) -> list[Column]:
    found = [matching(attribute.name, grid.header) for attribute in attributes]
    if absent := [attribute.name for attribute, at in zip(attributes, found, strict=True) if at is None]:
        raise Refusal(f"The file has no column for {listed(absent)}. Its columns are: {listed(grid.header)}.")
    mark = decimal_mark(grid)
    return [Column.of(grid, at or 0, mark, each.unit) for each, at in zip(attributes, found, strict=True)]


def read_cases(grid: Grid, model: Model) -> tuple[Cases, list[str]]:
    """The rows as cases, and notes on values that training never met. Columns are found by name."""
    values, notes = np.zeros((len(model.attributes), len(grid))), list(grid.notes)
    columns = _columns(grid, [model.attributes[index] for index in model.asked])
    for index, column in zip(model.asked, columns, strict=True):
        attribute = model.attributes[index]
        if attribute.numeric:
            codes = column.numbers(large=model.cuts[index][0] >= 100)
        elif len(new := np.flatnonzero((codes := _codes(column.texts, attribute)) == len(attribute.values))):
            texts = [column.texts[at] for at in new]
            notes += [f"Line {column.line_of(texts[0])}: no {unseen(attribute, texts)}", *column.doubts()]
        values[index] = codes[column.indexes]
    return Cases.exactly(values), notes


def unseen(attribute: Attribute, texts: Sequence[str]) -> str:
    """The end of a sentence that starts with "No"."""
    return (
        f"example has {attribute.name} = {listed(list(map(quoted, texts)), 'or')}, "
        f"so the majority at that question decides. Its values are: {listed(attribute.choices)}."
    )


def has_numbers_as_values(attribute: Attribute) -> bool:
    return not attribute.numeric and bool(are_numbers(attribute.choices).all())


def _codes(texts: Iterable[str], attribute: Attribute) -> Reals:
    known = spellings(attribute.choices)
    gaps = NUMBER_GAPS if has_numbers_as_values(attribute) else GAPS
    codes = (np.nan if value_key(text) in gaps else code_of(text, known) for text in texts)
    return np.array([len(attribute.values) if code is None else code for code in codes], float)


def read_test(grid: Grid, model: Model) -> tuple[Cases, Ints, list[str], list[str]]:
    """Cases, their true classes, the names of the classes (the model's, then any new ones), and notes."""
    grid = with_class(grid, *_columns(grid, [model.target]))
    cases, notes = read_cases(grid, model)
    [column], names = _columns(grid, [model.target]), list(model.target.values)
    codes = np.nan_to_num(_codes(column.texts, model.target), nan=len(names)).astype(int)
    new: dict[str, int] = {}
    for at in np.flatnonzero(codes == len(names)):
        codes[at] = new.setdefault(value_key(column.texts[at]), len(names))
        if codes[at] == len(names):
            names.append(plain(column.texts[at]))
    few_enough(Attribute(column.name, tuple(names)), codes, "classes", "Is it the right column?")
    if new:
        notes.append(f"No training example has the class {listed(names[-len(new) :], 'or')}.")
    return cases, codes[column.indexes], names, notes


def read_value(text: str, attribute: Attribute, large: bool = False) -> float | None:
    """One typed value, or None for a missing one. `large` says that hundreds or more are to be expected.

    Among categories such as 2, 3 and 6, a new number is no slip. It gets the code after the last.
    """
    if key_of(text) in GAPS:
        return None
    point, comma = (number(without_unit(text, attribute.unit), mark) for mark in (False, True))
    if attribute.numeric:
        two_ways = point is not None and comma is not None and point != comma
        if two_ways and is_ambiguous(text, large):
            advice = "Leave out the thousands separator, or give one more decimal."
            raise Refusal(f"{quoted(text)} could be {point:g} or {comma:g}. {advice}")
        if point is None and comma is None:
            raise Refusal(f"{attribute.name} is {a_number(attribute.unit)}, and {quoted(text)} is not.")
        return comma if point is None else point
    if (code := code_of(text, spellings(attribute.choices))) is not None:
        return code
    if (point, comma) != (None, None) and has_numbers_as_values(attribute):
        return len(attribute.values)
    values = listed(attribute.choices)
    raise Refusal(f"{attribute.name} has no value {quoted(text)}. Its values are: {values}.")
