"""A table's rows under the names of its columns, whether the file or the user gives them."""

import re
from dataclasses import dataclass, replace

import numpy as np

from bot.formats.files.csv_table import UNNAMED, BadHeader, Grid
from bot.formats.files.decode import quoted
from bot.formats.files.table_file import read_table_file
from bot.formats.id3.values import NUMBER_GAPS, key_of, numbers_in
from bot.refusal import Refusal
from bot.text.wording import counted

MAX_TABLE_BYTES = 200_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
# The rows and columns that tell whether the first line is a header.
SAMPLE = 200
# Above a column that holds it too, one of these is a value. Y and T may well be names.
NEVER_NAMES = ("yes", "no", "true", "false")

NAME_THEM = "Name the columns with --names A,B,C"
OR_NUMBER_THEM = ", or have them numbered with --no-header"


@dataclass(frozen=True)
class Header:
    """What the user says about a file's first line. By default it names the columns."""

    # For a file with no header, or in place of a faulty one.
    names: tuple[str, ...] = ()
    # The first line is an example, however it looks.
    absent: bool = False


IN_THE_FILE = Header()


def read_rows(data: bytes | str, header: Header = IN_THE_FILE) -> Grid:
    if len(data) > MAX_TABLE_BYTES:
        raise Refusal(f"The file is larger than {MAX_TABLE_BYTES // 1_000_000} MB, the most for a table.")
    try:
        grid = read_table_file(data, _check_size, header=not (header.names or header.absent))
    except BadHeader as fault:
        raise Refusal(f"{fault} {NAME_THEM}.") from None
    _check_size(columns=len(grid.header))
    if header.names:
        grid = _named(grid, header)
    elif not header.absent and not grid.numeric and len(grid) > 2 and _is_example(grid.header, grid):
        cause = f"Line {grid.header_line} looks like an example, and not a header."
        raise Refusal(f"{cause} {NAME_THEM}{OR_NUMBER_THEM}.")
    if not len(grid):
        raise Refusal("The table has a header but no rows.")
    keys = list(map(key_of, grid.header))
    if len(set(keys)) < len(keys):
        twice = quoted(next(name for at, name in enumerate(grid.header) if keys[at] in keys[:at]))
        if header.names:
            raise Refusal(f"The names that were given have {twice} twice.")
        raise Refusal(
            f"The header on line {grid.header_line} names {twice} twice. {NAME_THEM}{OR_NUMBER_THEM}."
        )
    return grid


def _check_size(rows: int = 0, cells: int = 0, columns: int = 0) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "cells": (cells, MAX_CELLS), "columns": (columns, MAX_COLUMNS)}
    for what, (count, limit) in sizes.items():
        if count > limit:
            raise Refusal(f"The table has more than {limit:,} {what}, which is the limit.")


def _named(grid: Grid, header: Header) -> Grid:
    if len(header.names) != len(grid.header):
        has = f"the table has {counted(len(grid.header), 'column')}"
        raise Refusal(f"I was given {counted(len(header.names), 'name')}, but {has}.")
    grid = replace(grid, header=list(header.names))
    if header.absent or grid.numeric or not len(grid):
        return grid
    first, rest = grid.texts[grid.cells[0]].tolist(), grid.only(np.arange(len(grid)) > 0)
    for_example, for_header = _votes(first, rest)
    if for_header > for_example or list(map(key_of, first)) == list(map(key_of, header.names)):
        note = f"Took line {grid.lines[0]} for the old header, and skipped it: {quoted(' '.join(first))}."
        return replace(rest, notes=(*grid.notes, note))
    return grid


def _is_example(row: list[str], rest: Grid) -> bool:
    for_example, for_header = _votes(row, rest)
    return for_example > 2 * for_header and 2 * for_example > min(len(row), SAMPLE)


def _votes(row: list[str], rest: Grid) -> tuple[int, int]:
    """How many cells of the row are like the rest of their column, and how many are like its name."""
    columns = [rest.texts[rest.cells[:SAMPLE, at]].tolist() for at in range(min(len(row), SAMPLE))]
    # Programs number columns that have no names.
    counting = len(row) > 2 and any(row == list(map(str, range(n, n + len(row)))) for n in (0, 1))
    if counting and not all(cell in column for cell, column in zip(row, columns, strict=False)):
        return 0, len(row)
    for_example = for_header = 0
    is_answer = False
    for cell, column in zip(row, columns, strict=False):
        known = [text for text in column if text.casefold() not in NUMBER_GAPS]
        numbers = np.fmin(*(numbers_in([cell, *known], mark) for mark in (False, True)))
        if cell == UNNAMED or not known:
            continue
        if cell in column or cell == "?":
            for_example += 1
            is_answer |= cell.casefold() in NEVER_NAMES
        elif not np.isnan(numbers[1:]).any():
            if np.isnan(numbers[0]) and cell.casefold() not in NUMBER_GAPS:
                # A word above numbers settles it.
                return 0, len(row)
            # A year or a wavelength, as a name, is far from the numbers below it.
            for_example += abs(numbers[0] - numbers[1:].mean()) <= 3 * np.ptp(numbers[1:])
        elif re.sub(r"\d+", "1", cell) in {re.sub(r"\d+", "1", text) for text in known}:
            # Row labels: R1 above R2 and R3.
            for_example += 1
        else:
            for_header += 2 * len(set(known)) <= len(known)
    return (len(row), 0) if is_answer else (for_example, for_header)
